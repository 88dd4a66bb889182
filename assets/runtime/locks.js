// What a teacher's link locks or hides.
import { on } from "./events.js";
import * as view from "./view.js";

/**
 * Whether the link's `hide` or `lock` covers a key. The grid's size is one control with two keys.
 * @param {"lock" | "hide"} mode
 * @param {string} key
 */
export function restricted(mode, key) {
  const keys = view.get(mode).split(",");
  return keys.includes("all") || keys.includes(key) || (key === "cols" && keys.includes("rows"));
}

// A locked key stays as it is, whether a control, a click or a key press tries to change it.
on("vet", (changes) => {
  for (const key of Object.keys(changes)) {
    if (!["present", "lock"].includes(key) && restricted("lock", key)) delete changes[key];
  }
});
