"""Play a round by keys and by taps, and bring a class's files."""

from pathlib import Path

import numpy as np
import pandas as pd
from selenium.webdriver import ActionChains, Keys

import cogeo_core as cg
from cogeo_core.behaviour.played import Walk, played_csv
from components.cli import main
from components.view import View
from tests.browser import playing
from tests.browser.playing import by_tap, now, walk
from tests.browser.test_access import AXE, faults
from tests.browser.test_presenting import type_sizes

LINK = "/behaviour?rows=4&cols=4"
WORLD = cg.GridWorld(4, 4)
DROP = """
const files = new DataTransfer();
for (const [name, text] of Object.entries(arguments[0])) files.items.add(new File([text], name));
document.querySelector('main').dispatchEvent(
  new DragEvent('drop', {dataTransfer: files, bubbles: true, cancelable: true}));
"""


def downloaded(page, pattern):
    return page.until(lambda: [*Path(page.downloads).glob(pattern)])[0]


def stored(page):
    return page.run("return JSON.parse(sessionStorage.cogeoWalks ?? 'null')")


def results(page):
    page.find("#your-shapes .main-svg")
    return page.settle().text("#your-numbers")


def accessible(page):
    page.driver.set_script_timeout(120)
    page.run(AXE.read_text("utf-8"))
    return faults(page) == []


def test_a_round_by_keys_survives_a_reload_and_its_file_gives_the_same_fit(page, tmp_path):
    playing.hold_clock(page)
    page.open(f"{LINK}&present=1&dimensions=2")
    assert now(page)["at"] == 7 and type_sizes(page)[0][0] >= 16
    chord = ActionChains(page.driver).key_down(Keys.DOWN).key_down(Keys.LEFT)
    made = []

    def leisure():
        page.keys(Keys.RIGHT, Keys.UP)  # a bump, and north
        chord.key_up(Keys.DOWN).key_up(Keys.LEFT).perform()
        made.extend([(7, 2), (7, 0), (3, 5), *walk(page, WORLD, until=2)])

    assert page.asked(leisure) == [], "no step needs the server"
    before = now(page)
    page.driver.refresh()
    assert page.settle().run(playing.NOW) == before
    made += walk(page, WORLD, until=6)
    page.run("runOut()")
    assert page.find(".invitation") and now(page)["turn"] == 6, "with no step, the clock waits"
    made.append((now(page)["at"], 0))
    page.keys("w").run("runOut()")
    made += walk(page, WORLD)
    numbers = results(page)
    assert "Against the clock" in numbers and "wide interval" in page.text("#your-beta-reading")
    assert len(page.find_all("#your-maps .main-svg:first-child")) == 6
    assert type_sizes(page)[0][0] >= 16 and accessible(page)
    assert page.query == {"rows": "4", "cols": "4", "present": "1", "dimensions": "2"}

    code = stored(page)["subject"]
    file = downloaded(page.press("Download my paths"), f"cogeo-paths-{code}.csv")
    steps = pd.read_csv(file).dropna(subset="action")
    assert [*zip(steps.state, map(WORLD.actions.index, steps.action), strict=True)] == made
    fits = tmp_path / "fits.csv"
    assert main(["fit", str(file), "--size", "4", "--by", "condition", "-o", str(fits)]) == 0
    best = pd.read_csv(fits).set_index("condition").loc[["leisure", "clock"]]
    bars = [trace["x"][0] for trace in page.figure("your-beta")["data"][:2]]
    np.testing.assert_allclose(bars, best.beta_low)
    page.driver.refresh()
    assert results(page) == numbers

    # The next person opens the class's link in the same tab.
    page.open(LINK)
    assert "Someone has played" in page.text("#play") and code not in page.driver.page_source
    page.driver.refresh()
    assert not page.settle().text("#your-numbers")
    assert results(page.press("They are mine")) == numbers
    assert not page.press("Delete my paths").text("#your-numbers")
    assert stored(page) is None and code not in page.driver.page_source
    assert page.run("return localStorage.length") == 0


def test_a_round_by_taps_on_a_phone_with_slip_and_forbidden_moves(page):
    query = {
        "rows": "3",
        "cols": "3",
        "neighbourhood": "hex",
        "slip": "0.1",
        "blocked": "forbidden",
    }
    world = View(query).world
    playing.hold_clock(page)
    page.resize(390, 844)
    page.open("/behaviour?lock=all&dimensions=2&" + "&".join(map("=".join, query.items())))
    for box in (element.rect for element in page.find_all(".top nav a, .board, .compass")):
        assert box["x"] >= 0 and box["x"] + box["width"] <= 390 and box["y"] + box["height"] <= 844
    assert len(page.find_all(".compass button")) == 6
    now(page)
    page.click(".compass [aria-disabled=true]")
    made = walk(page, world, by_tap)
    assert "β" in results(page) and page.run("return document.documentElement.scrollWidth") <= 390
    (game,) = stored(page)["games"].values()
    walks = [*game["walks"], game["walk"]]
    steps = [step for each in walks for step in zip(each["states"], each["actions"], strict=False)]
    assert len(walks) == 12 and steps == made

    def idle(minutes):
        script = "const then = Date.now() + arguments[0] * 60000; Date.now = () => then;"
        page.run(script + "document.dispatchEvent(new Event('visibilitychange'))", minutes)
        return page.settle()

    assert not idle(11).find("[data-card=your-beta]").is_displayed() and stored(page)
    assert stored(idle(50)) is None and page.find(".invitation")


