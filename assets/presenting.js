// Presenter mode, full-screen cards, and what a teacher's link hides, locks or shows alone.
(() => {
  const cogeo = (window.cogeo ??= {});
  const root = document.documentElement;
  const STEPS = { ArrowLeft: -1, PageUp: -1, "[": -1, ArrowRight: 1, PageDown: 1, "]": 1 };

  const presenting = () => cogeo.view.isOn("present");

  // A lesson or a figure sets the whole view, but a presenter stays in presenter mode.
  cogeo.presented = (query) => ({ present: cogeo.view.query().present, ...query });

  // Whether the link's `hide` or `lock` covers a key. The grid's size is one control with two keys.
  cogeo.restricted = (mode, key) => {
    const keys = cogeo.view.get(mode).split(",");
    return keys.includes("all") || keys.includes(key) || (key === "cols" && keys.includes("rows"));
  };

  function follow() {
    root.toggleAttribute("data-presenting", presenting());
    root.toggleAttribute("data-bare", cogeo.view.get("hide") === "all");
    const name = cogeo.view.get("only");
    for (const card of document.querySelectorAll("[data-card]")) {
      card.toggleAttribute("data-alone", card.dataset.card === name);
    }
    root.toggleAttribute("data-only", Boolean(document.querySelector("[data-alone]")));
    const slider = document.querySelector("main [role=slider]");
    const caption = slider && `${slider.ariaLabel.replace("beta", "β")} = ${slider.ariaValueText}`;
    document.fullscreenElement?.querySelector(".tools").setAttribute("data-caption", caption ?? "");
  }

  function onKey(event) {
    const typing = event.target.closest("input:not([type=radio]), select, textarea, dialog");
    if (!(presenting() || document.fullscreenElement) || typing) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const slider = document.querySelector("main [role=slider]:enabled");
    if (event.key in STEPS && slider && !(event.target.type === "radio" && event.key.startsWith("Arrow"))) {
      slider.stepUp(STEPS[event.key]);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    } else if (event.key === "p" || (event.key === " " && event.target === document.body)) {
      (document.fullscreenElement ?? document).querySelector("[data-play]")?.click();
    } else if (event.key === "Escape" && presenting() && !event.target.closest(".menu")) {
      cogeo.view.set({ present: null });
    } else return;
    event.preventDefault();
  }

  document.addEventListener("keydown", onKey);
  document.addEventListener("fullscreenchange", follow);
  for (const name of ["cogeo:view", "cogeo:reply"]) document.addEventListener(name, () => requestAnimationFrame(follow));
  document.addEventListener("cogeo:present", () => {
    cogeo.view.set({ present: presenting() ? null : 1 });
    document.activeElement.blur(); // so that the space bar plays
  });
  document.addEventListener("cogeo:fullscreen", ({ detail }) => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.querySelector(`[data-card="${detail}"]`).requestFullscreen?.();
  });
  // A locked key stays as it is, whether a control, a click or a key press tries to change it.
  document.addEventListener("cogeo:vet", ({ detail: changes }) => {
    for (const key of Object.keys(changes)) {
      if (!["present", "lock"].includes(key) && cogeo.restricted("lock", key)) delete changes[key];
    }
  });
})();
