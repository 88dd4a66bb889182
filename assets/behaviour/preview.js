// How the files were read: any fault, the columns and numbering to correct, and what was left out.
import { fetchFile, save, useJobs } from "../export/downloads.js";
import { button, Fragment, h } from "../runtime/react.js";
import { sentence } from "../runtime/status.js";
import * as dataset from "./dataset.js";

function menu(label, value, options, choose) {
  const items = options.map(([key, name]) => h("option", { key, value: key }, name));
  const select = h("select", { name: label, value, onChange: ({ target }) => choose(target.value) }, items);
  return h("label", { key: label }, label, select);
}

function Columns({ preview, options, grid }) {
  const columns = { ...preview.columns, ...options.columns };
  const cells = (key, ...pair) => [key, ...(grid && !columns[key] ? pair : [])];
  const keys = [
    "subject",
    "trial",
    ...cells("goal", "goal_row", "goal_col"),
    ...cells("state", "row", "col"),
    ...["action", "step", "block", "session", "world"],
  ];
  const headings = [["", "–"], ...preview.headings.filter(Boolean).map((heading) => [heading, heading])];
  const menus = keys.map((key) =>
    menu(key, columns[key] ?? "", headings, (heading) =>
      dataset.choose({ columns: { ...options.columns, [key]: heading }, ...(key.startsWith("goal") && { goal: "" }) }),
    ),
  );
  const commit = ({ target: { value: goal } }) => goal !== (options.goal ?? "") && dataset.choose({ goal });
  const onKeyDown = (event) => event.key === "Enter" && commit(event);
  const oneGoal = h("input", { type: "text", name: "one goal", defaultValue: options.goal, onBlur: commit, onKeyDown });
  const goalless = !columns.goal && !columns.goal_row;
  return h("div", { className: "map-options" }, menus, goalless && h("label", null, "or one goal", oneGoal));
}

function Numbering({ options, grid }) {
  const flag = (key, label, no, yes) =>
    menu(label, `${+(options[key] ?? 0)}`, Object.entries([no, yes]), (value) => dataset.choose({ [key]: +value }));
  const bumps = Object.entries({ "": "detected", recorded: "recorded", hidden: "hidden" });
  return h(
    "div",
    { className: "map-options numbering" },
    flag("first", "Numbers start at", "0", "1"),
    grid && flag("swap_axes", "Rows and columns", "as they are", "swapped"),
    grid && flag("y_up", "Rows count", "downwards", "upwards"),
    menu("Bumps are", options.bumps ?? "", bumps, (value) => dataset.choose({ bumps: value })),
  );
}

function LeftOut({ steps }) {
  const [run, jobs] = useJobs();
  const order = { file: "left-out", format: "csv", content: dataset.request() };
  const items = steps.map(([file, line, reason], key) => h("li", { key }, `${file}, line ${line}: ${reason}`));
  return h(
    "details",
    { className: "left-out" },
    h("summary", null, "The first steps that were left out"),
    h("ul", { className: "notices reading", tabIndex: 0 }, items),
    button("Download them all", () => run(async (job) => save(await fetchFile(order, job), "cogeo-left-out.csv"))),
    jobs,
  );
}

export function Preview({ preview, fresh, options, grid }) {
  const { error, numbering, foreign, summary, headings, notices, left_out: leftOut } = preview;
  const [first, swap_axes, y_up] = numbering ?? [];
  const remedy = numbering && button("Read them that way", () => dataset.choose({ first, swap_axes, y_up }));
  const rest = dataset.current().files?.filter((_, place) => !foreign.includes(place)) ?? [];
  const leave = foreign.length > 0 && rest.length > 0 && fresh;
  const correctable = headings.length > 0 && !foreign.length;
  return h(
    Fragment,
    null,
    error
      ? h(
          "div",
          { role: "alert", className: "refusal" },
          h("p", null, /^\S+\.\w/.test(error) ? error : sentence(error), "."),
          foreign.length > 0 && !rest.length && h("p", null, "To set that world, open the link that the class used."),
          remedy,
          leave && button(`Keep only this world’s files (${rest.length})`, () => dataset.take(rest)),
        )
      : h("p", { role: "status", className: "summary" }, summary),
    correctable && h("div", null, h("h3", null, "Columns"), h(Columns, { preview, options, grid })),
    correctable && h("div", null, h("h3", null, "Numbering"), h(Numbering, { options, grid })),
    h(
      "ul",
      { className: "notices reading" },
      notices.map((notice, key) => h("li", { key }, notice)),
    ),
    leftOut.length > 0 && h(LeftOut, { steps: leftOut }),
  );
}
