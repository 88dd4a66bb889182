// What follows a round: asking for its fit, and keeping or deleting the paths.
import { fetchFile, save, useJobs } from "../export/downloads.js";
import { on } from "../runtime/events.js";
import * as panels from "../runtime/panels.js";
import { button, h, useEffect, useLive } from "../runtime/react.js";
import * as record from "./record.js";
import * as rules from "./rules.js";

export function Privacy() {
  const text =
    "Your paths stay in this tab, under a random code. The server fits them and keeps nothing. They are " +
    `hidden after ${record.WITHHOLD_MINUTES} idle minutes, and deleted after ${record.DELETE_MINUTES}.`;
  return h("p", { className: "reading" }, text);
}

export function Withheld() {
  return h(
    "div",
    { className: "after" },
    h("p", null, "Someone has played in this tab. Their paths are hidden, in case that was not you."),
    h(
      "div",
      { className: "toolbar" },
      button("Delete them, and start afresh", record.erase, { className: "primary" }),
      button("They are mine", record.claim),
    ),
  );
}

export function Finished({ board }) {
  const game = /** @type {rules.Game} */ (record.game(board.digest));
  const content = { subject: record.subject(), digest: board.digest, walks: rules.allWalks(game) };
  const [run, jobs] = useJobs();
  useEffect(() => {
    panels.act("your_fit", content);
    if (document.fullscreenElement) document.exitFullscreen(); // the results are in other cards
    document.getElementById("play")?.closest(".card")?.scrollIntoView({ block: "nearest" });
  }, []);
  const download = async (job) =>
    save(await fetchFile({ file: "paths", format: "csv", content }, job), `cogeo-paths-${content.subject}.csv`);
  return h(
    "div",
    { className: "after finished" },
    h("div", null, h("p", { role: "status" }, "Done. Your code is ", h("b", null, content.subject), "."), h(Privacy)),
    h(
      "div",
      { className: "toolbar" },
      button("Download my paths", () => run(download), { className: "primary" }),
      button("Play another round", () => record.save(board.digest, rules.nextRound(board, game))),
      button("Delete my paths", record.erase),
    ),
    jobs,
  );
}

/** The stylesheet shows these cards once a round is finished. Another visitor gets new ones. */
export function PlayResults({ children }) {
  return h("div", { className: "results", key: useLive(record.subject) }, children);
}

on("fitted", (betas) => panels.act("your_geometry", betas));
