"""The main loop of the iteration of the prior, and its stopping rule."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ...world import Floats, Integers, Mask
from ..batch import Batch
from ..policy.best_response import BestResponse
from ..policy.iterative import ROUND_OFF, PolicyIteration
from ..policy.linear import LinearBellman, UnderflowError
from ..policy.one_step import OneStep
from ..policy.risk import RiskSensitive
from ..results import ConvergenceError, UnboundedError
from .extrapolation import Step
from .homotopy import solve_by_homotopy
from .linear_iteration import INVASION
from .step_control import StepControl

RESIDUAL = 2e-8  # the largest |T(q) − q| of a solution
REMAINING = 1e-6  # the distance still to go, by the Jacobian
_FLAT = 1e-11  # a residual this small counts as rest, even among solutions that form a line
_PATIENCE = 100  # steps, after which a prior that only drifts along such a line is accepted
_SHORTEST_STEP = 1e-4
_MOST_STEPS = 200  # after which the prior is taken to be cycling
_MOST_ENTRIES = 100_000  # of the Jacobians iterated at once, each of which has 76 powers and sums

Method = LinearBellman | PolicyIteration | OneStep


class Settled(NamedTuple):
    """Some problems' solutions: the rows `rows` of `response`."""

    response: BestResponse
    rows: Integers
    residuals: Floats
    iterations: int


def choose_method(batch: Batch, check_cancelled: Callable[[], None]) -> PolicyIteration | OneStep:
    """The method that can solve this batch whatever its free energies are."""
    if batch.agent.measure == "relevant":
        return OneStep(batch, check_cancelled)
    return (
        RiskSensitive(batch, check_cancelled)
        if batch.risk
        else PolicyIteration(batch, check_cancelled)
    )


