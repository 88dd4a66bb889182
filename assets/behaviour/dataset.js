// The files of Bring data, and the choices of how to read them. They are held in memory alone, and
// sent with each action to components/pages/behaviour/data.py.
import { base64 } from "../runtime/files.js";
import { emit, on } from "../runtime/events.js";
import * as panels from "../runtime/panels.js";

/** @typedef {{name: string, size: number, data: string}} Packed A file's `data` is gzipped, in base64. */
/** @typedef {{files: number, sent: number, read: number, words: string}} Limit */

/**
 * @typedef {object} State
 * @property {Packed[] | null} files None at all stands for the simulated example.
 * @property {Record<string, any>} options
 * @property {string} by The column whose groups are each fitted.
 * @property {Record<string, any> | null} preview The last reading, which is of these files if `fresh`.
 * @property {boolean} fresh
 * @property {string} refusal Why the last files were not taken.
 * @property {number} cleared How many times all files were removed.
 */

/** @type {State} */
const EMPTY = { files: null, options: {}, by: "", preview: null, fresh: false, refusal: "", cleared: 0 };
let state = EMPTY;

export const current = () => state;
export const request = () => ({ files: state.files, ...state.options, by: state.by });

/** @param {Partial<State>} changes */
function update(changes) {
  state = { ...state, ...changes };
  emit("status");
}

export function read() {
  if (!state.files) return;
  update({ fresh: false });
  panels.act("data_preview", request());
}

/** @param {Packed[]} files */
export function take(files) {
  update({ files, refusal: "", ...(!(files.length && state.files?.length) && { options: {}, preview: null }) });
  read();
}

/** @param {File} file */
async function pack(file) {
  const packed = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  return { name: file.name, size: file.size, data: await base64(packed) };
}

/** @type {(chosen: File[], limit: Limit) => Promise<void>} A file that is already here is not added again. */
export async function add(chosen, limit) {
  const refuse = (over) =>
    update({ refusal: `Those files were not added: the limit is ${over}. For more, use cogeo fit.` });
  const total = (files, measure) => files.reduce((sum, file) => sum + measure(file), 0);
  if (total(chosen, ({ size }) => size) > limit.read) return refuse(limit.words);
  const packed = await Promise.all(chosen.map(pack)).catch(() => null);
  if (!packed) return update({ refusal: "That cannot be opened. Choose the files themselves, not their folder." });
  const files = [...new Map([...(state.files ?? []), ...packed].map((file) => [file.name + file.data, file])).values()];
  if (files.length > limit.files) return refuse(`${limit.files} files`);
  const fits =
    total(files, ({ size }) => size) <= limit.read && total(files, ({ data }) => data.length * 0.75) <= limit.sent;
  if (!fits) return refuse(limit.words);
  if (packed.length) take(files);
}

/** Remove one file, or all. With the last, the page is laid out again, so that no result is left in it. */
export function remove(/** @type {Packed | null} */ file) {
  const rest = (file && state.files?.filter((other) => other !== file)) ?? [];
  if (rest.length) return take(rest);
  update({ ...EMPTY, cleared: state.cleared + 1 });
  panels.openPage();
}

/** @param {Record<string, any>} changes */
export function choose(changes) {
  update({ options: { ...state.options, ...changes } });
  read();
}

/** @param {string} by */
export function fitBy(by) {
  update({ by });
  panels.act("data_groups", request());
}

on("previewed", (preview) => {
  update({ preview, fresh: true });
  if (preview.error) return panels.cancelAll();
  panels.act("data_pooled", request());
  fitBy([state.by, "subject", "condition"].find((column) => preview.groupings.includes(column)) ?? "");
  panels.act("data_models", request());
});
