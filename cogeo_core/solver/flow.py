"""The limit of q ← T(q), reached in leaps whose length is controlled by their error."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..world import Floats, Integers
from .batch import Batch
from .direct import Direct, UnderflowError
from .iterative import ROUND_OFF, Iterative
from .leap import distance, leap
from .myopic import Myopic
from .response import Response
from .results import ConvergenceError, UnboundedError
from .risk import Risky

RESIDUAL = 1e-9  # the largest |T(q) − q| of a solution
INVASION = 1e-7  # the fastest growth of any action
REMAINING = 1e-6  # the distance still to go, by the model
_LEAP_ERROR = 0.001
_FIRST_RADIUS, _LARGEST_RADIUS = 0.05, 0.1
_UNDAMPED_LEAPS = 15
_SHORTEST = 1e-4
_MOST_LEAPS = 1000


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
    method: Direct | Iterative | Myopic,
    members: Integers,
    starts: Floats | None,
    pulse: Callable[[], None],
) -> Iterator[Settled]:
    batch, count = method.batch, len(members)
    actions = len(batch.piece.world.actions)
    if starts is None:
        prior = np.full((count, actions), 1 / actions)
        averaging = batch.piece.group.averaging(batch.goals[members])
    else:
        prior, averaging = starts[members], np.tile(np.eye(actions), (count, 1, 1))
    slack = np.zeros(count)
    if batch.fixed_prior is not None or batch.piece.size == 1:
        prior = prior if batch.fixed_prior is None else np.tile(batch.fixed_prior, (count, 1))
        yield Settled(method.respond(members, prior, slack), np.arange(count), slack, 1)
        return

    response = method.respond(members, prior, slack)
    growth, slope = response.growth, method.slopes(response)
    radius, damped = np.full(count, _FIRST_RADIUS), np.zeros(count, dtype=bool)
    for iteration in range(2, _MOST_LEAPS):
        pulse()
        damped |= iteration > _UNDAMPED_LEAPS
        while True:
            step = leap(prior, growth, slope, averaging, radius, damped)
            try:
                response = method.respond(members, step.prior, np.zeros(len(members)))
                break
            except UnboundedError as error:
                # The leap may have overshot. If the shortest does too, the cost is infinite.
                over = np.isin(members, error.members)
                radius[over], damped[over] = step.length[over] / 4, True
                if radius[over].min() < _SHORTEST:
                    raise
        drift = step.prior * (response.growth - 1)
        miss = distance((step.gain @ (drift - step.drift)[:, :, None])[:, :, 0], prior)
        residual, invasion = np.abs(drift).max(axis=1), response.growth.max(axis=1) - 1
        noise = ROUND_OFF * (response.energy.max(axis=1) + response.steps.max(axis=1))
        done = (residual <= RESIDUAL + noise) & (invasion <= INVASION + noise)
        done &= (step.whole & (miss <= REMAINING)) | (residual <= 1e-13 + noise)
        if done.any():
            yield Settled(response, np.flatnonzero(done), residual[done], iteration)
        if done.all():
            return

        accepted = (miss <= 3 * _LEAP_ERROR) | step.plain
        stretch = np.clip(np.sqrt(_LEAP_ERROR / (miss + 1e-300)), 0.2, 2)
        radius = np.where(stretch < 1, np.minimum(radius, step.length), radius) * stretch
        radius = np.where(step.plain, _FIRST_RADIUS, np.minimum(radius, _LARGEST_RADIUS))
        moved = np.flatnonzero(accepted & ~done)
        if len(moved):
            prior[moved], growth[moved] = step.prior[moved], response.growth[moved]
            slope[moved] = method.slopes(response.take(moved))
        state = (members, prior, growth, slope, averaging, radius, damped)
        members, prior, growth, slope, averaging, radius, damped = (each[~done] for each in state)
    raise ConvergenceError(
        f"the prior for goal {batch.goals[members[0]]} at beta {batch.betas[members[0]]:g} "
        f"did not settle in {_MOST_LEAPS:,} steps"
    )