def settle(
    batch: Batch, starts: Floats | None, check_cancelled: Callable[[], None]
) -> Iterator[Settled]:
    """Solve every problem, from its start or else from the uniform prior, keeping symmetry."""
    waiting, underflowed = np.ones(len(batch), dtype=bool), np.zeros(len(batch), dtype=bool)
    while waiting.any():
        linear = batch.linear and (waiting & ~underflowed).any()
        method = LinearBellman(batch) if linear else choose_method(batch, check_cancelled)
        problems = np.flatnonzero(waiting & ~underflowed if linear else waiting)
        problems = problems[: _MOST_ENTRIES // batch.action_count**2]
        try:
            for found in find_limits(method, problems, starts, check_cancelled):
                waiting[found.response.problems[found.rows]] = False
                yield found
        except UnderflowError as error:
            underflowed[error.problems] = True


def find_limits(
    method: Method, problems: Integers, starts: Floats | None, check_cancelled: Callable[[], None]
) -> Iterator[Settled]:
    """`settle` for some problems of a batch, with one method of evaluating T."""
    batch, count = method.batch, len(problems)
    actions = batch.action_count
    prior = np.full((count, actions), 1 / actions) if starts is None else starts[problems]
    if batch.fixed_prior is not None:
        prior = np.tile(batch.fixed_prior, (count, 1))
    if batch.fixed_prior is not None or batch.component.size == 1:
        zeros = np.zeros(count)
        yield Settled(method.best_response(problems, prior, zeros), np.arange(count), zeros, 1)
        return

    averaging = np.tile(np.eye(actions), (count, 1, 1))
    if starts is None:
        averaging = batch.averaging(problems)
    response = _first_response(method, problems, prior, starts is None, check_cancelled)
    control = StepControl(response.prior, response.growth, averaging)
    noise = _round_off(response)
    # A prior that drifts along a line of near-solutions never arrives, but may pass the tests.
    passed: dict[int, Floats] = {}
    while True:
        check_cancelled()
        del response  # so that the next one reuses its memory: fresh pages are slow to touch
        step, response = _evaluate_step(control, method, problems, noise)
        remaining, noise = control.remaining(step, response.growth), _round_off(response)
        residual, balanced = _balance(response, noise)
        done = cycling = control.effort >= _MOST_STEPS
        if balanced.any():
            passed.update(zip(problems[balanced].tolist(), response.prior[balanced], strict=True))
            flat = (residual <= _FLAT + noise) | (control.effort > _PATIENCE)
            solved = balanced & ((remaining <= REMAINING) | flat) & response.exact & ~cycling
            if solved.any():
                yield Settled(response, np.flatnonzero(solved), residual[solved], control.steps + 2)
            done = cycling | solved
        for problem in problems[cycling].tolist():
            yield _last_resort(method, problem, passed.get(problem), control.steps, check_cancelled)
        if done.all():
            return
        jacobian, rows = np.zeros((len(problems), actions, actions)), np.flatnonzero(~done)
        if control.needs_jacobian:
            jacobian[rows] = method.jacobian(response.take(rows))
        control.advance(step, response.growth, jacobian, remaining)
        del step
        if done.any():
            control.keep(~done)
            problems, noise = problems[~done], noise[~done]


def _last_resort(
    method: Method,
    number: int,
    passed: Floats | None,
    steps: int,
    check_cancelled: Callable[[], None],
) -> Settled:
    """The solution that the iteration last `passed` without stopping, or else the homotopy's."""
    problem, tried = np.array([number]), []

    def respond(prior: Floats) -> BestResponse:
        check_cancelled()
        tried.append(prior)
        return method.best_response(problem, prior[None], np.zeros(1))

    def evaluate(prior: Floats) -> tuple[Floats, Floats]:
        response = respond(prior)
        return response.growth[0], method.jacobian(response)[0]

    def accept(prior: Floats | None) -> Settled | None:
        if prior is None:
            return None
        response = respond(prior)
        residual, balanced = _balance(response, _round_off(response))
        found = Settled(response, np.arange(1), residual, steps + 2 + len(tried))
        return found if balanced[0] else None

    averaging = method.batch.averaging(problem)[0]
    if found := accept(passed) or accept(solve_by_homotopy(evaluate, averaging)):
        return found
    raise ConvergenceError(f"the prior for {method.batch.describe(problem[0])} did not settle")


def _first_response(
    method: Method,
    problems: Integers,
    prior: Floats,
    may_restart: bool,
    check_cancelled: Callable[[], None],
) -> BestResponse:
    """A pessimist whose cost is infinite under the uniform prior starts from a neutral agent's."""
    batch, uniform = method.batch, np.ones(len(problems), dtype=bool)
    while True:
        try:
            return method.best_response(problems, prior, np.ones(len(problems)))
        except UnboundedError as error:
            rows = np.flatnonzero(np.isin(problems, error.problems))
            if not may_restart or batch.risk >= 0 or not uniform[rows].all():
                raise
        uniform[rows] = False
        for found in settle(batch.risk_neutral(problems[rows]), None, check_cancelled):
            prior[rows[found.response.problems[found.rows]]] = found.response.prior[found.rows]


def _evaluate_step(
    control: StepControl, method: Method, problems: Integers, noise: Floats
) -> tuple[Step, BestResponse]:
    while True:
        step = control.propose(noise)
        try:
            return step, method.best_response(problems, step.prior, step.length * control.scale)
        except UnboundedError as error:
            # The step may have overshot. If the shortest does too, the cost is infinite.
            if control.shorten(step, np.isin(problems, error.problems)) < _SHORTEST_STEP:
                raise


def _round_off(response: BestResponse) -> Floats:
    """[problem]: the round-off in the growth."""
    return np.asarray(ROUND_OFF * (response.energy + response.steps).max(axis=1))


def _balance(response: BestResponse, noise: Floats) -> tuple[Floats, Mask]:
    """Each problem's residual, and whether it solves the equations."""
    excess = response.growth - 1
    residual = np.abs(response.prior * excess).max(axis=1)
    return residual, (residual <= RESIDUAL + noise) & (excess.max(axis=1) <= INVASION + noise)
