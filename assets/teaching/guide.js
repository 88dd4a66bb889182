// The guide bar: a lesson's step or a figure's caption, as made by components/pages/lessons/bar.py.
import * as panels from "../runtime/panels.js";
import { button, Fragment, h, useEffect, useLayoutEffect, useLive, useRef, useState } from "../runtime/react.js";
import { revealer } from "../runtime/scrolling.js";
import { Status } from "../runtime/status.js";
import * as view from "../runtime/view.js";
import { Hint } from "./hint.js";

const MARKS = ["lesson", "lesson_step", "guess", "figure"];
const NONE = [];
const TAGS = { plain: "span", bold: "strong", number: "b" };

const prose = (pieces = []) => pieces.map(([kind, text], key) => h(TAGS[kind], { key }, text));
const selector = (names) => names.map((name) => `[data-card="${name}"], [data-control="${name}"]`).join();
const find = (name) => document.querySelector(`[data-card="${name}"]`) ?? document.querySelector(selector([name]));

const visit = ([page, query]) => view.go(page, view.guided(query) ? query : view.beforeGuide());
const sorted = (address) => address.split(/[?&]/).sort().join();
const isAt = ([page, query]) => sorted(view.address(page, view.destination(query) ?? {})) === sorted(view.address());

// A reader who brought a view to a lesson gets it back. Any other keeps what is on screen, and
// gets back any controls that the step took away.
function leave() {
  const brought = view.query().lesson && Object.keys(view.beforeGuide()).some((key) => key !== "present");
  const dropped = Object.fromEntries([...MARKS, "hide", "lock", "only"].map((key) => [key, null]));
  view.go(view.page(), brought ? view.beforeGuide() : { ...view.query(), ...dropped });
}

// Rules, and not classes, so that they also reach cards that are laid out later.
function Pointer({ look = NONE, cover = NONE, strayed }) {
  const settled = useLive(panels.settled);
  const [missing, setMissing] = useState(NONE);
  const reveal = useRef();
  useLayoutEffect(() => void ((reveal.current = revealer()), setMissing(NONE)), [look, cover]);
  useLayoutEffect(() => {
    if (!settled || !reveal.current) return;
    const frame = requestAnimationFrame(() => {
      for (const name of look) find(name)?.closest("details")?.setAttribute("open", "");
      if (look.length) reveal.current(find(look[0]));
      reveal.current = null;
      setMissing([...look, ...cover].filter((name) => !find(name)));
    });
    return () => cancelAnimationFrame(frame);
  }, [settled, look, cover]);
  const rules = [
    look.length && `${selector(look)} { outline: var(--pointer); }`,
    cover.length && `:is(${selector(cover)}) > .card-body { visibility: hidden; }`,
    cover.length && `:is(${selector(cover)})::after { content: "Make your prediction to see this"; }`,
  ];
  const fault = `This step points at “${missing[0]}”, and no card or control here has that name.`;
  const alert = missing.length > 0 && !strayed && h("p", { role: "alert", className: "fault" }, fault);
  return h(Fragment, null, h("style", null, rules.filter(Boolean).join("\n")), alert);
}

function Prediction({ question, choices, guess, correct }) {
  const options = choices.map(([label, place], index) => {
    const mark = !guess ? null : index + 1 === correct ? "right" : index + 1 === guess ? "wrong" : "other";
    const said = { right: "The answer: ", wrong: "Your guess: " }[mark];
    const text = [said && h("span", { key: "said", className: "unseen" }, said), ...prose(label)];
    return button(text, () => guess || visit(place), {
      key: index,
      "data-mark": mark,
      "aria-disabled": Boolean(guess),
    });
  });
  const asked = h("p", { id: "guide-question" }, prose(question));
  return h(
    "div",
    { className: "guide-ask", role: "group", "aria-labelledby": "guide-question" },
    asked,
    h("div", null, options),
  );
}

function Bar({ title, place, text, note, fault, home, back, next, look, cover, ...prediction }) {
  const bar = useRef();
  if (home) view.learnStep(home[1]);
  const strayed = useLive(() => Boolean(home) && panels.get("guide")?.state === "ready" && !isAt(home));
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    const observer = new ResizeObserver(
      () => bar.current && style.setProperty("--guide", `${bar.current.offsetHeight}px`),
    );
    observer.observe(bar.current);
    return () => void (observer.disconnect(), style.removeProperty("--guide"));
  }, []);
  useEffect(() => void bar.current.firstElementChild.scrollTo(0, 0), [text]);

  const { guess, correct, choices = [] } = prediction;
  const verdict = guess && h("strong", { className: "verdict" }, guess === correct ? "Yes. " : "Not quite. ");
  const waiting = choices.length > 0 && !guess;
  const parts = [
    h(
      "header",
      null,
      h("p", null, place),
      h("h2", null, title),
      strayed && button("↺ Restore this view", () => visit(home)),
    ),
    h(
      "div",
      { className: "guide-text", "aria-live": "polite" },
      fault ? h("p", { role: "alert" }, fault) : h("p", null, verdict, prose(text)),
      note && h("p", { className: "reading" }, note),
    ),
    choices.length > 0 && h(Prediction, prediction),
    h(
      "nav",
      { "aria-label": "Guide" },
      button("×", leave, {
        className: "dismiss",
        title: "Leave the guide",
        "aria-label": "Leave the guide",
      }),
      back && button("Back", () => visit(back)),
      next && button(next[0], () => visit(next[1]), { className: waiting ? "onward" : "onward primary" }),
    ),
    h(Status, { panel: "guide" }),
  ];
  const box = h("div", { className: "guide", "data-panel": "guide" }, ...parts);
  return h("section", { id: "guide", ref: bar, "aria-label": "Guide" }, box, h(Pointer, { look, cover, strayed }));
}

export function Guide({ content }) {
  return useLive(() => view.guided()) ? h(Bar, content) : h(Hint);
}
