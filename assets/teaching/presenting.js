// Presenter mode, full-screen cards, their keys, and the one card that a teacher's link shows alone.
import { emit, on } from "../runtime/events.js";
import * as view from "../runtime/view.js";

const root = document.documentElement;
const STEPS = { ArrowLeft: -1, PageUp: -1, "[": -1, ArrowRight: 1, PageDown: 1, "]": 1 };

const presenting = () => view.isOn("present");

/** @type {() => HTMLInputElement | null} The slider that the keys move, usually β. */
const firstSlider = () => document.querySelector("main [role=slider]:not([hidden] *, .behaviour-page *)");

function follow() {
  root.toggleAttribute("data-presenting", presenting());
  root.toggleAttribute("data-enlarged", Boolean(document.fullscreenElement));
  root.toggleAttribute("data-bare", view.get("hide") === "all");
  const name = view.get("only");
  for (const card of document.querySelectorAll("[data-card]")) {
    card.toggleAttribute("data-alone", card.dataset.card === name);
  }
  root.toggleAttribute("data-only", Boolean(document.querySelector("[data-alone]")));
  const slider = firstSlider();
  const caption = slider && `${slider.ariaLabel?.replace("beta", "β")} = ${slider.ariaValueText}`;
  document.fullscreenElement?.querySelector(".tools")?.setAttribute("data-caption", caption ?? "");
}

/**
 * Whether the focused element has its own use for a key. Page Up and Page Down, which a
 * presenter's remote sends, work wherever the focus is.
 * @type {(element: Element, key: string) => boolean}
 */
function takes(element, key) {
  if (element.closest("dialog")) return true;
  if (key.startsWith("Page")) return false;
  if (element.matches("[type=text], [type=number], textarea, select")) return true;
  if (key.startsWith("Arrow")) return element.matches("input, .paintable");
  if (key === " ") return element.matches("button, summary, [type=checkbox], .paintable");
  return key === "Escape" && Boolean(element.closest(".menu"));
}

/** @param {number} stops */
function moveSlider(stops) {
  const slider = firstSlider();
  if (slider?.matches(":disabled")) return emit("refused");
  slider?.stepUp(stops);
  slider?.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (!(presenting() || document.fullscreenElement) || ctrlKey || metaKey || altKey) return;
  if (takes(/** @type {Element} */ (target), key)) return;
  if (key in STEPS) moveSlider(STEPS[key]);
  else if (["p", "P", " "].includes(key))
    (document.fullscreenElement ?? document).querySelector("[data-play]")?.click();
  else if (key === "Escape" && !document.fullscreenElement) view.set({ present: null });
  else return;
  event.preventDefault();
});

// The button that was pressed gives up the focus, or Space would press it again.
const blur = () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur();

document.addEventListener("fullscreenchange", follow);
on(["view", "reply"], () => requestAnimationFrame(follow));
on("present", () => {
  view.set({ present: presenting() ? null : 1 });
  blur();
});
on("fullscreen", (card) => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.querySelector(`[data-card="${card}"]`)?.requestFullscreen?.();
  blur();
});
