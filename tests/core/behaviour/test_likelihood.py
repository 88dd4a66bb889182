"""The likelihood against sums by hand, and the fit against a dense scan."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar

import cogeo_core as cg
from cogeo_core.behaviour import MODELS, model_policy, summarise_comparison, visits
from cogeo_core.behaviour.search import DROP

ROOM = cg.GridWorld(5, 5, "manhattan", walls=[7, 17])


def by_hand(world, policy, trials, lapse, hidden):
    total = 0
    for states in trials:
        for here, there in pairwise(states):
            ends, allowed = np.zeros(world.size), np.flatnonzero(world.allowed[here])
            for action in allowed:
                chosen = (1 - lapse) * policy[here, action] + lapse / len(allowed)
                for end, chance in zip(
                    world.successors[here, action], world.chances[here, action], strict=True
                ):
                    ends[end] += chosen * chance
            total += np.log(ends[there] / (1 - ends[here] * hidden))
    return total


@pytest.mark.parametrize("bumps", ["recorded", "hidden"])
@pytest.mark.parametrize("blocked", ["bump", "forbidden"])
@pytest.mark.parametrize("slip", [0, 0.2])
def test_the_likelihood_is_the_sum_by_hand(slip, blocked, bumps):
    world = cg.GridWorld(3, 4, "manhattan", [5], slip=slip, blocked=blocked)
    paths = cg.simulate(world, 11, 0.4, trials=12, lapse=0.3, bumps=bumps)
    trials = [rows.state.tolist() for _, rows in paths.to_frame().groupby("trial")]
    expected = by_hand(world, cg.solve(world, 11, 0.7).policy, trials, 0.1, bumps == "hidden")
    assert cg.log_likelihood(paths, 0.7, lapse=0.1) == pytest.approx(expected, rel=1e-9)


def test_a_recorded_action_is_scored_itself():
    world = cg.GridWorld(2, 2, "manhattan", slip=0.3)
    table = pd.DataFrame(
        {"trial": 1, "goal": 3, "state": [0, 0, 1, 3], "action": ["E", "s", "S", None]}
    )
    policy = cg.solve(world, 3, 1).policy
    expected = np.log(policy[0, 1] * policy[0, 2] * policy[1, 2])
    assert cg.log_likelihood(cg.read_paths(table, world), 1) == pytest.approx(expected)


def test_the_rivals_policies():
    world = cg.GridWorld(1, 3, "manhattan")
    np.testing.assert_allclose(model_policy(world, 2, 1, "shortest")[1], np.array([2, 4, 2, 1]) / 9)
    # Linear RL: z(0) = z(1)/2 and z(1) = (z(0) + 1)/4, so z(0) = 1/7.
    np.testing.assert_allclose(model_policy(world, 2, 1, "linear")[1], [0, 7 / 8, 0, 1 / 8])
    strict = cg.GridWorld(1, 3, "manhattan", blocked="forbidden")
    np.testing.assert_allclose(model_policy(strict, 2, 1, "random")[1], [0, 0.5, 0, 0.5])
    icy = cg.GridWorld(3, 3, "manhattan", slip=0.2)
    least = np.zeros(9)
    for _ in range(200):
        after = 1 + (icy.chances * least[icy.successors]).sum(axis=2)
        least[:8] = after.min(axis=1)[:8]
    expected = 4**-after / (4**-after).sum(axis=1, keepdims=True)
    np.testing.assert_allclose(model_policy(icy, 8, 2, "shortest"), expected)


@pytest.mark.parametrize("model", MODELS)
def test_every_model_gives_a_likelihood_on_a_named_graph(model):
    paths = cg.simulate(cg.presets.metro(), ["Airport", "Hill"], 1, trials=6, lapse=0.1)
    assert -5 < cg.log_likelihood(paths, 1, model, lapse=0.1) / paths.steps < 0


@pytest.mark.parametrize(("beta", "lapse", "bumps"), [(0.2, 0, "recorded"), (1, 0.2, "hidden")])
def test_the_fit_is_the_maximum_and_its_interval_the_profiles(beta, lapse, bumps):
    paths = cg.simulate(ROOM, [12, 4], beta, trials=80, lapse=lapse, bumps=bumps, seed=1)
    fit = cg.fit(paths)

    def profile(beta):
        def loss(lapse):
            return -cg.log_likelihood(paths, beta, lapse=lapse)

        return -min(minimize_scalar(loss, bounds=(0, 1)).fun, loss(0))

    assert fit.log_likelihood == pytest.approx(cg.log_likelihood(paths, fit.beta, lapse=fit.lapse))
    assert all(profile(fit.beta * by) < fit.log_likelihood + 0.005 for by in (0.97, 1, 1.03))
    for end in fit.beta_interval:
        assert fit.log_likelihood - profile(end) == pytest.approx(DROP, abs=0.15)


# The maximum is beside a jump; between two that are 3 % apart; and on a sharp peak.
@pytest.mark.parametrize("subject", [1, 27, 39])
def test_a_likelihood_that_jumps_gets_the_maximum_and_interval_of_a_dense_scan(subject):
    beta = np.geomspace(0.015, 2, 60)[subject]
    paths = cg.simulate(cg.GridWorld(), [0, 68, 85], beta, trials=24, lapse=0.05, seed=subject)
    fit = cg.fit(paths, lapse=0.05)
    scan = beta * np.geomspace(0.8, 1.25, 41)
    totals = np.array([cg.log_likelihood(paths, each, lapse=0.05) for each in scan])
    assert fit.log_likelihood >= totals.max() - 0.05
    inside, (low, high) = scan[totals > fit.log_likelihood - DROP], fit.beta_interval
    assert np.clip([low, high], scan[0], scan[-1]) == pytest.approx(inside[[0, -1]], rel=0.02)


def test_groups_get_the_fits_that_they_would_alone():
    tables = [
        cg.simulate(ROOM, 12, beta, trials=40, seed=3).to_frame().assign(Pace=pace, beta=beta)
        for pace, beta in (("hurried", 0.15), ("slow", 1.5))
    ]
    table = cg.fit(cg.read_paths(pd.concat(tables), ROOM), by=["pace", "beta"])
    assert table.Pace.tolist() == ["hurried", "slow"] and table.attrs["bumps"] == "recorded"
    assert ((table.beta_low < table.group_beta) & (table.group_beta < table.beta_high)).all()
    for row, own in zip(table.itertuples(), tables, strict=True):
        alone = cg.fit(cg.read_paths(own, ROOM))
        assert row.log_likelihood == pytest.approx(alone.log_likelihood, abs=0.01)
        assert (row.beta, row.steps) == (pytest.approx(alone.beta, rel=0.03), alone.steps)


def test_intervals_cover_the_true_beta():
    table = cg.fit(
        cg.simulate(ROOM, [12, 4], 0.5, trials=25, subjects=400, lapse=0.05), by="subject"
    )
    assert 0.92 <= ((table.beta_low < 0.5) & (table.beta_high > 0.5)).mean() <= 0.98


def test_flawless_paths_give_a_bound():
    fit = cg.fit(cg.simulate(ROOM, 12, 1000, trials=20, model="shortest"), "shortest")
    assert (fit.bound, fit.beta, fit.beta_interval[1]) == ("upper", 1000, 1000)
    assert 2 < fit.beta_interval[0] < 20 and "β ≥" in repr(fit)


def test_a_dead_action_needs_the_lapse():
    table = pd.DataFrame({"trial": 1, "goal": 3, "state": [1, 0, 1, 2, 3]})
    paths = cg.read_paths(table, cg.GridWorld(1, 4, "manhattan"))
    assert cg.log_likelihood(paths, 1) == -np.inf
    assert np.isfinite(cg.fit(paths).log_likelihood)
    with pytest.raises(ValueError, match="fit the lapse"):
        cg.fit(paths, lapse=0)


@pytest.mark.parametrize("model", ["decision", "inforl", "linear", "shortest"])
def test_the_model_that_made_the_paths_wins(model):
    paths = cg.simulate(ROOM, [0, 14], 0.5, trials=60, subjects=6, model=model)
    table = cg.compare_models(paths).set_index("model")
    assert table.held_out.idxmax() == model and (table.se_across == "subjects").all()
    others = table.drop(model)
    assert (others.difference < -2 * others.difference_se).all()


def test_held_out_scores_come_from_fits_to_the_other_trials():
    paths = cg.simulate(ROOM, 12, 0.3, trials=4, model="inforl", seed=2)
    table, total = paths.to_frame(), 0
    for trial in range(1, 5):
        beta = cg.fit(cg.read_paths(table[table.trial != trial], ROOM), "inforl", lapse=0.1).beta
        total += cg.log_likelihood(
            cg.read_paths(table[table.trial == trial], ROOM), beta, "inforl", 0.1
        )
    found = cg.compare_models(paths, ["inforl"], lapse=0.1)
    assert found.held_out[0] == pytest.approx(total / paths.steps, abs=0.01)


def test_a_comparison_by_subject_is_summarised_across_them():
    paths = cg.simulate(ROOM, 0, 0.3, trials=20, subjects=4)
    table = paths.to_frame().query("subject < 4 or trial == 1")
    each = cg.compare_models(cg.read_paths(table, ROOM), ["decision", "random"], by="subject")
    assert each.subject.tolist() == [1, 1, 2, 2, 3, 3, 4, 4] and each.held_out[6:].isna().all()
    summary = summarise_comparison(each)
    gaps = each.query("model == 'random'").difference.dropna()
    assert summary.wins.tolist() == [3, 0] and summary.difference_se[1] == pytest.approx(gaps.sem())


@pytest.mark.parametrize("bumps", ["recorded", "hidden"])
def test_predicted_visits_match_those_of_the_model_itself(bumps):
    paths = cg.simulate(ROOM, [12, 0], 0.5, trials=3000, bumps=bumps)
    table = visits(paths, cg.fit(paths))
    assert table.observed.sum() == paths.steps and len(table) == 23
    np.testing.assert_allclose(table.predicted, table.observed, rtol=0.2)


def test_judgements_made_from_a_geometry_find_its_beta():
    world = cg.GridWorld(5, 5)
    start, goal = np.indices((25, 25)).reshape(2, -1)
    distance = cg.solve_all(world, 0.2).free_energy.ravel()
    judged = pd.concat(
        pd.DataFrame({"Start": start, "Goal": goal, "Distance": scale * distance, "Subject": scale})
        for scale in (1, 50)
    )
    table = cg.compare_judgements(judged, world, betas=[0.02, 0.2, 5])
    best = table.loc[table.correlation.idxmax()]
    assert (best.model, best.beta, best.subjects) == ("decision", 0.2, 2)
    assert best.correlation > 0.999 and table.attrs["left_out"] == 50
    with pytest.raises(ValueError, match="row 0: goal is “99”"):
        cg.compare_judgements(judged.assign(Goal=99), world)
