import pytest

import cogeo_core as cg
from cogeo_core.outcomes import outcome

FIGURE_S1 = "/trade-off?rows=5&cols=5&goals=0,6,12&both_neighbourhoods=1"
WORLD = cg.GridWorld(5, 5)


def traces(page, graph="trade-off"):
    return {trace["name"]: trace for trace in page.figure(graph)["data"]}


def test_figure_s1_and_beta_moving_along_it(page):
    page.open(FIGURE_S1)
    lines = traces(page)
    symbols = {name: line["marker"]["symbol"] for name, line in lines.items() if "," in name}
    assert symbols["0, corner, Manhattan"] == "circle"
    assert symbols["12, centre, Moore"] == "diamond-open"
    assert len(set(symbols.values())) == 6

    assert page.asked(lambda: page.nudge("beta", 1)) == ["current_beta"]
    ring, expected = traces(page)["current β"], outcome(cg.solve(WORLD, 12, 0.35))
    assert (ring["x"][-1], ring["y"][-1]) == pytest.approx((expected.information, expected.value))

    line = lines["12, centre, Manhattan"]
    page.click_at("trade-off", line["x"][8], line["y"][8])
    assert float(page.query["beta"]) == line["customdata"][8]
    line = traces(page, "prior-curve")["↗ NE"]
    page.click_at("prior-curve", line["x"][-3], line["y"][-3])
    assert float(page.query["beta"]) == line["x"][-3]
    assert page.figure("prior-curve")["layout"]["shapes"][0]["x0"] == line["x"][-3]

    page.click_at("goal-picker", 3, 4)
    page.click_at("goal-picker", 1, 1)
    assert page.query["goals"] == "0,12,23"
    assert "23, edge, Moore" in traces(page)
    assert page.nudge("grid size", -2).query["goals"] == "0,4,8"
    assert page.alerts() == ""


def test_the_beta_for_a_budget(page):
    page.open("/trade-off?rows=5&cols=5&goal=12").enter("budget", 1.5).press("Go to this β")
    used = outcome(cg.solve(WORLD, 12, float(page.query["beta"]))).information
    assert 1.495 < used <= 1.5
    page.choose("budget_unit", "steps")
    assert page.text("#budget-answer") == "No β meets it"
    page.enter("budget", 3).press("Go to this β")
    assert 2.995 < -outcome(cg.solve(WORLD, 12, float(page.query["beta"]))).value <= 3


def test_a_pinned_view_is_compared_and_kept_in_the_link(page):
    page.open("/trade-off?rows=5&cols=5&goal=6").press("Pin this view").enter("beta", 5)
    page.driver.refresh()
    before, now = (cg.solve(WORLD, 6, beta).free_energy for beta in (0.3, 5))
    assert page.settle().values("difference-map").ravel() == pytest.approx(now - before, abs=1e-5)
    tops = [page.figure(name)["data"][0]["zmax"] for name in ("pinned-map", "current-map")]
    assert tops == pytest.approx([before.max()] * 2)

    page.nudge("grid size", -1)
    assert "cells of 5 × 5 and 4 × 4 do not pair up" in page.text("#comparison-reading")
    assert not page.find_all("#difference-map")
    page.press("Swap")
    assert page.values("current-map").ravel() == pytest.approx(before, abs=1e-5)
    assert page.text("#pinned-map-title") == "Free energy, pinned (4 × 4, β = 5, goal 5)"
    assert page.press("Unpin").query == {"rows": "5", "cols": "5", "goal": "6"}


def test_a_preset_leaves_the_other_curves_and_swap_keeps_what_belongs_to_each_world(page):
    name = "A first world, with a name that runs on for rather more than sixty characters"
    page.open("/trade-off?rows=7&cols=7&start=3&goal=6&goals=0,24,48").enter("world_name", name)
    first = page.press("Pin this view").query
    page.press("Four rooms").enter("world_name", "Rooms")
    assert [line.split(",")[0] for line in traces(page) if "," in line] == ["0", "48"]
    assert "Goal 24 is a wall" in page.text("#trade-off-gaps") and not page.alerts()
    second = page.query
    assert page.press("Swap").query | {"pinned": ""} == first | {"pinned": ""}
    assert page.query["world_name"] == name
    assert page.press("Swap").query == second
