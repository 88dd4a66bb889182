// Events between modules. Each is also a `cogeo:name` event on the document.

/**
 * Each event's name, and what its listeners are given.
 * @typedef {object} Events
 * @property {void} ready Dash has drawn the shell, and can take updates.
 * @property {import("./view.js").Changes} change These keys are about to change. Listeners add what follows.
 * @property {{gesture?: symbol}} view The view has changed. All changes of one drag have the same `gesture`.
 * @property {void} address The view's address has been written.
 * @property {void} refused A lock has stopped a change.
 * @property {{title: string, panels: string[], lead?: string}} page A page has been laid out.
 * @property {import("./panels.js").Reply} reply The server has answered for a panel.
 * @property {void} status Something else that `useLive` may read has changed.
 * @property {string} drawn The graph with this id has been drawn.
 * @property {number} paint A click asks for the brush to be used on this state.
 * @property {import("./world.js").Description | null} world The server has described the world.
 * @property {void} exporting The Export menu has opened.
 * @property {Record<string, unknown>} set A button asks for these keys to be set.
 * @property {{name: string, payload: unknown}} act A button asks for an action.
 * @property {string} fullscreen A button asks for this card in full screen.
 * @property {void} present A button toggles presenter mode.
 * @property {void} theme A button toggles light and dark.
 * @property {unknown} fitted Play's walks have been fitted. This is what their geometry needs.
 * @property {Record<string, any>} previewed The files of Bring data have been read.
 */

/**
 * @template {keyof Events} Name
 * @param {Name} name
 * @param {Events[Name]} [detail]
 */
export function emit(name, detail) {
  document.dispatchEvent(new CustomEvent(`cogeo:${name}`, { detail }));
}

/**
 * Listen to one event or several, until the function that this returns is called.
 * @template {keyof Events} Name
 * @param {Name | Name[]} names
 * @param {(detail: Events[Name]) => unknown} listener
 */
export function on(names, listener) {
  const stop = new AbortController();
  const hear = (/** @type {any} */ event) => listener(event.detail);
  for (const name of [names].flat()) document.addEventListener(`cogeo:${name}`, hear, { signal: stop.signal });
  return () => stop.abort();
}
