"""One visitor's walks: their file, their β in each condition, and the geometry at each."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from cogeo_core import embedding, solver
from cogeo_core.embedding import Shape
from cogeo_core.progress import part
from cogeo_core.world import Floats, World

from ..goals import is_heavy
from ..jobs import background, report
from .estimates import Estimate

# Each walk's condition, goal, states and actions.
Walks = tuple[tuple[str, int, tuple[int, ...], tuple[int, ...]], ...]


@dataclass(frozen=True, eq=False)
class Played:
    """`policies` [condition, goal, state, action] are those of the `estimates`, with no lapse."""

    estimates: tuple[Estimate, ...]
    policies: Floats
    left_out: int


@background(label="Writing the file", private=True)
def walks_file(world: World, subject: str, walks: Walks) -> bytes:
    from cogeo_core.behaviour.played import Walk, played_csv

    return played_csv(world, subject, (Walk(*each) for each in walks))


@background(label="Fitting your β", heavy=is_heavy, private=True)
def fit_walks(world: World, subject: str, walks: Walks, goals: tuple[int, ...]) -> Played:
    """The fit is made from the file itself, so that any later reading of it agrees."""
    from cogeo_core import behaviour

    file = behaviour.Upload("your paths", walks_file(world, subject, walks))
    paths = behaviour.read_paths(file, world)
    fits = behaviour.fit_groups(paths, by="condition", progress=part(report, 0, 0.9))
    estimates = tuple(map(Estimate.of, fits))
    policies = [[behaviour.model_policy(world, g, e.drawn_at) for g in goals] for e in estimates]
    return Played(estimates, np.array(policies), len(paths.left_out))


@background(label="Finding your geometry", heavy=is_heavy, private=True)
def shapes_at(world: World, betas: tuple[float, ...], dimensions: int) -> tuple[Shape, ...]:
    """Private too, since the shared cache would keep a person's β."""
    shapes, parts = [], 2 * len(betas)
    for index, beta in enumerate(betas):
        space = solver.solve_all(world, beta, progress=part(report, 2 * index, 1, parts))
        rest = part(report, 2 * index + 1, 1, parts)
        shapes.append(embedding.embed(space, dimensions, progress=rest))
    return tuple(shapes)
