import dataclasses

import numpy as np
import pytest

from cogeo_core.passage import exact_passage
from cogeo_core.solver import solve
from cogeo_core.walks import sample_walks
from cogeo_core.world import GridWorld
from tests.reference import oracle

JOURNEYS = [
    (GridWorld(7, 7), 100, [6]),
    (GridWorld(7, 7), 0.07, [6, 12, 18]),
    (GridWorld(4, 6, "manhattan", walls=(8, 9, 14), slip=0.2, bump_cost=3), 0.5, [23, 0, 15]),
    (GridWorld(6, 4, wrap=True, slip=0.05), 0.3, [14]),
    (GridWorld(3, 7, walls=(4, 11, 18)), 1, [0, 17, 17, 1]),
]


@pytest.mark.parametrize(("world", "beta", "goals"), JOURNEYS)
def test_samples_agree_with_the_absorbing_chain(world, beta, goals):
    chain, count = [solve(world, goal, beta) for goal in goals], 10_000
    walks, exact = sample_walks(chain, 0, count=count, max_steps=2000), exact_passage(chain, 0)
    assert not walks.cut_off.any()
    error = 4 * walks.lengths.std() / np.sqrt(count)
    assert walks.lengths.mean() == pytest.approx(exact.length, abs=error + 1e-9)
    per_leg = [(walks.legs == leg).sum() / count for leg in range(len(goals))]
    assert per_leg == pytest.approx(exact.leg_lengths, rel=0.05)
    shares = exact.visit_shares[world.states]
    allowed = 4.5 * np.sqrt(shares * (1 - shares) / count) + 1 / count
    assert (np.abs(walks.visit_shares[world.states] - shares) < allowed).all()
    assert np.isnan([exact.visit_shares[~world.free], walks.visit_shares[~world.free]]).all()


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(("rows", "cols"), [(5, 4), (3, 7), (1, 9)])
def test_exact_shares_equal_the_dense_inverse(rows, cols, wrap):
    solution = solve(GridWorld(rows, cols, wrap=wrap, slip=0.1), 0, 0.2)
    moves = oracle.dynamics(rows, cols, "moore", wrap=wrap, slip=0.1).transition
    chain = np.einsum("sa,sat->st", solution.policy, moves)[1:, 1:]
    visits = np.linalg.inv(np.eye(len(chain)) - chain)
    exact = exact_passage(solution, 6)
    np.testing.assert_allclose(exact.visit_shares, [1, *visits[5] / visits.diagonal()], atol=1e-9)
    assert exact.length == pytest.approx(-solution.value[6])


def test_walks_are_legal_seeded_and_change_leg_at_the_subgoal():
    world = GridWorld(5, 5, walls=(12,), slip=0.1)
    chain = [solve(world, goal, 0.3) for goal in (4, 21)]
    walks = sample_walks(chain, 0, count=30, seed=5)
    for states, legs, length in zip(walks.states, walks.legs, walks.lengths, strict=True):
        assert (world.move_successors[states[:length]] == states[1 : length + 1, None]).any(1).all()
        first = states.tolist().index(4)
        assert legs.tolist() == [0] * first + [1] * (length - first) + [-1] * (len(legs) - length)
        assert (states[length:] == 21).all()
    np.testing.assert_array_equal(walks.states, sample_walks(chain, 0, count=30, seed=5).states)
    assert not np.array_equal(walks.states, sample_walks(chain, 0, count=30, seed=6).states)


def test_a_walk_is_cut_off_only_if_it_has_not_arrived():
    corridor = solve(GridWorld(1, 6, "manhattan"), 5, 100)
    assert sample_walks(corridor, 0, max_steps=4).cut_off.all()
    assert not sample_walks(corridor, 0, max_steps=5).cut_off.any()
    at_goal = sample_walks(corridor, 5, count=3)
    assert at_goal.states.tolist() == [[5]] * 3 and not at_goal.lengths.any()
    assert exact_passage(corridor, 5).length == 0


def test_a_policy_that_may_never_arrive_has_infinite_length():
    solution = solve(GridWorld(1, 4, "manhattan"), 3, 1)
    north, east, south, west = np.eye(4)
    trapped = dataclasses.replace(
        solution, policy=np.array([north, (east + west) / 2, east, south])
    )
    exact = exact_passage(trapped, 1)
    assert exact.length == np.inf
    np.testing.assert_allclose(exact.visit_shares, [0.5, 1, 0.5, 0.5])


def test_bad_journeys_are_refused():
    split, other = solve(GridWorld(1, 4, walls=(1,)), 3, 1), solve(GridWorld(1, 4), 3, 1)
    for solutions, start, message in [
        (split, 0, "in reach"),
        (split, 1, "wall"),
        ([split, other], 2, "same world"),
        ([], 0, "solutions"),
    ]:
        for function in (sample_walks, exact_passage):
            with pytest.raises(ValueError, match=message):
                function(solutions, start)
    with pytest.raises(ValueError, match="max_steps for 1,000,000 walks"):
        sample_walks(other, 0, count=10**6)
