// Presenter mode, full-screen cards, and what a teacher's link hides, locks or shows alone.
import { on } from "../runtime/events.js";
import * as view from "../runtime/view.js";

const root = document.documentElement;
const STEPS = { ArrowLeft: -1, PageUp: -1, "[": -1, ArrowRight: 1, PageDown: 1, "]": 1 };

const presenting = () => view.isOn("present");

function follow() {
  root.toggleAttribute("data-presenting", presenting());
  root.toggleAttribute("data-bare", view.get("hide") === "all");
  const name = view.get("only");
  for (const card of document.querySelectorAll("[data-card]")) {
    card.toggleAttribute("data-alone", card.dataset.card === name);
  }
  root.toggleAttribute("data-only", Boolean(document.querySelector("[data-alone]")));
  const slider = document.querySelector("main [role=slider]");
  const caption = slider && `${slider.ariaLabel?.replace("beta", "β")} = ${slider.ariaValueText}`;
  document.fullscreenElement?.querySelector(".tools")?.setAttribute("data-caption", caption ?? "");
}

function onKey(event) {
  const typing = event.target.closest("input:not([type=radio]), select, textarea, dialog");
  if (!(presenting() || document.fullscreenElement) || typing) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const slider = /** @type {HTMLInputElement | null} */ (document.querySelector("main [role=slider]:enabled"));
  if (event.key in STEPS && slider && !(event.target.type === "radio" && event.key.startsWith("Arrow"))) {
    slider.stepUp(STEPS[event.key]);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (event.key === "p" || (event.key === " " && event.target === document.body)) {
    (document.fullscreenElement ?? document).querySelector("[data-play]")?.click();
  } else if (event.key === "Escape" && presenting() && !event.target.closest(".menu")) {
    view.set({ present: null });
  } else return;
  event.preventDefault();
}

document.addEventListener("keydown", onKey);
document.addEventListener("fullscreenchange", follow);
on(["view", "reply"], () => requestAnimationFrame(follow));
on("present", () => {
  view.set({ present: presenting() ? null : 1 });
  /** @type {HTMLElement} */ (document.activeElement).blur(); // so that the space bar plays
});
on("fullscreen", (detail) => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.querySelector(`[data-card="${detail}"]`)?.requestFullscreen?.();
});