def test_a_graph_is_played_by_its_named_actions(page):
    world = View({"world": "hanoi3"}).world
    playing.hold_clock(page)
    page.open("/behaviour?world=hanoi3&dimensions=2&only=play")
    assert [each.text.split("\n")[0] for each in page.find_all(".named button")] == [*world.actions]
    steps = len(walk(page, world, until=1) + walk(page, world, by_tap, until=2))
    assert f"{steps} steps" in results(page.press("Stop, and show my β"))
    assert page.find("[data-card=your-beta]").is_displayed(), "even if Play is shown alone"
    assert now(page.press("Play another round"))["turn"] == 12


def student(world, number):
    walks = []
    for condition, beta in (("leisure", 2), ("clock", 0.2)):
        paths = cg.simulate(world, [0, 10], beta, trials=8, lapse=0.02, seed=number)
        for (_, goal), trial in paths.table.groupby(["trial", "goal"]):
            states = trial.state.to_numpy()
            actions = (world.successors[states[:-1], :, 0] == states[1:, None]).argmax(axis=1)
            walks.append(Walk(condition, goal, states, actions))
    return played_csv(world, f"<i>{number}</i>", walks)


def test_a_classs_files_are_previewed_corrected_and_fitted(page, tmp_path):
    world = cg.GridWorld(4, 4, "manhattan")
    files = [tmp_path / f"marker-{number}.csv" for number in range(6)]
    for number, file in enumerate(files):
        file.write_bytes(student(world if number else WORLD, number))
    page.open(f"{LINK}&neighbourhood=manhattan&paths=data")
    assert "10 MB in all" in page.text("#files")

    def read():
        page.find("#files :is(.summary, .refusal)")
        return page.settle().settle()

    page.find("#files [type=file]").send_keys("\n".join(map(str, files)))
    assert read().alerts().startswith("marker-0.csv: recorded in another world (a moore grid of 4")
    assert not page.find("[data-card=likelihood]").is_displayed()
    assert not page.find_all("#files select"), "no column or numbering would mend it"
    assert "5 subjects, 80 trials" in page.press("Keep only this world’s files (5)").text("#files")
    labels = [each.text.strip() for each in page.find_all("#group-betas .ytick")]
    assert sorted(labels) == [f"<i>{number}</i>" for number in range(1, 6)]
    assert "The paper’s model" in page.text("#models-verdict")
    page.click("[data-card=group-betas] option[value=condition]").click("#groups-file")
    fits = pd.read_csv(downloaded(page, "cogeo-fits.csv"))
    expected = cg.fit(cg.read_paths(files[1:], world), by="condition")
    np.testing.assert_allclose(fits.beta, expected.beta)
    assert "The intervals do not overlap" in page.text("#group-betas-reading")
    assert page.values("observed-visits").sum() == expected.steps.sum() and accessible(page)
    assert set(page.query) == {"rows", "cols", "neighbourhood", "paths"}
    assert "marker" not in page.run("return JSON.stringify([sessionStorage, localStorage])")
    assert "&lt;i&gt;" not in page.press("Remove all").driver.page_source

    # A lab's own table: other headings, numbered from 1, and with a step after the goal.
    rows = [f"{run};1;{cell}" for run in "ABC" for cell in (8, 7, 6, 5, 1)]
    page.run(DROP, {"lab.csv": "\n".join(["Run;Target;Cell", *rows, "C;1;2"])})
    assert "has no column" in read().alerts()
    for key, heading in {"trial": "Run", "goal": "Target", "state": "Cell"}.items():
        page.click(f"#files [name={key}] [value={heading}]")
    assert "the numbers start from 1" in page.alerts()
    page.press("Read them that way")
    assert "12 scored steps" in page.text("#files .summary")
    assert "lab.csv, line 17: after the goal" in page.text(".left-out")
    assert (
        "after the goal" in downloaded(page.press("Download them all"), "*left-out.csv").read_text()
    )

    page.press("Remove all").press("Try a simulated example")
    assert "Simulated, not people" in read().text("#files") and "8 fits" in page.text(".bringing")
