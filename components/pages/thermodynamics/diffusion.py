"""Diffusion to a bound, simulated beside the bounded lottery that it amounts to."""

from __future__ import annotations

from dash.development.base_component import Component

from cogeo_core.thermodynamics import bound_choice

from ...compute.diffusion import simulated
from ...figures.thermodynamics.choices import accuracy_chart, path_chart, time_chart
from ...ui.controls import entry, slider
from ...ui.updates import Children, Plot, Updates
from ...view import View
from ...view.settings import number, whole
from ...wording import amount
from .experiment import Experiment, result

BOUND = number("diffusion_bound", 1, 0.1, 3, label="The bound")
DRIFT = number("diffusion_drift", 0.5, -5, 5, label="The drift")
NOISE = number("diffusion_noise", 1, 0.1, 5, label="The noise")
SEED = whole("diffusion_seed", 0, 0, 2**31 - 1, label="The seed")

_BOUNDS = [step / 10 for step in range(1, 31)]


def controls() -> list[Component]:
    drifts = [step / 10 for step in range(-15, 16)]
    return [
        slider(BOUND, "Bound, θ", _BOUNDS, name="bound", ends=("Hasty", "Careful"), box=True),
        slider(DRIFT, "Drift, μ", drifts, name="drift", ends=("B is better", "A is better")),
        slider(NOISE, "Noise, σ", [step / 4 for step in range(2, 11)], name="noise"),
        entry(SEED, "Seed"),
    ]


def cards() -> list[Component]:
    return [
        result(
            "diffusion-paths",
            "Evidence wanders to a bound",
            "The drift is how much better A is than B. Noise pushes the evidence about, and the "
            "first bound that it touches settles the choice.",
            "dx = μ dt + σ dW",
            terms=("drift-diffusion",),
        ),
        result(
            "diffusion-accuracy",
            "Simulation against formula",
            "The curve is a lottery with an even prior, in which A’s utility leads by μ. Each dot "
            "is a separate simulation, with two standard errors either side.",
            "P(A) = 1 ⁄ (1 + e^{−βμ}),  β = 2θ ⁄ σ^{2}",
            terms=("drift-diffusion", "gibbs-distribution"),
        ),
        result(
            "diffusion-times",
            "A higher β takes longer",
            "A more distant bound is a higher β, and takes longer to reach. Once errors are rare, "
            "the time grows in proportion to β.",
            "E[t] = (θ ⁄ μ) tanh(θμ ⁄ σ^{2})",
            terms=("drift-diffusion",),
        ),
    ]


def run(view: View) -> Updates:
    drift, bound, noise, seed = view[DRIFT], view[BOUND], view[NOISE], view[SEED]
    walks = simulated(drift, bound, noise, seed)
    others = [
        simulated(drift, other, noise, seed + index)
        for index, other in enumerate(_BOUNDS[4::5], 1)
        if other != bound
    ]
    formula = {each: bound_choice(drift, each, noise).probabilities[0] for each in _BOUNDS}
    return [
        Plot("diffusion-paths", path_chart(walks)),
        Children(
            "diffusion-paths-reading",
            f"The first {len(walks.paths)} of {len(walks.times):,} walks. "
            f"This bound and noise amount to β = {amount(walks.choice.beta)}.",
        ),
        Plot("diffusion-accuracy", accuracy_chart(walks, others, formula, BOUND.key)),
        Children(
            "diffusion-accuracy-reading",
            f"{100 * walks.share:.1f} % of the walks chose A. The "
            f"lottery says {100 * walks.choice.probabilities[0]:.1f} %.",
        ),
        Plot("diffusion-times", time_chart(walks)),
        Children(
            "diffusion-times-reading",
            f"A decision took {amount(walks.times.mean())} on average. "
            f"The formula says {amount(walks.mean_time)}.",
        ),
    ]


EXPERIMENT = Experiment(
    "Diffusion to a bound",
    "A common model of quick decisions adds up noisy evidence until it reaches one of two bounds. "
    "Its choices are exactly those of a bounded lottery, with β set by how far off the bounds are. "
    "In our illustration, then, the resource that buys a higher β is time.",
    ["P(A) = 1 ⁄ (1 + e^{−βμ}),  β = 2θ ⁄ σ^{2}"],
    controls,
    cards,
    run,
)
