// The view is the page's address: this file reads and writes it, and announces each change.
(() => {
  const site = JSON.parse(document.getElementById("cogeo-site").textContent);
  const cogeo = Object.assign((window.cogeo ??= {}), site);
  const GESTURE_PAUSE = 700; // ms of rest after which the same control starts a new history entry

  let query, page, gesture, addressTimer;
  let pointerDown = false;
  const rejected = {}; // key → the text that the server could not use
  const resolved = {}; // key → the server's stand-in, where that depends on the world

  cogeo.emit = (name, detail) => document.dispatchEvent(new CustomEvent(`cogeo:${name}`, { detail }));

  function readAddress() {
    query = Object.fromEntries(new URLSearchParams(location.search));
    page = location.pathname.slice(site.root.length).replace(/\/$/, "");
    gesture = null;
    clearTimeout(addressTimer);
    addressTimer = null;
  }

  function withoutDefaults(values) {
    const kept = ([key, text]) => text != null && text !== site.schema[key]?.default;
    return Object.fromEntries(Object.entries(values).filter(kept));
  }

  function address(toPage = page, toQuery = query) {
    const search = new URLSearchParams(withoutDefaults(toQuery)).toString().replaceAll("%2C", ",");
    return site.root + toPage + (search && `?${search}`);
  }

  function settleAddress() {
    if (addressTimer) history.replaceState(null, "", address());
    clearTimeout(addressTimer);
    addressTimer = null;
  }

  function get(key) {
    const usable = key in query && rejected[key] !== query[key];
    return usable ? query[key] : (resolved[key] ?? site.schema[key].default);
  }

  // A drag, or a run of key presses, is one gesture: one step of Back undoes all of it.
  function set(changes, { continuous = false } = {}) {
    const name = Object.keys(changes).join();
    const recent = pointerDown || performance.now() - gesture?.time < GESTURE_PAUSE;
    const continues = continuous && gesture?.name === name && recent;
    const texts = Object.entries(changes).map(([key, value]) => [key, `${value ?? ""}` || null]);
    // Listeners first strike out changes, then add what follows from the rest.
    const step = { changes: Object.fromEntries(texts), gesture: continues ? gesture.id : Symbol() };
    cogeo.emit("vet", step.changes);
    cogeo.emit("change", step);
    const next = withoutDefaults({ ...query, ...step.changes });
    if (address(page, next) === address()) return;
    if (!continues) settleAddress();
    query = next;
    // Browsers limit how often history may be rewritten, so a gesture does it at intervals.
    if (continues) addressTimer ??= setTimeout(settleAddress, 350);
    else history.pushState(null, "", address());
    gesture = continuous ? { name, time: performance.now(), id: step.gesture } : null;
    cogeo.emit("view");
  }

  function snapshot() {
    const keys = Object.keys(site.schema).filter((key) => !(key in resolved) || key in query);
    return Object.fromEntries(keys.map((key) => [key, get(key)]));
  }

  function go(toPage, toQuery = query) {
    settleAddress();
    history.pushState(null, "", address(toPage, toQuery));
    readAddress();
    cogeo.emit("view");
  }

  // Take in what the server made of the query `asked`.
  function learn(asked, reply) {
    for (const key of reply.keys ?? []) delete rejected[key];
    for (const key in reply.problems) rejected[key] = asked[key];
    Object.assign(resolved, reply.resolved);
  }

  const isOn = (key) => /^(1|true)$/i.test(get(key));

  cogeo.view = { get, isOn, snapshot, set, go, learn, address, written: () => !addressTimer, query: () => query, page: () => page };
  readAddress();

  window.addEventListener("popstate", () => {
    readAddress();
    cogeo.emit("view");
  });
  window.addEventListener("pointerdown", () => ((pointerDown = true), (gesture = null)), true);
  for (const end of ["pointerup", "pointercancel"]) {
    window.addEventListener(end, () => ((pointerDown = false), settleAddress()), true);
  }
  document.addEventListener("cogeo:set", ({ detail }) => set(detail));
  document.addEventListener("click", ({ target }) => {
    const { command, payload } = target.closest("[data-command]")?.dataset ?? {};
    if (command) cogeo.emit(command, JSON.parse(payload));
  });
})();
