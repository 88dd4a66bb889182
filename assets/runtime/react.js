// Dash's own copy of React, and the hook by which components follow the view and the panels.
import { on } from "./events.js";

export const { Fragment, useEffect, useId, useLayoutEffect, useState } = React;

/** @type {(type: any, props?: Record<string, any> | null, ...children: any[]) => import("react").ReactElement} */
export const h = React.createElement;

/** @type {(initial?: any) => {current: any}} */
export const useRef = React.useRef;

/** @type {Set<() => void>} */
const listeners = new Set();
let due = false;

/** @param {() => void} listener */
function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function notify() {
  due = false;
  listeners.forEach((listener) => listener());
}

// An input must have its new value before its event ends. One answer's statuses can be told at once.
on("view", notify);
on("status", () => {
  if (!due) queueMicrotask(() => due && notify());
  due = true;
});

/**
 * The current result of `read`. The component is drawn again when that changes.
 * @template T
 * @param {() => T} read It must return the same object for as long as nothing has changed.
 */
export const useLive = (read) => React.useSyncExternalStore(subscribe, read);

/**
 * @param {import("react").ReactNode} label
 * @param {(event: import("react").MouseEvent) => unknown} onClick
 * @param {object} [props]
 */
export const button = (label, onClick, props) => h("button", { type: "button", onClick, ...props }, label);
