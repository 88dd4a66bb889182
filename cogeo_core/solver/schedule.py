"""Cuts a job into batches that fit the processor's cache, and reports progress."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from ..world import Floats, Integers
from .agent import Agent
from .batch import Batch
from .flow import Settled, settle
from .piece import Piece

_BATCH_STATES = 8000


class Progress:
    """Counts finished members. The callback may raise, which cancels the work."""

    def __init__(self, callback: Callable[[float], None] | None, total: int) -> None:
        self.callback, self.total, self.done = callback, total, 0

    def __call__(self, finished: int = 0) -> None:
        self.done += finished
        if self.callback:
            self.callback(self.done / self.total)


def run(
    piece: Piece,
    agent: Agent,
    goals: Integers,
    betas: Floats,
    starts: Floats | None,
    progress: Callable[..., None],
) -> Iterator[tuple[Integers, Settled]]:
    """Solutions as they are found, each lot with its places in `goals`."""
    batches = min(len(goals), -(-len(goals) * piece.size // _BATCH_STATES))
    for places in np.array_split(np.arange(len(goals)), batches):
        batch = Batch(piece, agent, goals[places], betas[places])
        for found in settle(batch, None if starts is None else starts[places], progress):
            yield places[found.response.members[found.rows]], found
            progress(len(found.rows))
