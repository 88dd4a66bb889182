"""Lotteries, satisficing and people, each against a calculation that shares no code with it."""

import itertools
import math
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from scipy.integrate import quad

from cogeo_core import thermodynamics as td

pytestmark = pytest.mark.filterwarnings("error")
INF = math.inf
PRIOR, UTILITY = [0, 2, 5, 1, 0], [99, -1, 0.5, 3, -99]
MEAN = 3.5 / 8
VARIANCE = (2 + 1.25 + 9) / 8 - MEAN**2


def test_the_import_is_light():
    heavy = "{'dash', 'plotly', 'scipy.stats', 'scipy.optimize', 'sklearn'}"
    code = f"import sys; from cogeo_core import thermodynamics; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_work_is_the_integral_of_the_pressure():
    found = td.compression(0.125, 300)
    assert found.bits == pytest.approx(3)
    assert found.work / 1.380649e-23 == pytest.approx(quad(lambda v: 300 / v, 0.125, 1)[0])


@pytest.mark.parametrize(
    ("beta", "value", "chosen"),
    [
        (0, MEAN, [2 / 8, 5 / 8, 1 / 8]),
        (1e-14, MEAN + 1e-14 * VARIANCE / 2, [2 / 8, 5 / 8, 1 / 8]),
        (-1e-14, MEAN - 1e-14 * VARIANCE / 2, [2 / 8, 5 / 8, 1 / 8]),
        (1e7, 3 + math.log(1 / 8) / 1e7, [0, 0, 1]),
        (-1e7, -1 - math.log(2 / 8) / 1e7, [1, 0, 0]),
        (INF, 3, [0, 0, 1]),
        (-INF, -1, [1, 0, 0]),
    ],
)
def test_the_limits_ignore_outcomes_of_prior_zero(beta, value, chosen):
    choice = td.lottery(prior=PRIOR, utility=UTILITY, beta=beta)
    assert choice.certainty_equivalent == pytest.approx(value, rel=0, abs=1e-15)
    assert choice.probabilities == pytest.approx([0, *chosen, 0], rel=1e-13, abs=0)
    assert choice.expected_utility - choice.information_cost == pytest.approx(value, abs=1e-14)
    assert choice.trial(choice.probabilities).score == pytest.approx(value, abs=1e-14)


def test_tied_outcomes_share_by_their_priors():
    assert td.lottery([1, 3, 4], [2, 2, 0], INF).probabilities.tolist() == [0.25, 0.75, 0]


def test_huge_and_tiny_weights_are_scaled():
    for weight in (1e308, 5e-324):
        assert td.lottery([weight] * 2, [0, 1], 0).prior.tolist() == [0.5, 0.5]


@pytest.mark.parametrize("beta", [-3, -0.2, 0.2, 3])
def test_no_distribution_does_better(beta):
    random = np.random.default_rng(1)
    prior, utility = random.dirichlet(np.ones(4)), random.normal(size=4)
    choice = td.lottery(prior, utility, beta)
    assert choice.certainty_equivalent == pytest.approx(
        np.log(prior @ np.exp(beta * utility)) / beta
    )
    before, after = choice.potentials
    assert np.exp(-beta * before) == pytest.approx(prior)
    assert np.exp(-beta * (after + choice.certainty_equivalent)) == pytest.approx(
        choice.probabilities
    )
    for tried in random.dirichlet(np.ones(4), 100):
        score = choice.trial(tried).score
        assert score == pytest.approx(tried @ (utility - np.log(tried / prior) / beta))
        assert beta * score < beta * choice.certainty_equivalent


def test_a_trial_can_be_infinitely_dear():
    assert td.lottery([1, 0], [0, 1], INF).trial([1, 1]).score == -INF
    assert td.lottery([1, 1], [0, 1], 0).trial([1, 2]).score == -INF
    assert td.lottery([1, 2], [0, 3], 0).trial([0.1, 0.2]).score == pytest.approx(2)


def test_the_curve_rises_through_each_lottery():
    betas = [-INF, -5, -1e-9, 0, 0.3, 1e7, INF]
    curve = td.lottery_curve(PRIOR, UTILITY, betas)
    assert (np.diff(curve.certainty_equivalent) > 0).all()
    for name in ("certainty_equivalent", "expected_utility", "information"):
        each = [getattr(td.lottery(PRIOR, UTILITY, beta), name) for beta in betas]
        assert getattr(curve, name) == pytest.approx(each)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        *(
            ("prior", lambda prior=prior: td.lottery(prior, [0, 1], 1))
            for prior in (
                [-1, 2],
                [0, 0],
                ["a", 1],
                ["1", "1"],
                [np.nan, 1],
                [INF, 1],
                [],
                [[1, 1]],
            )
        ),
        ("utility", lambda: td.lottery([1, 1], [0], 1)),
        ("utility", lambda: td.lottery([1, 1], [0, INF], 1)),
        ("beta", lambda: td.lottery([1, 1], [0, 1], np.nan)),
        ("weights", lambda: td.lottery([1, 1], [0, 1], 1).trial([1])),
        ("betas × outcomes", lambda: td.lottery_curve(*np.ones((3, 4000)))),
        ("fraction", lambda: td.compression(0)),
        ("draws", lambda: td.best_of([1], [1], 0)),
        ("most", lambda: td.satisficing([1], [1], 0.1, 10**9)),
        ("mix", lambda: td.ellsberg(1, mix="some")),
        ("prize", lambda: td.allais(0, 0, 1)),
        ("noise", lambda: td.diffusion(1, 1, 0)),
        ("walks", lambda: td.diffusion(1, 1, walks=10**9)),
    ],
)
def test_bad_input_is_named(name, call):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        call()


