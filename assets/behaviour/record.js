// The visitor's walks. They are kept in this tab alone, so that a reload loses nothing.
//
// The next person at a shared computer must not see them. So after a pause, or if the page was
// opened by anything but a reload, they are withheld until claimed; and later they are deleted.
import { emit } from "../runtime/events.js";
import { openPage } from "../runtime/panels.js";
import { tabStorage } from "../runtime/storage.js";

/** @import { Game } from "./rules.js" */
/** @typedef {{subject: string, used: number, games: Record<string, Game>}} Kept Games by their world's digest. */

export const [WITHHOLD_MINUTES, DELETE_MINUTES] = [10, 60];
const LETTERS = "BCDFGHJKLMNPQRSTVWXZ"; // no vowels, so that a code is never a word

/** @type {Kept | null} */
let kept = JSON.parse(tabStorage.cogeoWalks ?? "null");
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
let held = Boolean(kept) && (arrival?.type !== "reload" || Boolean(tabStorage.cogeoWithheld));

export const subject = () => kept?.subject;
export const withheld = () => held;

/** @param {string} [digest] */
export const game = (digest = "") => (held ? undefined : kept?.games[digest]);

/** @param {boolean} now */
function withhold(now) {
  held = now;
  tabStorage.cogeoWithheld = now ? "1" : "";
  emit("status");
}

function write() {
  if (kept) tabStorage.cogeoWalks = JSON.stringify(Object.assign(kept, { used: Date.now() }));
}

/** @type {(digest: string, next: Game) => void} */
export function save(digest, next) {
  const code = () => Array.from(crypto.getRandomValues(new Uint32Array(6)), (n) => LETTERS[n % LETTERS.length]);
  kept ??= { subject: code().join(""), used: 0, games: {} };
  kept.games[digest] = next;
  write();
  emit("status");
}

export function claim() {
  write();
  withhold(false);
}

/** Delete the walks, and lay the page out again, so that nothing made from them is left in it. */
export function erase() {
  kept = null;
  delete tabStorage.cogeoWalks;
  withhold(false);
  if (document.getElementById("play")) openPage();
}

function expire() {
  const minutes = kept ? (Date.now() - kept.used) / 60_000 : 0;
  if (minutes > DELETE_MINUTES) erase();
  else if (minutes > WITHHOLD_MINUTES && !held) withhold(true);
}

withhold(held);
expire();
setInterval(expire, 15_000);
document.addEventListener("visibilitychange", expire);
window.addEventListener("pageshow", ({ persisted }) => persisted && withhold(Boolean(kept)));
for (const use of ["pointerdown", "keydown"]) window.addEventListener(use, () => (expire(), held || write()), true);
