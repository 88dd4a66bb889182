// What the server wrote into the page about itself (see components/server/application.py).

/**
 * One key of a link, as `Setting.describe` in components/view/settings.py gives it.
 * @typedef {object} Setting
 * @property {string} name What a message calls it.
 * @property {string} default
 * @property {string} allowed The values that it takes, in words.
 * @property {[string, string] | null} bounds
 * @property {boolean} whole Whether it takes whole numbers only.
 * @property {number} most How many entries it may have, if it is a list.
 * @property {string[]} tiedTo The keys whose change drops this one.
 */

/**
 * @typedef {object} Site
 * @property {string} root The path that every page's begins with.
 * @property {Record<string, Setting>} schema
 * @property {Record<string, string>} opening The view that the bare address opens.
 * @property {Record<string, {label: string, keys: string[]}>} groups Keys that can be locked by one name.
 * @property {string[]} gridKeys Keys that have no bearing while the key `world` is set.
 * @property {string[]} tasks The names that `world` can have.
 * @property {string[]} unrestricted Keys that cannot be locked.
 */

/** @type {Site} */
export const { root, schema, opening, groups, gridKeys, tasks, unrestricted } = JSON.parse(
  document.getElementById("cogeo-site")?.textContent ?? "",
);