def test_the_best_draw_against_every_sequence():
    prior, utility = [0.1, 0.4, 0, 0.2, 0.3], [2, 7, 9, -1, 2]
    expected = np.zeros(5)
    for drawn in itertools.product(range(5), repeat=4):
        expected[max(drawn, key=utility.__getitem__)] += math.prod(prior[i] for i in drawn)
    assert td.best_of(prior, utility, 4) == pytest.approx(expected)


def test_figure_4_has_its_best_at_33_in_exact_arithmetic():
    weights = [Fraction(5**v, math.factorial(v)) for v in range(1, 11)]
    below = [sum(weights[:v]) / sum(weights) for v in range(10)]
    net = [sum(1 - f ** (m + 1) for f in below) - Fraction(m, 50) for m in range(61)]
    found = td.satisficing(*td.truncated_poisson(5, 10), cost=0.02, most=60)
    assert found.net == pytest.approx(list(map(float, net)), rel=1e-13)
    assert found.best == net.index(max(net)) == 33
    assert (np.diff(found.expected) > 0).all() and (np.diff(found.expected, 2) < 0).all()


@pytest.mark.parametrize("ranked", [False, True])
def test_theorem_4(ranked):
    prior, values = td.truncated_poisson()
    utility = td.log_rank(prior, values) if ranked else values
    assert not ranked or utility == pytest.approx(np.log(prior.cumsum()))
    found = td.gibbs_gap(prior, utility, 1000)
    gibbs = prior * np.exp(9 * utility) / (prior @ np.exp(9 * utility))
    best = np.diff(prior.cumsum() ** 9, prepend=0)
    assert found.gap[8] == pytest.approx(np.abs(gibbs - best).max())
    assert (found.gap <= found.bound + 1e-12).all()
    assert found.bound[-1] < 1e-6


@pytest.mark.parametrize("beta", [-4, 2])
def test_ellsberg_against_closed_forms(beta):
    worth = {
        "any": math.log(math.expm1(beta * 101 / 100) / math.expm1(beta / 100) / 101) / beta,
        "coin": 100 * math.log((1 + math.exp(beta / 100)) / 2) / beta,
        "pure": math.log((1 + math.exp(beta)) / 2) / beta,
    }
    for mix, value in worth.items():
        urns = td.ellsberg(beta, 100, mix)
        for bet in (urns.red, urns.black):
            assert bet.certainty_equivalent == pytest.approx(value)
            assert beta * (bet.certainty_equivalent - urns.known) > 0


@pytest.mark.parametrize("prize", [1.2, 5, 100])
def test_only_two_temperatures_reverse_allais(prize):
    turn = td.allais(0, 0, prize).threshold
    assert 0.01 + 0.1 * math.exp(turn * prize) == pytest.approx(0.11 * math.exp(turn))
    for beta in (-INF, -1e7, -20, turn - 0.01, turn + 0.01, 0, 3, INF):
        assert not td.allais(beta, beta, prize).reversal
    found = td.allais(turn - 0.01, turn + 0.01, prize)
    assert found.reversal and found.leanings == (-1, 1)


@pytest.mark.parametrize("settings", [(0.5, 1, 1), (0, 2, 0.5), (-1, 0.4, 1.5), (5, 3, 0.1)])
def test_walks_agree_with_the_lottery(settings):
    run = td.diffusion(*settings, walks=40_000)
    assert abs(run.share - run.choice.probabilities[0]) <= 4 * run.standard_error
    assert run.times.mean() == pytest.approx(run.mean_time, rel=0.015)
    for path, upper in zip(run.paths, run.upper, strict=False):
        *inside, last = path[np.isfinite(path)]
        assert inside[0] == 0 and np.abs(inside).max() < run.bound
        assert last == (run.bound if upper else -run.bound)


def test_a_seed_fixes_the_walks():
    times = [td.diffusion(1, 1, walks=5, seed=seed).times.tolist() for seed in (3, 3, 4)]
    assert times[0] == times[1] != times[2]
