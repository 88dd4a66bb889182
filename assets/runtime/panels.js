// Keep each panel up to date with the view: one request in flight, and the latest view wins.
// The other half is components/server/route.py.
import * as graphs from "../graphs/graph.js";
import { showLayer } from "../graphs/layers.js";
import { emit, on } from "./events.js";
import { flushNew } from "./history.js";
import * as readings from "./readings.js";
import { root } from "./site.js";
import * as view from "./view.js";

/**
 * One change to the page: see the class of the same name in components/ui/updates.py.
 * @typedef {{kind: "Children", id: string, children: any}
 *   | {kind: "Prop", id: string, name: string, value: any}
 *   | {kind: "Plot", id: string, figure: any}
 *   | {kind: "Layer", id: string, level: "under" | "over", content: any}
 *   | {kind: "Marks", group: string, marks: any[]}
 *   | {kind: "SetView", changes: Record<string, string>}
 *   | {kind: "Event", name: any, detail: any}} Update
 */

/**
 * The server's answer for a panel: one of `updates`, `pending`, `note` and `error`, and what it read.
 * @typedef {object} Reply
 * @property {string} name
 * @property {Update[]} [updates]
 * @property {{label: string, fraction: number | null, queued: boolean}} [pending] A job is under way.
 * @property {number} [pause] The seconds to wait before asking about that job again.
 * @property {Update[]} [draft] What to show meanwhile. It is sent once.
 * @property {string} [note] Why the panel does not apply to this view.
 * @property {string} [error]
 * @property {boolean} [retry] Whether the error may pass.
 * @property {string[]} [keys] The keys that the panel read.
 * @property {Record<string, string>} problems Why the text of some keys could not be used.
 * @property {Record<string, string>} [resolved] The defaults that depend on the world.
 */

const tab = Math.random().toString(36).slice(2);
const RETRY = 2000; // ms before asking a silent or busy server again
const HEAD_START = 150; // ms that the other panels give a page's leading one, at most
const panels = new Map();
const shown = new Map(); // element id → its properties' last values, as JSON
let automatic = [];
let lead, holding;
let page = null;

function panel(name) {
  if (!panels.has(name)) panels.set(name, { name, state: "idle", problems: {} });
  return panels.get(name);
}

function outdated({ asked, keys }) {
  const now = view.query();
  return !asked || (keys ?? Object.keys({ ...now, ...asked })).some((k) => now[k] !== asked[k]);
}

function mark(target, state) {
  target.state = state;
  for (const element of document.querySelectorAll(`[data-panel="${target.name}"]`)) {
    element.dataset.state = state;
    element.toggleAttribute("data-draft", state === "pending" && Boolean(target.drafted));
  }
  emit("status");
}

export function post(request, signal) {
  const headers = { "Content-Type": "application/json" };
  return fetch(`${root}panel`, { method: "POST", headers, body: JSON.stringify({ tab, ...request }), signal });
}

function drop(target) {
  target.request?.abort();
  clearTimeout(target.timer);
  target.waiting = false;
}

async function ask(target) {
  drop(target);
  const { signal } = (target.request = new AbortController());
  const repeat = target.state === "pending" && !outdated(target);
  target.drafted &&= repeat;
  Object.assign(target, { asked: view.query(), waiting: true });
  const { name, asked: query, payload, drafted } = target;
  const sent = post({ name, query, payload, repeat, drafted }, signal);
  mark(target, target.state === "pending" ? "pending" : "asking");
  const refusal = ({ status }) =>
    status < 500 && { error: `The server refused this request (${status}).`, problems: {} };
  const reply = await sent.then((response) => (response.ok ? response.json() : refusal(response))).catch(() => null);
  if (signal.aborted) return;
  target.unanswered = !reply;
  if (reply) return receive(target, reply);
  target.timer = setTimeout(() => ask(target), RETRY);
  emit("status");
}

function askAll() {
  clearTimeout(holding);
  holding = null;
  flushNew();
  for (const target of automatic.filter(outdated)) {
    if (!target.waiting) ask(target);
    else if (target.drafted) mark(Object.assign(target, { drafted: false }), target.state); // so that it fades
  }
}

