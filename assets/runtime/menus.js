// A pop-up made of <details class="menu"> closes on Escape, or on a press anywhere else.

const open = () => /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll("details.menu[open]")]);
document.addEventListener("pointerdown", ({ target }) => {
  for (const menu of open()) menu.open = menu.contains(/** @type {Node} */ (target));
});
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of open()) {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  }
});
