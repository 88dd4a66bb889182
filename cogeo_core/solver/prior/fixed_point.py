"""The limit of q ← T(q), reached in leaps whose length is controlled by their error."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...world import Floats, Integers, Mask
from ..batch import Batch
from ..policy.best_response import Response
from ..policy.iterative import ROUND_OFF, Iterative
from ..policy.linear import Direct, UnderflowError
from ..policy.one_step import Myopic
from ..policy.risk import Risky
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

Method = Direct | Iterative | Myopic


class Settled(NamedTuple):
    """Some members' solutions: the rows `rows` of `response`."""

    response: Response
    rows: Integers
    residuals: Floats
    iterations: int


def choose_method(batch: Batch, pulse: Callable[[], None]) -> Iterative | Myopic:
    """The method that can solve this batch whatever its free energies are."""
    if batch.agent.measure == "relevant":
        return Myopic(batch, pulse)
    return Risky(batch, pulse) if batch.risk else Iterative(batch, pulse)


def settle(batch: Batch, starts: Floats | None, pulse: Callable[[], None]) -> Iterator[Settled]:
    """Solve every member, from its start or else from the uniform prior, keeping symmetry."""
    waiting, deep = np.ones(len(batch), dtype=bool), np.zeros(len(batch), dtype=bool)
    while batch.linear and (waiting & ~deep).any():
        try:
            for found in _follow(Direct(batch), np.flatnonzero(waiting & ~deep), starts, pulse):
                waiting[found.response.members[found.rows]] = False
                yield found
        except UnderflowError as error:
            deep[error.members] = True
    if waiting.any():
        yield from _follow(choose_method(batch, pulse), np.flatnonzero(waiting), starts, pulse)


def _follow(
    method: Method, members: Integers, starts: Floats | None, pulse: Callable[[], None]
) -> Iterator[Settled]:
    batch, count = method.batch, len(members)
    actions = len(batch.piece.world.actions)
    prior = np.full((count, actions), 1 / actions) if starts is None else starts[members]
    if batch.fixed_prior is not None:
        prior = np.tile(batch.fixed_prior, (count, 1))
    if batch.fixed_prior is not None or batch.piece.size == 1:
        zeros = np.zeros(count)
        yield Settled(method.respond(members, prior, zeros), np.arange(count), zeros, 1)
        return

    averaging = np.tile(np.eye(actions), (count, 1, 1))
    if starts is None:
        averaging = batch.piece.averaging(batch.goals[members])
    response = _first_response(method, members, prior, starts is None, pulse)
    course = Course(response.prior, response.growth, averaging)
    # A prior that creeps along a line of solutions never arrives, but is a solution now and then.
    passed: dict[int, Floats] = {}
    while course.leaps < _MOST_LEAPS:
        pulse()
        step, response = _try_leap(course, method, members)
        verdict = course.judge(step, response.growth)
        arrived = (step.whole & (verdict.miss <= REMAINING)) | (course.leaps > _PATIENCE)
        residual, balanced, flat = _balance(response)
        done = balanced & (arrived | flat) & response.exact
        passed.update(zip(members[balanced].tolist(), response.prior[balanced], strict=True))
        if done.any():
            yield Settled(response, np.flatnonzero(done), residual[done], course.leaps + 2)
            if done.all():
                return
        moved, stale = course.advance(step, response.growth, verdict)
        _refresh(course, method, response, stale & ~done)
        course.correct(step, verdict, moved)
        if done.any():
            course.keep(~done)
            members = members[~done]
    for member in members[:, None]:
        yield _last_resort(method, member, passed.get(member[0]), pulse)


def _last_resort(
    method: Method, member: Integers, passed: Floats | None, pulse: Callable[[], None]
) -> Settled:
    """The solution that the iteration last `passed` without stopping, or else a traced one."""
    tried = []

    def respond(prior: Floats) -> Response:
        pulse()
        tried.append(prior)
        return method.respond(member, prior[None], np.zeros(1))

    def evaluate(prior: Floats) -> tuple[Floats, Floats]:
        response = respond(prior)
        return response.growth[0], method.slopes(response)[0]

    def accept(prior: Floats | None) -> Settled | None:
        if prior is None:
            return None
        residual, balanced, _ = _balance(response := respond(prior))
        found = Settled(response, np.arange(1), residual, _MOST_LEAPS + 1 + len(tried))
        return found if balanced[0] else None

    averaging = method.batch.piece.averaging(method.batch.goals[member])[0]
    if found := accept(passed) or accept(trace(evaluate, averaging)):
        return found
    goal, beta = method.batch.goals[member[0]], method.batch.betas[member[0]]
    raise ConvergenceError(f"the prior for goal {goal} at beta {beta:g} did not settle")


def _first_response(
    method: Method, members: Integers, prior: Floats, may_restart: bool, pulse: Callable[[], None]
) -> Response:
    """A pessimist whose cost is infinite under the uniform prior starts from a neutral agent's."""
    batch, uniform = method.batch, np.ones(len(members), dtype=bool)
    while True:
        try:
            return method.respond(members, prior, np.ones(len(members)))
        except UnboundedError as error:
            rows = np.flatnonzero(np.isin(members, error.members))
            if not may_restart or batch.risk >= 0 or not uniform[rows].all():
                raise
        uniform[rows], agent = False, replace(batch.agent, environment_beta=0.0)
        neutral = Batch(batch.piece, agent, batch.goals[members[rows]], batch.betas[members[rows]])
        for found in settle(neutral, None, pulse):
            prior[rows[found.response.members[found.rows]]] = found.response.prior[found.rows]


def _refresh(course: Course, method: Method, response: Response, rows: Mask) -> None:
    if rows.any():
        course.model.slope[rows] = method.slopes(response.take(np.flatnonzero(rows)))


def _try_leap(course: Course, method: Method, members: Integers) -> tuple[Leap, Response]:
    while True:
        step = course.propose()
        try:
            return step, method.respond(members, step.prior, step.length)
        except UnboundedError as error:
            # The leap may have overshot. If the shortest does too, the cost is infinite.
            if course.retreat(step, np.isin(members, error.members)) < _SHORTEST_LEAP:
                raise


def _balance(response: Response) -> tuple[Floats, Mask, Mask]:
    """Each member's residual, whether it solves the equations, and whether it is quite at rest."""
    excess = response.growth - 1
    residual = np.abs(response.prior * excess).max(axis=1)
    if residual.min() > 1e-5:
        none = np.zeros(len(residual), dtype=bool)
        return residual, none, none
    noise = ROUND_OFF * (response.energy + response.steps).max(axis=1)
    balanced = (residual <= RESIDUAL + noise) & (excess.max(axis=1) <= INVASION + noise)
    return residual, balanced, residual <= _FLAT + noise
