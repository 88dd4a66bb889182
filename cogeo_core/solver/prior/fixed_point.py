"""The limit of q ← T(q), reached in leaps whose length is controlled by their error."""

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
from .extrapolation import Leap
from .homotopy import trace
from .step_control import Course

RESIDUAL = 2e-8  # the largest |T(q) − q| of a solution
INVASION = 1e-7  # the fastest growth of any action
REMAINING = 1e-6  # the distance still to go, by the model
_FLAT = 1e-11  # a residual this small is rest, even among solutions that form a line
_PATIENCE = 100  # leaps, after which a prior that only creeps along such a line is accepted
_SHORTEST_LEAP = 1e-4
_MOST_LEAPS = 200  # after which the prior is taken to be circling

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
    waiting, deep = np.ones(len(batch), dtype=bool), np.zeros(len(batch), dtype=bool)
    while batch.linear and (waiting & ~deep).any():
        try:
            for found in _follow(
                LinearBellman(batch), np.flatnonzero(waiting & ~deep), starts, check_cancelled
            ):
                waiting[found.response.problems[found.rows]] = False
                yield found
        except UnderflowError as error:
            deep[error.problems] = True
    if waiting.any():
        yield from _follow(
            choose_method(batch, check_cancelled), np.flatnonzero(waiting), starts, check_cancelled
        )


def _follow(
    method: Method, problems: Integers, starts: Floats | None, check_cancelled: Callable[[], None]
) -> Iterator[Settled]:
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
    course = Course(response.prior, response.growth, averaging)
    # A prior that creeps along a line of solutions never arrives, but is a solution now and then.
    passed: dict[int, Floats] = {}
    while course.leaps < _MOST_LEAPS:
        check_cancelled()
        step, response = _try_leap(course, method, problems)
        verdict = course.judge(step, response.growth)
        arrived = (step.whole & (verdict.miss <= REMAINING)) | (course.leaps > _PATIENCE)
        residual, balanced, flat = _balance(response)
        done = balanced & (arrived | flat) & response.exact
        passed.update(zip(problems[balanced].tolist(), response.prior[balanced], strict=True))
        if done.any():
            yield Settled(response, np.flatnonzero(done), residual[done], course.leaps + 2)
            if done.all():
                return
        moved, stale = course.advance(step, response.growth, verdict)
        _refresh(course, method, response, stale & ~done)
        course.correct(step, verdict, moved)
        if done.any():
            course.keep(~done)
            problems = problems[~done]
    for problem in problems[:, None]:
        yield _last_resort(method, problem, passed.get(problem[0]), check_cancelled)


def _last_resort(
    method: Method, problem: Integers, passed: Floats | None, check_cancelled: Callable[[], None]
) -> Settled:
    """The solution that the iteration last `passed` without stopping, or else a traced one."""
    tried = []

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
        residual, balanced, _ = _balance(response := respond(prior))
        found = Settled(response, np.arange(1), residual, _MOST_LEAPS + 1 + len(tried))
        return found if balanced[0] else None

    averaging = method.batch.averaging(problem)[0]
    if found := accept(passed) or accept(trace(evaluate, averaging)):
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


def _refresh(course: Course, method: Method, response: BestResponse, rows: Mask) -> None:
    if rows.any():
        course.model.slope[rows] = method.jacobian(response.take(np.flatnonzero(rows)))


def _try_leap(course: Course, method: Method, problems: Integers) -> tuple[Leap, BestResponse]:
    while True:
        step = course.propose()
        try:
            return step, method.best_response(problems, step.prior, step.length)
        except UnboundedError as error:
            # The leap may have overshot. If the shortest does too, the cost is infinite.
            if course.retreat(step, np.isin(problems, error.problems)) < _SHORTEST_LEAP:
                raise


def _balance(response: BestResponse) -> tuple[Floats, Mask, Mask]:
    """Each problem's residual, whether it solves the equations, and whether it is quite at rest."""
    excess = response.growth - 1
    residual = np.abs(response.prior * excess).max(axis=1)
    if residual.min() > 1e-5:
        none = np.zeros(len(residual), dtype=bool)
        return residual, none, none
    noise = ROUND_OFF * (response.energy + response.steps).max(axis=1)
    balanced = (residual <= RESIDUAL + noise) & (excess.max(axis=1) <= INVASION + noise)
    return residual, balanced, residual <= _FLAT + noise
