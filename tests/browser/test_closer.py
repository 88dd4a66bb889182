"""Infodesics in depth: a route of one's own, its legs, every waypoint, and walkers."""

import numpy as np
import pytest

import cogeo_core as cg

WORLD = cg.GridWorld(7, 7)


def test_a_route_of_ones_own_is_priced_leg_by_leg(page):
    page.open("/?rows=7&cols=7&beta=0.07&start=0&goal=18&closer=legs&click=via")
    for state in (6, 30, 12, 30):
        page.click_cell("free-energy-map", state)
    assert page.query["via"] == "6,12"
    assert page.text("#closer-title") == "Leg by leg: 0 → 6 → 12 → 18, 5.3 % cheaper"
    for index, goal in enumerate((18, 6, 12, 18)):
        expected = cg.solve(WORLD, goal, 0.07).free_energy
        assert page.values(f"leg-{index}").ravel() == pytest.approx(expected, abs=1e-5)
    for row in page.find_all("#legs-table tbody tr"):
        steps, _, thinking, cost = map(float, row.text.split()[-4:])
        assert steps + thinking == pytest.approx(cost, abs=0.11)


def test_the_gap_of_every_waypoint(page):
    page.open("/?rows=7&cols=7&beta=0.01&start=0&goal=1").choose("closer", "waypoints")
    assert page.values("gap-map")[1, 1] == pytest.approx(-0.86, abs=0.005)
    assert np.flatnonzero(np.isfinite(page.values("geodesic-map"))).tolist() == [0, 1]
    assert page.click_cell("gap-map", 16).query["via"] == "16"
    assert page.click_cell("gap-map", 8).query["via"] == "8"
    assert page.text("#routes-reading").endswith("86 % cheaper."), "as the cell says"

    page.enter("via", "2,3,4,5").choose("click", "via").click_cell("free-energy-map", 6)
    assert page.click_cell("free-energy-map", 13).query["via"] == "2,3,4,5,6"
    assert "5 waypoints at most" in page.text("#routes-reading")
    assert page.click_cell("free-energy-map", 3).query["via"] == "2,4,5,6"


def test_walkers_step_play_and_pass_through_their_subgoal(page):
    page.open("/?rows=7&cols=7&beta=100&start=0&goal=6&via=12&closer=walkers")
    assert 0.5 < page.values("walk-map")[1, 5] < 1
    assert page.choose("follow", "subgoals").values("walk-map")[1, 5] == 1
    assert "Move 1: 0 of 40" in page.press("Step").text("#walkers")
    page.press("Play").until(lambda: "Move 6: 40 of 40 have arrived" in page.text("#walkers"))


def test_a_walk_that_is_cut_off_says_so(page):
    page.open("/?rows=25&cols=25&beta=0.001&measure=inforl&start=0&goal=624&closer=walkers")
    assert "cut off at 1,000 moves" in page.text("#walkers-reading")


IN_SIGHT = """
const {top, bottom} = document.querySelector('[data-card="closer"]').getBoundingClientRect();
return top >= 0 && bottom <= innerHeight;
"""


def test_the_closer_look_is_in_sight_as_soon_as_it_is_answered(page):
    page.open("/?rows=7&cols=7&beta=0.07&start=0&goal=18")
    assert page.choose("closer", "legs").run(IN_SIGHT)
    assert page.open("/?rows=7&cols=7&beta=0.07&start=0&goal=18&closer=waypoints").run(IN_SIGHT)


def test_a_late_answer_does_not_scroll_the_page_under_the_pointer(page):
    page.open("/?rows=7&cols=7&beta=0.07&start=0&goal=18")
    page.run("cogeo.view.set({closer: 'legs'}); dispatchEvent(new PointerEvent('pointerdown'))")
    assert "Leg by leg" in page.settle().text("#closer-title")
    assert page.run("return scrollY") == 0
