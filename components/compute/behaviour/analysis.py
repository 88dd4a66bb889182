"""Uploaded paths, fitted and compared."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from cogeo_core.progress import part
from cogeo_core.world import Floats, World

from ..goals import Inapplicable, is_heavy
from ..jobs import background, report
from .estimates import Estimate
from .uploads import MOST_GROUPS, Dataset, read


@dataclass(frozen=True, eq=False)
class Pooled:
    """One β for all the paths, and the visits [state] that it predicts."""

    estimate: Estimate
    observed: Floats
    predicted: Floats
    file: bytes


@dataclass(frozen=True, eq=False)
class Comparison:
    """Each model's held-out score in nats a step, its difference from the best, and that one's
    standard error `across` so many `units`."""

    models: tuple[str, ...]
    held_out: Floats
    difference: Floats
    error: Floats
    across: str
    units: int
    file: bytes


@background(label="Fitting β", heavy=is_heavy, private=True)
def pooled(world: World, dataset: Dataset) -> Pooled:
    from cogeo_core.behaviour import fit, frame_csv, visits

    paths = read(world, dataset)
    found = fit(paths, progress=part(report, 0, 0.9))
    table, counts = visits(paths, found), np.full((2, world.size), np.nan)
    counts[:, world.states] = table[["observed", "predicted"]].to_numpy().T
    return Pooled(Estimate.of(found), counts[0], counts[1], frame_csv(found.to_frame(), "fit"))


@background(label="Fitting each group", heavy=is_heavy, private=True)
def grouped(world: World, dataset: Dataset, by: str) -> tuple[tuple[Estimate, ...], bytes]:
    """Each group's estimate, and their table as a file."""
    from cogeo_core.behaviour import fit_groups, fits_table, frame_csv
    from cogeo_core.behaviour.groups import group_steps

    paths = read(world, dataset)
    if len(group_steps(paths, by or None)[1]) > MOST_GROUPS:
        raise ValueError(f"the page fits up to {MOST_GROUPS} groups; for more, use cogeo fit")
    fits = fit_groups(paths, by=by or None, progress=report)
    return tuple(map(Estimate.of, fits)), frame_csv(fits_table(fits), "fit")


@background(label="Comparing the models", heavy=is_heavy, private=True)
def compared(world: World, dataset: Dataset) -> Comparison:
    """Subjects are fitted one by one if several have two trials. Otherwise they are pooled."""
    from cogeo_core.behaviour import compare_models, frame_csv, summarise_comparison
    from cogeo_core.behaviour.groups import group_steps

    paths = read(world, dataset)
    subject = group_steps(paths, "subject" if "subject" in paths.table else None)[0]
    _, firsts = np.unique(paths.trial_index[paths.scored], return_index=True)
    trials = np.bincount(subject[firsts])
    if len(firsts) < 2:
        raise Inapplicable("Models are scored on trials that were held out, which takes two.")
    if len(trials) <= MOST_GROUPS and (units := int((trials > 1).sum())) > 1:
        full = compare_models(paths, by="subject", progress=report)
        table, across = summarise_comparison(full), "subjects"
    else:
        table = full = compare_models(paths, progress=report)
        across, units = ("subjects", len(trials)) if len(trials) > 1 else ("trials", len(firsts))
    scores, gaps, errors = table[["held_out", "difference", "difference_se"]].to_numpy(float).T
    file = frame_csv(full, "comparison")
    return Comparison(tuple(table["model"]), scores, gaps, errors, across, units, file)
