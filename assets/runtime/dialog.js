// A modal dialog, open for as long as it is drawn. The browser traps and restores the focus.
import { h, useEffect, useId, useRef } from "./react.js";

export function Dialog({ title, children, actions, ...props }) {
  const [element, id] = [useRef(), useId()];
  useEffect(() => element.current.showModal(), []);
  const close = () => element.current.close();
  const dialog = h(
    "dialog",
    { ...props, className: "modal", ref: element, "aria-labelledby": id },
    h("h2", { id }, title),
    children,
    h("footer", null, ...actions(close)),
  );
  return ReactDOM.createPortal(dialog, document.body);
}