// The leading panel has the processors to itself until it is on screen.
function refresh() {
  if (page !== view.page()) return openPage();
  if (!lead || !outdated(lead)) return askAll();
  if (!lead.waiting) ask(lead);
  holding ??= setTimeout(askAll, HEAD_START);
}

/** Lay the page out afresh, and forget all that its panels were sent or have shown. */
export function openPage() {
  flushNew();
  page = view.page();
  [automatic, lead] = [[], null];
  cancelAll();
  panels.forEach(drop);
  panels.clear();
  shown.clear();
  act("page", page);
}

export function act(name, payload) {
  ask(Object.assign(panel(name), { payload }));
}

// Several panels may wait on one job, which stops only when all of them let go.
export function cancelAll() {
  for (const target of panels.values()) {
    if (target.state !== "pending") continue;
    drop(target);
    post({ name: target.name, cancel: true }).catch(() => {});
    mark(target, "cancelled");
  }
}

export function resumeAll() {
  for (const target of panels.values()) if (target.state === "cancelled") ask(target);
}

/** @param {Update} update */
function apply(update) {
  switch (update.kind) {
    case "Children":
      return setProp(update.id, "children", update.children);
    case "Prop":
      return setProp(update.id, update.name, update.value);
    case "Plot":
      return graphs.show(update.id, update.figure);
    case "Layer":
      return showLayer(update.id, update.level, update.content);
    case "Marks":
      return graphs.setMarks(update.group, update.marks);
    case "SetView":
      return view.set(update.changes);
    case "Event":
      return emit(update.name, update.detail);
  }
}

// Dash redraws whatever it is given, so a value that has not changed is held back.
function setProp(id, name, value) {
  const text = JSON.stringify(value);
  if (shown.get(id)?.[name] === text) return;
  const replaced = name === "children" ? document.getElementById(id)?.querySelectorAll("[id]") : null;
  for (const element of replaced ?? []) (shown.delete(element.id), readings.write(element.id));
  shown.set(id, { ...shown.get(id), [name]: text });
  if (name === "children" && readings.write(id, value)) return;
  window.dash_clientside.set_props(id, { [name]: value });
}

function receive(target, reply) {
  const { keys, pending, pause, draft, error, note, retry, updates } = reply;
  Object.assign(target, { keys, problems: reply.problems, pending, error, note, retry, waiting: false });
  target.answered = target.asked;
  target.drafted = Boolean(pending && (draft || target.drafted));
  view.learn(target.asked, reply);
  target.state = pending ? "pending" : error ? "failed" : note ? "inapplicable" : "ready";
  // Asking first lets the server work on the next view while this one is drawn.
  const again = pending ? !pause : automatic.includes(target) && outdated(target);
  if (again) ask(target);
  else mark(target, target.state);
  if ((retry || pause) && !again) target.timer = setTimeout(() => ask(target), retry ? RETRY : 1000 * pause);
  // A crowded server is left alone for the whole pause, even if the view changes, except by the maps.
  if (pause && target !== lead) target.waiting = true;
  (updates ?? draft)?.forEach(apply);
  // Marks show in other cards, where they would pass for current.
  if (updates) target.groups = updates.flatMap(({ group }) => group ?? []);
  else for (const group of target.groups ?? []) graphs.setMarks(group, []);
  if (target === lead) requestAnimationFrame(() => requestAnimationFrame(askAll));
  emit("reply", reply);
}

// What is wrong with the link, by key, less anything that has been changed since.
export function problems() {
  const now = view.query();
  const found = [...panels.values()].flatMap((target) =>
    Object.entries(target.problems).filter(([key]) => now[key] === target.answered[key]),
  );
  return Object.fromEntries(found);
}

export const get = (name) => panels.get(name);
export const unanswered = () => [...panels.values()].some((target) => target.unanswered);
export const settled = () =>
  page !== null &&
  !automatic.some(outdated) &&
  ![...panels.values()].some((target) => target.waiting || target.state === "pending");

on("ready", openPage);
on("view", refresh);
on("act", (detail) => act(detail.name, detail.payload));
on("page", (detail) => {
  document.title = `${detail.title} · cogeo`;
  automatic = detail.panels.map(panel);
  lead = panels.get(detail.lead);
  window.scrollTo(0, 0);
  queueMicrotask(refresh);
});
