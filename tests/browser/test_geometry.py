import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys

import cogeo_core as cg
from cogeo_core import embedding
from components.compute.geometry import BETAS
from components.figures.shapes import unit_points

SHAPE, SMALL = "geometry-shape", "/geometry?rows=4&cols=5"
WORLD = cg.GridWorld(4, 5)
REQUESTS = "return performance.getEntriesByType('resource').length"


def points(page):
    trace = next(t for t in page.figure(SHAPE)["data"] if t.get("name") == "states")
    return np.array([trace[axis] for axis in "xyz"]).T


def test_the_sweep_plays_and_turns_without_the_server_and_stops_on_solved_shapes(page):
    page.open(SMALL)
    assert page.run("return document.documentElement.scrollHeight") <= 900
    still = points(page)
    page.find("[data-play]").click()
    page.find("[data-sweep=playing]")
    page.until(lambda: page.run("return cogeo.panels.settled()"))
    page.run("performance.clearResourceTimings()")
    page.until(lambda: "Interpolated between" in page.text(".sweep-beta"))
    camera, shape = page.camera(SHAPE), points(page)
    turn = ActionChains(page.driver, duration=30).click_and_hold(page.find(f"#{SHAPE}"))
    turn.move_by_offset(40, 0).move_by_offset(40, 0).release().perform()
    assert np.abs(page.camera(SHAPE) - camera).max() > 0.1
    assert np.abs(points(page) - shape).max() > 0
    assert page.run(REQUESTS) == 0

    page.slider("sweep").send_keys(Keys.HOME, Keys.RIGHT * BETAS.index(1))
    page.settle()
    solved = embedding.sweep(WORLD, BETAS)
    assert points(page) == pytest.approx(unit_points(solved.frames[BETAS.index(1)]), abs=1e-3)
    stress = solved.stresses[BETAS.index(1)]
    assert page.text(".sweep-beta") == f"β = 1Solved, with stress {stress:.3f}"
    assert page.run(REQUESTS) == 0

    page.press("Close")
    assert points(page) == pytest.approx(still)
    page.slider("sweep").send_keys(Keys.LEFT)
    page.press("Use β = 0.4")
    assert page.query == {"rows": "4", "cols": "5", "beta": "0.4"}
    shape = embedding.embed(cg.solve_all(WORLD, 0.4))
    assert points(page) == pytest.approx(unit_points(shape.points), abs=1e-3)


def test_a_link_starts_the_sweep_unless_motion_is_reduced_and_a_new_world_replaces_it(page):
    page.driver.get(f"{page.url}{SMALL}&sweep=1")
    page.find("[data-sweep=playing]")
    page.prefer(reduced_motion="reduce")
    page.open(f"{SMALL}&sweep=1").find("[data-sweep=paused]")
    assert page.text(".sweep-beta b") == "β = 100"
    page.nudge("grid size", -1).find("[data-sweep=paused]")
    first = embedding.embed(cg.solve_all(cg.GridWorld(3, 3), 100))
    assert points(page.settle()) == pytest.approx(unit_points(first.points), abs=1e-3)
    page.nudge("beta", 1).find("[data-sweep=off]")
    assert "sweep" not in page.query


def test_clicks_select_a_state_or_a_pair_and_open_a_goal(page):
    page.open(f"{SMALL}&beta=5").click_point(SHAPE, 17)
    assert page.text("#neighbours-title") == "Nearest to state 17"

    page.choose("distance", "commute_time").choose("method", "nonmetric")
    shape = embedding.embed(cg.solve_all(WORLD, 5), distance="commute_time", method="nonmetric")
    assert points(page) == pytest.approx(unit_points(shape.points), abs=1e-3)
    assert f"Trustworthiness {shape.trustworthiness:.3f}" in page.text(f"#{SHAPE}-reading")
    page.choose("distance", "free_energy")

    def click(graph, row, col):
        rows, cols = page.values(graph).shape
        box = page.find(f"#{graph} .nsewdrag").rect
        x, y = box["width"] * (col + 0.5) / cols, box["height"] * (row + 0.5) / rows
        page.drag((box["x"] + x, box["y"] + y), hover=0.3)

    page.choose("picture", "matrix")
    costs = cg.solve_all(WORLD, 5).free_energy
    assert page.values("distance-matrix") == pytest.approx(costs, abs=1e-4)
    click("distance-matrix", 2, 16)
    assert (page.query["start"], page.query["goal"]) == ("2", "16")
    page.choose("picture", "atlas")
    click("goal-atlas", 2 * 5 + 1, 3 * 6 + 1)
    assert page.query["goal"] == "13"
    assert page.values("free-energy-map").ravel() == pytest.approx(costs[:, 13], abs=1e-4)
