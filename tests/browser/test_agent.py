"""The measures, risk, switching costs and other solutions, on Explore."""

import numpy as np
import pytest

import cogeo_core as cg
from cogeo_core.solver import relevant_information
from cogeo_core.switching import solve_shared, switching_cost

CENTRE = "/?rows=7&cols=7&beta=0.01&goal=24&dimensions=2"


def offered(page):
    """The controls that the Agent section shows."""
    controls = page.find_all("details:has([data-control=measure]) [data-control]")
    return [each.get_attribute("data-control") for each in controls if each.is_displayed()]


def assert_maps(page, solution):
    assert page.values("information-map").ravel() == pytest.approx(solution.information, abs=1e-4)
    assert page.values("free-energy-map").ravel() == pytest.approx(solution.free_energy, abs=1e-4)


def test_the_page_follows_the_measure(page, monkeypatch):
    world = cg.GridWorld(5, 5)
    page.open("/?rows=5&cols=5&goal=6&dimensions=2")
    assert offered(page) == []
    page.choose("weighting", "pooled")
    assert offered(page) == ["measure", "weighting", "shared_prior"]
    assert_maps(page, cg.solve(world, 6, 0.3, weighting="pooled"))

    page.choose("measure", "mir").nudge("discount", -1)
    assert offered(page) == ["measure", "discount", "shared_prior"]
    assert_maps(page, cg.solve(world, 6, 0.3, measure="mir", discount=0.9))
    assert page.text("[data-control=left] :checked") == "MI regularisation"
    assert "γ E I(s′)" in page.text("#information-map-about")
    assert "discounted steps" in page.text("#state")

    page.choose("measure", "relevant")
    bits = relevant_information(world, 6, 0.3).information
    assert f"I(S; A) = {bits:.3f} bits" in page.text("#information-map-reading")
    for card in ("embedding", "infodesics"):
        assert "gives no distance" in page.text(f"[data-card={card}] [role=status]")
    assert page.alerts() == ""
    monkeypatch.setattr("cogeo_core.solver.policy.one_step._MOST_SWEEPS", 1)  # it cannot settle
    page.open("/?rows=7&cols=7&goal=8&beta=5&measure=relevant")
    assert "cycles" in page.text("[data-card=information-map] [role=status]")
    assert page.text("[data-control=left] :checked") == "Relevant Information"
    assert page.alerts() == ""


def test_risk_is_offered_with_slip_and_a_diverging_cost_says_so(page):
    page.open("/?rows=4&cols=4&goal=5&beta=1&slip=0.2&dimensions=2").nudge("environment beta", -4)
    assert_maps(page, cg.solve(cg.GridWorld(4, 4, slip=0.2), 5, 1, environment_beta=-0.1))
    assert "risk aversion" in page.text("#state .sum")
    page.enter("environment_beta", -5)
    assert "infinite" in page.text("[data-card=free-energy-map] .status")
    page.enter("slip", 0)
    assert "environment_beta" not in offered(page) and page.alerts() == ""


def test_the_switching_cost_restores_the_inequality_and_a_shared_prior_needs_none(page):
    page.open("/?rows=7&cols=7&beta=0.07&start=0&goal=18&via=6,12&dimensions=2")
    page.choose("closer", "switching")
    space = cg.solve_all(cg.GridWorld(7, 7), 0.07)
    expected = switching_cost(space, (0, 6, 12, 18))
    direct, legs, cost, restored = (float(b.text) for b in page.find_all("#switching .sum b"))
    assert legs < direct <= restored
    assert (cost, restored) == pytest.approx((expected.cost, expected.restored), abs=0.05)
    for tile, prior in zip(page.find_all("#switching .habit-tiles"), expected.priors, strict=True):
        shown = [float(word) / 100 for word in tile.text.split() if word[0].isdigit()]
        assert shown == pytest.approx(prior, abs=0.006)
    shared = solve_shared(space)
    stress = f"Stress {cg.embed(shared, 2).stress:.3f}"
    assert stress in page.text("#shared-shape-reading")
    assert stress not in page.text("#own-shape-reading")

    page.click("[data-control=shared_prior] input")
    assert page.values("free-energy-map").ravel() == pytest.approx(shared.free_energy[:, 18], 1e-5)
    assert stress in page.text("#embedding-reading")
    assert page.find_all("#switching .sum b")[2].text == "0.00"
    assert "cheaper" not in page.text("#routes")


def test_the_unstable_centre_has_a_solution_9_per_cent_cheaper(page):
    def mean():
        return page.values("free-energy-map").sum() / 48

    page.open(CENTRE)
    assert "Unstable: some small changes" in page.text("#state")
    usual, routes = mean(), page.text("#routes-reading")
    assert "9.1 % lower" in page.press("Find other solutions").text("#closer .tiles")
    page.press("Show on the maps").driver.refresh()
    page.settle()
    assert 1 - mean() / usual == pytest.approx(0.09, abs=0.005)
    assert not np.allclose(page.values("free-energy-map"), page.values("free-energy-map").T)
    assert "Another solution, stable. Geometry and infodesics use" in page.text("#state")
    assert page.text("[data-shown=true] h3") == "Solution 2"
    assert page.text("#routes-reading") == routes

    assert "initial_prior" in page.nudge("start", 1).query
    for name, stops in (("beta", 1), ("goal", -1), ("neighbourhood", -2)):
        assert "initial_prior" not in page.nudge(name, stops).query
        if name != "neighbourhood":
            page.driver.back()
            assert "initial_prior" in page.settle().query
    assert "found just one solution" in page.text("#solutions-reading")
    assert "Stable: small changes" in page.text("#state")


def test_the_sweep_link_keeps_the_view(page):
    page.open("/?rows=3&cols=4&measure=inforl")
    address = page.find("[data-card=embedding] .footer a").get_attribute("href")
    assert address == f"{page.url}/geometry?rows=3&cols=4&measure=inforl&sweep=1"
