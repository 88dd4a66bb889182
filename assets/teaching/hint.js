// A first-visit hint on Explore, under the β slider. It takes room of its own and covers nothing.
import { Link } from "../runtime/controls.js";
import { h, useLive, useState } from "../runtime/react.js";
import { storage } from "../runtime/storage.js";
import * as view from "../runtime/view.js";

export function Hint() {
  const [seen, setSeen] = useState(() => Boolean(storage.cogeoHinted));
  const sidebar = useLive(() => {
    const { present, only, hide, lock } = view.query();
    const wanted = view.page() === "" && !(present || only || hide || lock);
    return wanted ? document.querySelector(".sidebar:has(+ .explore)") : null;
  });
  if (seen || !sidebar) return null;
  const dismiss = () => ((storage.cogeoHinted = "1"), setSeen(true));
  const lessons = h("span", { onClick: dismiss }, h(Link, { page: "lessons", also: {} }, "take a short lesson"));
  const text = h(
    "p",
    null,
    "An agent walks to the yellow goal, and pays for each step and each bit of thought, so a detour can cost less. Drag β, or ",
    lessons,
    ".",
  );
  const close = h(
    "button",
    { type: "button", className: "dismiss", "aria-label": "Dismiss the hint", onClick: dismiss },
    "×",
  );
  return ReactDOM.createPortal(h("div", { className: "hint" }, text, close), sidebar);
}
