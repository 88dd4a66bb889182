import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys

import cogeo_core as cg
from cogeo_core import embedding
from cogeo_core.drawing.mesh import unit_points
from components.compute.geometry import BETAS

SHAPE, SMALL = "geometry-shape", "/geometry?rows=4&cols=5"
WORLD = cg.GridWorld(4, 5)
REQUESTS = "return performance.getEntriesByType('resource').length"
HEAR_TITLES = """
const title = document.querySelector('.sweep-beta b');
window.betas = [];
new MutationObserver(() => betas.push(+title.textContent.slice(4)))
  .observe(title, {characterData: true, childList: true, subtree: true});
"""
# Input outranks React's next task, so a pointer can move between the frames' arrival and that task.
MOVE_ON_ARRIVAL = """
const [slider, position] = arguments;
document.addEventListener('cogeo:reply', async ({detail}) => {
  if (detail.name !== 'sweep' || detail.pending) return;
  for (let microtask = 0; microtask < 20; microtask++) await null;
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(slider, position);
  slider.dispatchEvent(new Event('input', {bubbles: true}));
});
"""


def dots(page):
    return next(t for t in page.figure(SHAPE)["data"] if t.get("name") == "states")


def points(page):
    trace = dots(page)
    return np.array([trace[axis] for axis in "xyz"]).T


def assert_rests(page, beta):
    shape = embedding.embed(cg.solve_all(WORLD, beta))
    assert points(page) == pytest.approx(unit_points(shape.points), abs=1e-3)
    assert page.text(".sweep-beta") == f"β = {beta:g}"
    assert page.text(f"#{SHAPE}-reading").startswith(f"At β = {beta:g}.")


def test_the_sweep_plays_and_turns_without_the_server_and_stops_on_solved_shapes(page):
    page.open(SMALL)
    assert page.run("return document.documentElement.scrollHeight") <= 900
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

    page.find("[data-play]").click()
    page.find("[data-sweep=off]")
    beta = float(page.settle().query.get("beta", 0.3))
    assert beta in BETAS and "sweep" not in page.query
    assert_rests(page, beta)


def test_where_the_sweep_rests_is_the_views_beta(page):
    page.open(SMALL + "&colour=free_energy&goal=7")
    box = page.slider("sweep").rect
    grab = ActionChains(page.driver, duration=30).click_and_hold(page.slider("sweep"))
    grab.move_by_offset(20 - box["width"] / 2, 0).perform()
    page.find("[data-sweep=held]")
    assert "Interpolated between 100 and 30" in page.settle().text(".sweep-beta")
    assert "colorbar" not in dots(page)["marker"], "no values of another β are shown"
    ActionChains(page.driver).release().perform()
    page.find("[data-sweep=off]")
    assert page.settle().query["beta"] == "100" and "sweep" not in page.query
    assert dots(page)["marker"]["color"] == pytest.approx(
        cg.solve(WORLD, 7, 100).free_energy, abs=1e-4
    )

    page.slider("sweep").send_keys(Keys.RIGHT * BETAS.index(0.5))
    assert_rests(page.settle(), 0.5)
    assert page.choose("dimensions", "2").query["beta"] == "0.5"
    assert page.text(".sweep-beta") == "β = 0.5" and page.text("[data-play]") == "Play"
    page.run(HEAR_TITLES)
    page.find("[data-play]").click()
    page.until(lambda: page.query["beta"] == "0.01")
    assert max(page.run("return betas")) <= 0.5, "it goes on from where it was"
    assert "sweep" not in page.query


def test_a_move_made_just_as_the_frames_arrive_is_followed(page):
    slider = page.open(SMALL).slider("sweep")
    page.run(MOVE_ON_ARRIVAL, slider, 1.5)
    ActionChains(page.driver).click_and_hold(slider).perform()
    page.find("[data-sweep=held]")
    assert "Interpolated between 30 and 10" in page.settle().text(".sweep-beta")


def test_a_link_starts_the_sweep_from_any_tab_unless_motion_is_reduced(page):
    page.open("/?rows=4&cols=5&picture=matrix").find("[data-card=embedding] .footer a").click()
    page.find("[data-sweep=playing]")
    page.nudge("beta", 1).find("[data-sweep=off]")
    assert "sweep" not in page.query
    page.prefer(reduced_motion="reduce")
    page.open(f"{SMALL}&beta=2&sweep=1").until(lambda: "sweep" not in page.query)
    assert_rests(page.settle(), 2)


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
