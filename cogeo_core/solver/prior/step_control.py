"""Trust-region step control for the iteration of the prior.

A step is accepted if the corrector has converged and stays near the predictor. Most problems are
solved with coarse tolerances. One whose global error grows large is started again with fine ones.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...world import Floats, Integers, Mask
from . import error_estimate
from .correction import correct
from .extrapolation import Prediction, Step, extrapolate
from .linear_iteration import LinearIteration
from .linear_model import LinearModel, distance, metric, on_simplex

_PLAIN_STEPS = 5  # the path bends most at first, and a plain iteration is exact and cheap
_RADIUS = 0.25
_LONGEST = 2.0  # a step's iterations, over all those before it: the slow modes emerge gradually
_CORRECTION, _LAST_PASS = 0.03, 2e-3  # the sizes aimed at; a step with twice either is rejected
_DOUBTFUL = 0.25  # the global error at which a problem starts again
_FINE = 0.5  # the length of a fine step, over that of a coarse one
_DAMPED_AFTER = 40  # steps; nearly all problems are solved by then


@dataclass
class _State:
    """Arrays with one row for each problem."""

    averaging: Floats  # projects on to the priors that keep symmetry
    log_prior: Floats  # the current point of the path
    prior: Floats  # with the next two, the linear model where T was last evaluated
    growth: Floats
    gradient: Floats
    covariance: Floats
    radius: Floats
    iterations: Floats  # of the plain iteration, covered so far
    effort: Floats  # the steps tried, with a fine one counting as `_FINE`
    scale: Floats  # 1, or `_FINE`
    damped: Mask

    @property
    def model(self) -> LinearModel:
        return LinearModel(self.prior, self.growth, self.gradient)

    def take(self, rows: Mask | Integers) -> _State:
        return _State(*(values[rows] for values in vars(self).values()))


class StepControl:
    """Follows q ← T(q) for several problems: `propose` a step, evaluate T at its end, `advance`."""

    def __init__(self, prior: Floats, growth: Floats, averaging: Floats) -> None:
        count, self.steps = len(prior), 0
        # `_start`, to which a restart returns, becomes the state after the plain steps.
        self._state = self._start = _State(
            averaging,
            np.log(prior),
            prior,
            _symmetric(growth, averaging),
            gradient=np.zeros_like(averaging),
            covariance=np.zeros_like(averaging),
            radius=np.full(count, _RADIUS),
            iterations=np.zeros(count),
            effort=np.zeros(count),
            scale=np.ones(count),
            damped=np.zeros(count, dtype=bool),
        )
        self._fraction: Floats | None = None  # of each iteration, in a step with damping

    @property
    def effort(self) -> Floats:
        """[problem]: the number of steps tried, in units of coarse ones."""
        return self._state.effort

    @property
    def scale(self) -> Floats:
        """[problem]: the length of the steps, over that of coarse ones."""
        return self._state.scale

    @property
    def needs_jacobian(self) -> bool:
        """Whether `advance` needs one now, which it does unless the next step is plain."""
        return self.steps + 1 >= _PLAIN_STEPS

    @np.errstate(all="ignore")
    def propose(self, noise: Floats) -> Step:
        """The next step. `noise` [problem] is the round-off in the growth."""
        state = self._state
        self._fraction = None
        if state.damped.any():
            slow, self._fraction = state.take(state.damped), np.ones(len(state.damped))
            self._fraction[state.damped] = slow.model.safe_fraction(slow.averaging, slow.radius / 4)
        model = state.model.damped(self._fraction)
        if self.steps < _PLAIN_STEPS:
            log_prior = state.log_prior + np.log(model.growth)
            prior = on_simplex(np.exp(log_prior), state.averaging)
            length = distance(prior / state.prior - 1, metric(state.prior))
            return Step(prior, log_prior, length, np.ones(len(prior)), np.zeros_like(state.damped))
        linearised = LinearIteration(model, state.log_prior, state.averaging)
        most = _LONGEST * state.iterations
        return extrapolate(linearised, state.radius, most, state.scale, noise)

    def shorten(self, step: Step, rows: Mask) -> float:
        """Quarter these problems' steps, below one iteration if need be. Returns the shortest."""
        state = self._state
        state.radius[rows], state.damped[rows] = step.length[rows] / 4, True
        return float(state.radius[rows].min())

    @np.errstate(all="ignore")
    def remaining(self, step: Step, growth: Floats) -> Floats:
        """[problem]: the distance from a final step's end to the fixed point; else infinity."""
        linearised = step.linearised
        if linearised is None or step.to_rest is None:
            return np.full(len(growth), np.inf)
        residual = step.prior / linearised.prior * (growth - 1) * ~linearised.passive
        if self._fraction is not None:
            residual *= self._fraction[:, None]
        newton = distance(np.vecmat(residual, step.to_rest), linearised.weights)
        return np.where(step.final, newton, np.inf)

    @np.errstate(all="ignore")
    def advance(self, step: Step, growth: Floats, jacobian: Floats, remaining: Floats) -> None:
        """Accept or reject the step, and size the next one.

        `growth` and its `jacobian` d g[a] / d ln q[b] are those at the end of the step.
        """
        state = self._state
        self.steps += 1
        gradient = state.averaging @ jacobian / step.prior[:, None]
        end = LinearModel(step.prior, _symmetric(growth, state.averaging), gradient.mT.copy())
        if step.linearised is None:
            state.log_prior, (state.prior, state.growth, state.gradient) = step.log_prior, end
            state.iterations += 1
            if self.steps == _PLAIN_STEPS:
                self._start = state.take(np.arange(len(growth)))
            return

        state.effort += np.where(state.damped, 1, state.scale)
        # The tolerances tighten for a path that goes on and on, as one that spirals does.
        scale = state.scale * np.minimum(_DAMPED_AFTER / state.effort, 1)
        log_prior, covariance = step.log_prior, state.covariance
        error = remaining / (_CORRECTION * scale)
        if step.to_rest is not None:
            # A final step is not corrected, so its error in the growth stays in the logarithms.
            drift = step.iterations[:, None] * np.log(end.growth / state.model.growth_at(end.prior))
            drift *= step.linearised.passive
            covariance = covariance + drift[:, :, None] ** 2 * state.averaging
        if step.prediction is not None:
            corrected = self._correct(step, step.linearised, step.prediction, end, scale)
            log_prior, covariance, error = _choose(
                step.final, (log_prior, covariance, error), corrected
            )
        accepted = error <= 2
        state.log_prior, state.covariance, state.prior, state.growth, state.gradient = _choose(
            accepted,
            (log_prior, covariance, *end),
            (state.log_prior, state.covariance, *state.model),
        )
        state.iterations += accepted * step.iterations
        factor = np.fmin(np.fmax(error ** np.where(accepted, -0.3, -0.5), 0.25), 4)
        radius = np.where(factor < 1, np.minimum(state.radius, step.length), state.radius)
        state.radius = np.minimum(radius * factor, _RADIUS * state.scale)
        state.damped |= state.effort >= _DAMPED_AFTER
        if step.prediction is not None:
            self._restart_doubtful()

    def _correct(
        self,
        step: Step,
        linearised: LinearIteration,
        prediction: Prediction,
        end: LinearModel,
        scale: Floats,
    ) -> Sequence[Floats]:
        """ln q and its covariance after the step, and the step's error over its tolerance."""
        state, fraction = self._state, self._fraction
        corrected = correct(
            linearised, prediction, state.model.damped(fraction), end.damped(fraction)
        )
        error = np.maximum(
            corrected.size / (_CORRECTION * scale), corrected.last_pass / (_LAST_PASS * scale**2)
        )
        covariance = error_estimate.propagate(state.covariance, linearised, prediction, corrected)
        # One iteration needs no correction, however long it is.
        exact = step.log_prior, state.covariance, np.zeros(len(error))
        return _choose(step.iterations == 1, exact, (corrected.end.log_prior, covariance, error))

    def _restart_doubtful(self) -> None:
        """Send the problems with a large global error back to the start, with fine steps."""
        state = self._state
        doubtful = ~(error_estimate.size(state.covariance, state.log_prior) <= _DOUBTFUL)
        rows = doubtful & (state.scale == 1) & ~state.damped
        if rows.any():
            # A copy, because the state shares arrays with the last response.
            self._state = state = state.take(np.arange(len(rows)))
            for name, values in vars(state).items():
                values[rows] = getattr(self._start, name)[rows]
            state.scale[rows], state.radius[rows] = _FINE, _FINE * _RADIUS

    def keep(self, rows: Mask) -> None:
        """Drop all but these problems."""
        self._state, self._start = self._state.take(rows), self._start.take(rows)


def _choose(rows: Mask, first: Sequence[Floats], second: Sequence[Floats]) -> Sequence[Floats]:
    """For each pair of arrays, the first in these rows and the second in the others."""
    if (count := np.count_nonzero(rows)) in (0, len(rows)):
        return first if count else second
    pairs = zip(first, second, strict=True)
    return [np.where(rows.reshape(-1, *[1] * (a.ndim - 1)), a, b) for a, b in pairs]


def _symmetric(growth: Floats, averaging: Floats) -> Floats:
    """The growth with symmetry imposed, and with a finite logarithm."""
    return np.asarray(np.maximum(np.matvec(averaging, growth), 1e-300))
