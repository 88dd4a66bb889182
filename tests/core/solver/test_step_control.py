"""The iteration of the prior, on small maps T whose limits are known."""

from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest

from cogeo_core.solver import ConvergenceError
from cogeo_core.solver.prior.fixed_point import find_limits

pytestmark = pytest.mark.filterwarnings("error")


@dataclass
class Response:
    prior: np.ndarray
    growth: np.ndarray
    energy = steps = np.ones((1, 1))
    exact = True

    def take(self, rows):
        return Response(self.prior[rows], self.growth[rows])


class Replicator:
    """T(q) ∝ q exp(rate · fitness(q)), in place of a world's best response."""

    def __init__(self, fitness, actions, rate):
        self.fitness, self.rate, self.actions = fitness, rate, actions
        self.batch = SimpleNamespace(
            action_count=actions,
            fixed_prior=None,
            component=SimpleNamespace(size=2),
            averaging=lambda problems: np.eye(actions)[None],
            describe=lambda problem: "the small map",
        )

    def growth(self, prior):
        odds = np.exp(self.rate * self.fitness(prior))
        return odds / (odds * prior).sum(axis=-1, keepdims=True)

    def best_response(self, problems, prior, moved):
        return Response(prior, self.growth(prior))

    def jacobian(self, response):
        """By a complex step, which is exact."""
        stepped = response.prior[:, None] * (1 + 1e-20j * np.eye(self.actions))
        return self.growth(stepped).imag.swapaxes(1, 2) / 1e-20

    def limit(self, start):
        """The solver's limit, and its number of evaluations."""
        (found,) = find_limits(self, np.arange(1), np.array([start]) / np.sum(start), lambda: None)
        return found.response.prior[0], found.iterations

    def iterate(self, start, count):
        prior = np.array(start) / np.sum(start, axis=-1, keepdims=True)
        for _ in range(count):
            prior = prior * self.growth(prior)
        return prior


def game(payoffs, rate):
    return Replicator(lambda prior: prior @ np.transpose(payoffs), len(payoffs), rate)


@pytest.mark.parametrize("rate", [0.5, 1e-2, 1e-5])
@pytest.mark.parametrize("actions", [2, 5, 64])
def test_a_mixed_limit_takes_few_evaluations_however_slow_the_iteration(actions, rate):
    crowding = np.linspace(1, 3, actions)
    prior, evaluations = game(-np.diag(crowding), rate).limit(np.ones(actions))
    np.testing.assert_allclose(prior, 1 / crowding / (1 / crowding).sum(), atol=1e-6)
    assert evaluations < 25


@pytest.mark.parametrize("rate", [0.1, 1e-4])
@pytest.mark.parametrize("lead", [1e-2, 1e-5, -1e-5, -1e-2])
def test_a_saddle_is_left_on_the_side_where_the_path_starts(lead, rate):
    # The first two actions coordinate, so the saddle's stable manifold is q[0] = 2 q[1].
    payoffs = [[1, 0, 1], [0, 2, 1], [0, 0, 0]]
    prior, _ = game(payoffs, rate).limit([0.2 + lead, 0.1, 0.7])
    np.testing.assert_allclose(prior, [lead > 0, lead < 0, 0], atol=1e-6)


def test_only_a_path_near_a_stable_manifold_is_followed_twice():
    curved = game([[1, 0, 2], [0, 2, 1], [0, 0, 0]], 0.1)

    def start(share):
        return np.stack([share, 0.3 - share, np.full_like(share, 0.7)], axis=-1)

    low, high = 0.0, 0.3
    for _ in range(4):
        shares = np.linspace(low, high, 65)[1:-1]
        ends = curved.iterate(start(shares), 600)
        low = shares[ends[:, 0] < 0.5].max(initial=low)
        high = shares[ends[:, 0] >= 0.5].min(initial=high)
    for lead in (-0.05, -3e-5, 3e-5, 0.05):
        prior, evaluations = curved.limit(start(np.float64(low + lead)))
        np.testing.assert_allclose(prior, [lead > 0, lead < 0, 0], atol=1e-6)
        assert evaluations < 25
    assert curved.limit(start(np.float64(low)))[1] > 35


@pytest.mark.parametrize(("advantage", "share"), [(2e-4, 2e-4), (-2e-4, 0)])
def test_a_rare_action_returns_only_if_it_grows(advantage, share):
    # The second action falls far below 1e-30 while the third is common, and then has the advantage.
    payoffs = [[0, 0, 0], [advantage, advantage - 1, -5], [-0.05, -0.05, -0.05]]
    prior, _ = game(payoffs, 0.1).limit([1, 1, 8])
    np.testing.assert_allclose(prior, [1 - share, share, 0], atol=1e-6)


@pytest.mark.parametrize(("harm", "winner"), [(7.7, 2), (8.3, 1)])
def test_a_race_between_rare_actions_is_won_as_in_the_plain_iteration(harm, winner):
    # While the last action lasts, it pushes two others below 1e-30. The second of them then grows
    # twice as fast from about twice the depth, and whichever returns first keeps the other out.
    payoffs = [[0, 0, 0, 0], [0.2, 1, -1, -4], [0.4, -1, 1, -harm], [-0.1, -0.1, -0.1, -0.1]]
    race, start = game(payoffs, 0.1), [0.1, 0.01, 0.01, 0.88]
    assert race.iterate(start, 500)[1:3].max() < 1e-30
    assert race.iterate(start, 10_000)[winner] == pytest.approx(1)
    assert race.limit(start)[0][winner] == pytest.approx(1)


def test_tied_actions_keep_their_ratio():
    prior, _ = game([[-1, -1, 0], [-1, -1, 0], [0, 0, -1]], 0.01).limit([0.3, 0.1, 0.6])
    np.testing.assert_allclose(prior, [0.375, 0.125, 0.5], atol=1e-6)


def test_an_iteration_that_overshoots_for_ever_is_damped():
    crowded = game(-np.diag([1, 2]), 4)
    assert abs(crowded.iterate([1, 1], 1000)[0] - 2 / 3) > 0.1
    np.testing.assert_allclose(crowded.limit([1, 1])[0], [2 / 3, 1 / 3], atol=1e-6)


def test_an_iteration_that_cycles_gives_the_fixed_point_inside_the_cycle():
    def fitness(prior):
        # Rock, paper, scissors, repelled from the centre and from the edges.
        beats = np.roll(prior, 1, axis=-1) - np.roll(prior, -1, axis=-1)
        return beats + 0.5 * prior - 0.1 * np.log(prior)

    cycle = Replicator(fitness, 3, 0.1)
    assert np.ptp(cycle.iterate([3, 2, 1], 3000)) > 0.2
    np.testing.assert_allclose(cycle.limit([3, 2, 1])[0], 1 / 3, atol=1e-6)


def test_a_map_with_no_fixed_point_raises():
    def fitness(prior):
        return np.where(prior.real > [0.6, 0.4], -1.0, 1.0)

    with pytest.raises(ConvergenceError, match="the small map"):
        Replicator(fitness, 2, 0.1).limit([1, 1])
