// The file behind each graph that has been imported in this page, so that its rules can be changed.
// A link holds only the world that the rules made.
import * as view from "../runtime/view.js";

/** @type {Map<string, any>} From a value of the key `world` to the import dialog's source. */
const sources = new Map();

/**
 * @param {any} source The file, and the choices that it was read with.
 * @param {Record<string, string>} changes What Apply does with it.
 */
export function remember(source, { world }) {
  if (world) sources.set(world, source);
}

/** The source of the view's world, if it was imported here. */
export const recall = () => sources.get(view.get("world"));
