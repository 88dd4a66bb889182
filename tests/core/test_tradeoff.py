import numpy as np
import pytest

from cogeo_core import outcomes
from cogeo_core.budget import beta_for
from cogeo_core.solver import ConvergenceError, DivergenceError, solve, solve_all, solve_many
from cogeo_core.switching import solve_shared
from cogeo_core.tradeoff import trade_off
from cogeo_core.world import GridWorld

MOORE = GridWorld(7, 7)


def test_points_are_means_over_the_starts_in_reach():
    world = GridWorld(3, 5, walls=(3, 8, 13), slip=0.1)
    fractions = []
    curves = trade_off(world, [6, 4], [10, 1], weighting="pooled", progress=fractions.append)
    assert fractions == sorted(fractions) and fractions[-1] == 1
    for curve, starts in zip(curves, ([0, 1, 2, 5, 7, 10, 11, 12], [9, 14]), strict=True):
        assert {1, 10} <= set(curve.betas) and (np.diff(curve.betas) > 0).all()
        one = solve(world, curve.goal, 10, weighting="pooled")
        assert curve.information[-1] == pytest.approx(one.information[starts].mean())
        assert curve.value[-1] == pytest.approx(one.value[starts].mean())
        np.testing.assert_allclose(curve.priors[-1], one.prior, atol=1e-6)
        np.testing.assert_allclose(curve.free_energy, curve.information / curve.betas - curve.value)


def test_on_the_manhattan_grid_information_buys_performance_without_jumps():
    for curve in trade_off(GridWorld(5, 5, "manhattan"), [0, 6, 12]):
        assert len(curve.betas) == 40 and not curve.jumps and not curve.branches.any()
        assert np.diff(curve.value).min() > -1e-9 and np.diff(curve.information).min() > -1e-6


@pytest.mark.parametrize("goal", [1, 3, 8, 10])
def test_jumps_are_those_of_a_fine_scan(goal):
    (curve,) = trade_off(MOORE, goal)
    betas = np.geomspace(0.05, 2, 250)
    priors = [solution.prior for solution in solve_many(MOORE, [goal], betas)]
    places = np.flatnonzero(np.abs(np.diff(priors, axis=0)).max(axis=1) > 0.05)
    assert len(curve.jumps) == len(places) == (goal != 1)
    for (below, above), place in zip(curve.jumps, places, strict=True):
        assert below < betas[place + 1] and betas[place] < above < below * 1.001
        np.testing.assert_array_equal(curve.branches, curve.betas >= above)
        assert {below, above} <= set(curve.betas)


def test_a_beta_with_no_answer_is_a_gap_in_the_curve(monkeypatch):
    def failing(world, goals, betas, **settings):
        if 1 in betas:
            raise ConvergenceError
        return solve_many(world, goals, betas, **settings)

    monkeypatch.setattr(outcomes, "solve_many", failing)
    (curve,) = trade_off(MOORE, 24, [0.1, 1, 10])
    assert np.isnan(curve.information).tolist() == [False, True, False]


def test_a_curve_with_no_answer_at_all_raises():
    with pytest.raises(DivergenceError):
        trade_off(GridWorld(4, 4, slip=0.5), 0, [1, 10], environment_beta=-10)


def test_a_budget_is_met_exactly():
    for unit, budget in [("bits", 2.5), ("steps", 6)]:
        found = beta_for(MOORE, 24, **{unit: budget})
        one = solve(MOORE, 24, found.beta)
        spent = (one.information if unit == "bits" else -one.value).sum() / 48
        assert found.status == "met" and budget * 0.9999 < spent < budget + 1e-7


def test_a_budget_that_no_beta_meets_says_why():
    too_few = beta_for(MOORE, 24, steps=2)
    assert (too_few.status, too_few.beta) == ("impossible", None)
    assert too_few.steps == pytest.approx(112 / 48) and "2.33333" in too_few.reason
    assert beta_for(MOORE, 24, steps=112 / 48).status == "met"
    plenty = beta_for(MOORE, 24, bits=50)
    assert (plenty.status, plenty.beta) == ("spare", 1000)


def test_a_budget_inside_a_jump_gets_the_side_that_keeps_within_it():
    (curve,) = trade_off(MOORE, 3, [0.1, 0.3])
    below, above = curve.information[1:3]
    found = beta_for(MOORE, 3, bits=(below + above) / 2)
    assert found.status == "jump" and "inside a jump" in found.reason
    assert found.beta == pytest.approx(curve.jumps[0][0], rel=1e-3)
    assert found.information == pytest.approx(below, rel=0.01)


def test_a_budget_is_found_in_a_dip_of_the_curve():
    world, risk = GridWorld(7, 7, slip=0.2), {"environment_beta": -0.5}
    betas = np.linspace(1.43, 1.8, 38)
    bits = np.array([s.information.sum() / 48 for s in solve_many(world, [12], betas, **risk)])
    assert bits[0] > bits.min() < bits[-1]
    for budget in (4.7, bits.min() + 1e-3):
        found, last = beta_for(world, 12, bits=budget, **risk), betas[bits <= budget][-1]
        assert found.status == "met" and last <= found.beta < last + 0.01
    fewest = beta_for(world, 12, bits=4, **risk)
    assert fewest.status == "impossible" and bits.min() - 0.01 < fewest.information <= bits.min()


def test_a_budget_of_steps_is_met_beside_betas_with_no_solution():
    world, risk = GridWorld(7, 7, slip=0.2), {"environment_beta": -0.5}
    found = beta_for(world, 12, steps=5.4, **risk)
    assert found.status == "met"
    assert solve(world, 12, found.beta, **risk).value.sum() / 48 == pytest.approx(-5.4, rel=1e-4)


def test_curves_and_budgets_can_share_one_prior_among_all_goals():
    world = GridWorld(4, 4)

    def bits(beta):
        return solve_shared(solve_all(world, beta)).information[:, 5].sum() / 15

    (curve,) = trade_off(world, 5, [0.3, 3], shared_prior=True)
    assert curve.information == pytest.approx([bits(beta) for beta in curve.betas], rel=1e-5)
    assert bits(beta_for(world, 5, bits=2, shared_prior=True).beta) == pytest.approx(2, rel=1e-4)


def test_bad_arguments_are_named():
    for name, call in {
        "goals": lambda: trade_off(MOORE, [49]),
        "betas": lambda: trade_off(MOORE, 0, []),
        "measure": lambda: trade_off(MOORE, 0, measure="bits"),
        "bits and steps": lambda: beta_for(MOORE, 0),
        "steps": lambda: beta_for(MOORE, 0, steps=-1),
    }.items():
        with pytest.raises(ValueError, match=name):
            call()
