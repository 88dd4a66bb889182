// Keep each panel up to date with the view: one request in flight, and the latest view wins.
// The other half is components/panels.py.
(() => {
  const cogeo = (window.cogeo ??= {});
  const tab = Math.random().toString(36).slice(2);
  const PATIENCE = [3000, 4000, 8000, 15000]; // ms before each retry of an unanswered request
  const panels = new Map();
  const shown = new Map(); // update key → its last value as JSON
  let automatic = [];
  let serial = 0;
  let page = null;

  function panel(name) {
    if (!panels.has(name)) panels.set(name, { name, state: "idle", problems: {}, tries: 0 });
    return panels.get(name);
  }

  function outdated({ asked, keys }) {
    const now = cogeo.view.query();
    return !asked || (keys ?? Object.keys({ ...now, ...asked })).some((k) => now[k] !== asked[k]);
  }

  function mark(target, state) {
    target.state = state;
    for (const element of document.querySelectorAll(`[data-panel="${target.name}"]`)) {
      element.dataset.state = state;
    }
    cogeo.emit("status");
  }

  function send(target, extra) {
    clearTimeout(target.timer);
    target.serial = ++serial;
    const data = { name: target.name, serial, tab, query: target.asked, ...extra };
    window.dash_clientside.set_props({ panel: target.name, way: "ask" }, { data });
  }

  function ask(target) {
    target.asked = cogeo.view.query();
    target.waiting = true;
    send(target, { payload: target.payload });
    // Dash does not report a failed request, so silence is the signal to try again.
    const patience = PATIENCE[Math.min(target.tries, PATIENCE.length - 1)];
    target.timer = setTimeout(() => (target.tries++, ask(target)), patience);
    mark(target, target.state === "pending" ? "pending" : "asking");
  }

  function refresh() {
    if (page !== cogeo.view.page()) return openPage();
    for (const target of automatic) if (!target.waiting && outdated(target)) ask(target);
  }

  function openPage() {
    page = cogeo.view.page();
    automatic = [];
    cancelAll();
    for (const target of panels.values()) clearTimeout(target.timer);
    panels.clear();
    shown.clear();
    act("page", page);
  }

  function act(name, payload) {
    ask(Object.assign(panel(name), { payload }));
  }

  // Several panels may wait on one job, which stops only when all of them let go.
  function cancelAll() {
    for (const target of panels.values()) {
      if (target.state !== "pending") continue;
      send(target, { cancel: true });
      Object.assign(target, { waiting: false, serial: null });
      mark(target, "cancelled");
    }
  }

  function apply(updates) {
    for (const [key, value] of Object.entries(updates)) {
      const [id, prop = "children"] = key.split(".");
      if (key.startsWith("@")) cogeo.emit(key.slice(1), value);
      else if (prop === "figure") cogeo.graphs.show(id, value);
      else if (shown.get(key) !== shown.set(key, JSON.stringify(value)).get(key)) {
        if (prop === "children") forgetInside(document.getElementById(id));
        window.dash_clientside.set_props(id, { [prop]: value });
      }
    }
  }

  function forgetInside(container) {
    for (const { id } of container?.querySelectorAll("[id]") ?? []) {
      for (const key of shown.keys()) if (key.split(".")[0] === id) shown.delete(key);
    }
  }

  function receive(reply) {
    const target = panels.get(reply.name);
    if (target?.serial !== reply.serial) return;
    const { keys, problems, pending, error, note, retry, updates } = reply;
    clearTimeout(target.timer);
    Object.assign(target, { keys, problems, pending, error, note, retry, waiting: false, tries: 0 });
    target.answered = target.asked;
    cogeo.view.learn(target.asked, reply);
    target.state = pending ? "pending" : error ? "failed" : note ? "inapplicable" : "ready";
    // Asking first lets the server work on the next view while this one is drawn.
    if (pending || (automatic.includes(target) && outdated(target))) ask(target);
    else mark(target, target.state);
    if (retry && !target.waiting) target.timer = setTimeout(() => ask(target), PATIENCE[1]);
    if (updates) apply(updates);
    // Marks show in other cards, where they would pass for current.
    if (updates?.["@marks"]) target.layers = Object.keys(updates["@marks"]);
    else if (!updates) cogeo.emit("marks", Object.fromEntries((target.layers ?? []).map((name) => [name, []])));
    cogeo.emit("reply", reply);
  }

  // What is wrong with the link, by key, less anything that has been changed since.
  function problems() {
    const now = cogeo.view.query();
    const found = [...panels.values()].flatMap((target) =>
      Object.entries(target.problems).filter(([key]) => now[key] === target.answered[key]),
    );
    return Object.fromEntries(found);
  }

  cogeo.panels = {
    act,
    cancelAll,
    problems,
    get: (name) => panels.get(name),
    resume: (name) => ask(panel(name)),
    unanswered: () => [...panels.values()].some((target) => target.tries > 0),
    settled: () => page !== null && ![...panels.values()].some((target) => target.waiting),
  };
  (window.dash_clientside ??= {}).cogeo = {
    receive(reply) {
      receive(reply);
      return window.dash_clientside.no_update;
    },
  };

  document.addEventListener("cogeo:ready", openPage);
  document.addEventListener("cogeo:view", refresh);
  document.addEventListener("cogeo:act", ({ detail }) => act(detail.name, detail.payload));
  document.addEventListener("cogeo:page", ({ detail }) => {
    document.title = `${detail.title} · cogeo`;
    automatic = detail.panels.map(panel);
    window.scrollTo(0, 0);
    queueMicrotask(refresh);
  });
})();
