"""Settings, limits, progress and failure."""

import threading
from dataclasses import replace

import numpy as np
import pytest

from cogeo_core.solver import Agent, schedule, solve, solve_all, solve_many
from cogeo_core.world import GridWorld

WORLD = GridWorld(3, 3, "manhattan", walls=[4])


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("goal", {"goal": 4}), ("goal", {"goal": -3}), ("goal", {"goal": 1.0}),
        ("beta", {"beta": 0}), ("beta", {"beta": float("nan")}), ("beta", {"beta": "1"}),
        ("measure", {"measure": "entropy"}), ("weighting", {"weighting": "all"}),
        ("weighting", {"measure": "mir", "weighting": "live"}),
        ("discount", {"discount": 0.9}), ("discount", {"measure": "mir", "discount": 2}),
        ("environment_beta", {"environment_beta": float("inf")}),
        ("environment_beta", {"measure": "relevant", "environment_beta": 1}),
        ("prior", {"prior": [1] * 8}), ("prior", {"prior": [0] * 4}), ("prior", {"prior": "NESW"}),
        ("prior", {"prior": [1, -1, 1, 1]}), ("prior", {"prior": [1, np.nan, 1, 1]}),
        ("prior", {"prior": [1] * 4, "measure": "inforl"}),
        ("initial_prior", {"initial_prior": [1, 1]}),
        ("initial_prior", {"initial_prior": [1] * 4, "prior": [1] * 4}),
    ],
)  # fmt: skip
def test_bad_settings_are_named(name, settings):
    with pytest.raises(ValueError, match=f"^{name} must"):
        solve(WORLD, **{"goal": 0, "beta": 1, **settings})


def test_agents_are_canonical():
    assert Agent(1, measure="mir") == Agent(1.0, "pooled", "mir", 0.95)
    agent = Agent(1, prior=np.array([1, 2, 3, 7]))
    assert len({agent, replace(agent), Agent(1, "live", prior=(2, 4, 6, 14))}) == 1


@pytest.mark.parametrize(
    ("world", "settings", "message"),
    [
        (GridWorld(52, 51), {}, "2,601 free cells"),
        (GridWorld(256, 256, walls=range(9, 256 * 256)), {}, "4,096 cells"),
        (WORLD, {"measure": "relevant"}, "distance"),
    ],
)
def test_all_goals_refuses_what_it_cannot_do(world, settings, message):
    with pytest.raises(ValueError, match=message):
        solve_all(world, 1, **settings)


def test_many_solves_keep_their_order_across_pieces():
    world = GridWorld(2, 5, walls=[2, 7])
    goals, betas = [9, 0, 3, 6], [0.1, 1, 10, 100]
    for found, goal, beta in zip(solve_many(world, goals, betas), goals, betas, strict=True):
        assert (found.goal, found.agent.beta) == (goal, beta)
        np.testing.assert_allclose(found.free_energy, solve(world, goal, beta).free_energy)
    assert solve_many(world, [], [1]) == []
    with pytest.raises(ValueError, match="lengths"):
        solve_many(world, goals, betas[:2])


@pytest.mark.parametrize("cores", [1, 2])
def test_progress_rises_to_one_on_the_calling_thread(monkeypatch, cores):
    monkeypatch.setattr(schedule, "available_cores", lambda: cores)
    calls = []
    world = GridWorld(12, 12, walls=[1, 12, 13, 30])
    solve_all(world, 5, progress=lambda done: calls.append((done, threading.get_ident())))
    fractions, threads = zip(*calls, strict=True)
    assert list(fractions) == sorted(fractions) and fractions[-1] == 1
    assert set(threads) == {threading.get_ident()}


@pytest.mark.parametrize("cores", [1, 2])
def test_an_exception_from_progress_stops_the_work(monkeypatch, cores):
    monkeypatch.setattr(schedule, "available_cores", lambda: cores)
    fractions, threads = [], threading.active_count()

    def cancel(done):
        fractions.append(done)
        if len(fractions) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve_all(GridWorld(31, 31), 0.1, progress=cancel)
    assert len(fractions) == 2 and threading.active_count() <= threads
