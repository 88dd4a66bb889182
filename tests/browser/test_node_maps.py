"""What a map of nodes offers besides clicks: hover, its table, walkers, the atlas and export."""

import csv
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from selenium.webdriver import ActionChains

import cogeo_core as cg
from cogeo_core.presets import TASKS
from tests.browser.test_exports import export
from tests.browser.test_world import upload

MAP = "free-energy-map"
ODD = "<b>$x_1$ & 100%"


def hover(page, place):
    actions = ActionChains(page.driver)
    actions.w3c_actions.pointer_action.move_to_location(*map(round, place))
    actions.perform()


def labels(page):
    """The box of each name on a map."""
    return {each.text: each.rect for each in page.find_all(f"#{MAP} .node-names text")}


def test_names_never_overlap_and_a_crowd_keeps_only_those_of_the_route(page):
    metro = labels(page.open("/?world=metro&dimensions=2"))
    assert set(metro) == set(TASKS["metro"].build().names)
    for one, other in combinations(metro.values(), 2):
        gaps = [max(one[at], other[at]) - min(one[at] + one[size], other[at] + other[size])
                for at, size in (("x", "width"), ("y", "height"))]  # fmt: skip
        assert max(gaps) > -3, "a text's box has room above and below its letters"
    assert {each.text for each in page.find_all("#embedding text")} > {"Docks", "Museum", "start"}
    assert page.find_all(f"#{MAP} .map-overlay:first-child .band"), "the route is under the values"
    assert page.find(".colour-key img").is_displayed()
    hanoi = labels(page.open("/?world=hanoi3&dimensions=2&via=13"))
    assert set(hanoi) == {TASKS["hanoi3"].build().name(state) for state in (0, 13, 26)}


def test_a_name_is_shown_and_exported_as_typed(page, tmp_path):
    names = [ODD, "b", "c", "d"]
    edges = nx.utils.pairwise(names, cyclic=True)
    (file := tmp_path / "ring.csv").write_text("from,to\n" + "\n".join(map(",".join, edges)))
    upload(page.open("/?rows=3&cols=3&beta=1&dimensions=2&closer=walkers").press("Import…"), file)
    page.press("Apply").enter("goal", "c").click_cell(MAP, 0)
    solution = cg.solve(cg.World.from_graph(nx.cycle_graph(names)), "c", 1)

    hover(page, page.cell(MAP, 0))
    assert page.find(f"#{MAP} .hovertext").text.startswith(ODD)
    assert sorted(labels(page)) == names
    walker = page.find("#walkers .stage > svg circle")
    start = page.cell("walk-map", 0)
    box = page.run("return arguments[0].getBoundingClientRect().toJSON()", walker)
    assert np.hypot(box["x"] + box["width"] / 2 - start[0], box["y"] - start[1]) < 10

    page.click(f".card:has(#{MAP}) .as-table")
    assert [head.text for head in page.find_all(".map-table tbody th")] == names
    page.click(".map-table button").press("Export")
    rows = list(csv.DictReader(export(page, MAP, "csv").decode().splitlines()))
    values = [float(row["Free energy, steps"]) for row in rows]
    assert values == pytest.approx(solution.free_energy, abs=1e-5)
    assert [row["state_name"] for row in rows] == names
    assert ODD in ElementTree.fromstring(export(page, MAP, "svg")).itertext()

    page.open("/geometry?world=metro&picture=atlas")
    targets = page.figure("goal-atlas")["data"][1]
    at = targets["customdata"].index(9)
    page.click_at("goal-atlas", targets["x"][at], targets["y"][at])
    assert page.query["goal"] == "9"
