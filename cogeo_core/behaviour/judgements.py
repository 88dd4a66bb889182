"""People's judgements of distance, against the geometry at each β and against its rivals."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from .. import baselines, checks
from ..export import provenance, settings_of
from ..progress import Progress, part
from ..solver import solve_all
from ..world import Floats, World, check_world
from .numbering import Numbering, state_numbers
from .tables import numbers, read_table

BETAS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 100.0)
_NEEDED = ("start", "goal", "distance")


def compare_judgements(
    judged: Any,
    world: World,
    *,
    betas: Sequence[float] = BETAS,
    symmetric: bool = False,
    columns: Mapping[str, str] | None = None,
    first: int = 0,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """The rank correlation of judged distances with each model's distances.

    Parameters
    ----------
    judged : path, list of paths, or DataFrame
        A row for each judgement: `start`, `goal`, `distance`, and `subject` if there are several.
    world : World
    betas : sequence of float
        Where to solve the models that have a β.
    symmetric : bool
        Compare with the mean of the two directions, for judgements that have no direction.
    columns, first, progress
        As for `read_paths` and `fit`.

    Returns
    -------
    DataFrame
        A row for each `model` and `beta`: free energy (`decision`), `successor`, `shortest_path`,
        `commute_time` and, given positions, `straight_line`. `correlation` is Spearman's ρ, as a
        mean over subjects, with its standard error `correlation_se`.

    Examples
    --------
    >>> import cogeo_core as cg
    >>> judged = pd.DataFrame({"start": 0, "goal": [1, 2, 3], "distance": [2, 5, 6]})
    >>> compare_judgements(judged, cg.GridWorld(1, 4), betas=[1]).correlation.round(2).tolist()
    [1.0, 1.0, 1.0, 1.0, 1.0]
    """
    numbering = Numbering(checks.whole_number("first", first, 0, 1))
    table = read_table(judged, (*_NEEDED, "subject"), [_NEEDED], columns)
    rows = table.rows
    start, goal = (state_numbers(check_world(world), rows, key, numbering) for key in _NEEDED[:2])
    for key, states in (("start", start), ("goal", goal)):
        table.refuse(states < 0, key, "which is a wall, or no state of the world")
    distance = numbers(rows["distance"])
    table.refuse(np.isnan(distance) & rows["distance"].notna(), "distance", "which is no number")
    kept = ~np.isnan(distance) & (start != goal)
    subject = pd.factorize(rows["subject"])[0] if "subject" in rows else np.zeros(len(rows))
    results = []
    for model, beta, matrix in _distances(world, betas, progress):
        predicted = (
            (matrix[start, goal] + matrix[goal, start]) / 2 if symmetric else matrix[start, goal]
        )
        # Single precision hides the round-off that would rank mirror images apart.
        pairs = pd.DataFrame({"judged": distance, "model": predicted.astype(np.float32)})[kept]
        each = pairs.groupby(subject[kept]).corr("spearman", min_periods=3)["model"].iloc[::2]
        results.append((model, beta, each.mean(), each.sem(), each.count(), int(kept.sum())))
    names = ["model", "beta", "correlation", "correlation_se", "subjects", "judgements"]
    found = pd.DataFrame(results, columns=names)
    if not found["subjects"].any():
        raise ValueError("a rank correlation needs three judgements by one subject, not all equal")
    left_out = int((~kept).sum())
    settings = settings_of(world, symmetric=symmetric, left_out=left_out)
    found.attrs.update((settings | provenance("judgements")).items())
    return found


def _distances(
    world: World, betas: Sequence[float], progress: Progress | None
) -> Iterator[tuple[str, float, Floats]]:
    solves = [
        (*model, beta)
        for model in (("decision",) * 2, ("successor", "inforl"))
        for beta in np.atleast_1d(betas).tolist()
    ]
    for done, (model, measure, beta) in enumerate(solves):
        report = part(progress, done, 1, len(solves))
        yield model, beta, solve_all(world, beta, measure=measure, progress=report).free_energy
    yield "shortest_path", np.nan, baselines.shortest_path(world)
    yield "commute_time", np.nan, baselines.commute_time(world)
    if world.positions is not None:
        yield "straight_line", np.nan, cdist(world.positions, world.positions)
