"""Time reading and fitting paths: 18 simulated subjects in 25 walled 10×10 mazes.

`--tartarus FOLDER` takes the people of de Cothi et al. (2022) instead; see docs/behaviour.md.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.io import loadmat

import cogeo_core as cg
from cogeo_core.behaviour import Upload

from .harness import typical

Study = tuple[pd.DataFrame, dict[int, cg.World]]


def simulated() -> Study:
    random, tables, worlds = np.random.default_rng(0), [], {}
    for maze in range(25):
        walls = set(random.choice(100, 25, replace=False).tolist()) - {33, 34}
        worlds[maze] = world = cg.GridWorld(10, 10, "manhattan", walls)
        for subject, beta in enumerate(np.geomspace(0.3, 2, 18)):
            seed = 18 * maze + subject
            paths = cg.simulate(world, 33, beta, trials=10, lapse=0.1, bumps="hidden", seed=seed)
            tables.append(paths.to_frame().assign(subject=subject, world=maze))
    return pd.concat(tables), worlds


def tartarus(folder: Path) -> Study:
    mazes, trials = (
        loadmat(folder / "mazes.mat")["mazes"][0],
        loadmat(folder / "humans.mat")["humans"],
    )
    rows = [(*key, 33, state - 1) for key in np.ndindex(trials.shape) for state in trials[key].flat]
    table = pd.DataFrame(rows, columns=["subject", "world", "trial", "goal", "state"])
    return table, {n: cg.GridWorld(10, 10, "manhattan", maze == -1) for n, maze in enumerate(mazes)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fitting", description=__doc__)
    parser.add_argument("--tartarus", type=Path, metavar="FOLDER")
    folder = parser.parse_args().tartarus
    table, worlds = tartarus(folder) if folder else simulated()
    paths = cg.read_paths(table, worlds)
    copies = range(1_000_000 // len(table) + 1)
    large = pd.concat(table.assign(trial=table.trial + 10 * copy) for copy in copies)
    file = Upload("large.csv", large.to_csv(index=False).encode())
    work = {
        f"Pooled fit, {paths.steps:,} steps": partial(cg.fit, paths),
        "A fit for each of 18 subjects": partial(cg.fit, paths, by="subject"),
        "Five models compared, pooled": partial(cg.compare_models, paths),
        "Five models compared for each subject": partial(cg.compare_models, paths, by="subject"),
        f"Reading {len(large):,} rows of CSV": partial(cg.read_paths, file, worlds),
        "Their pooled fit": partial(cg.fit, cg.read_paths(file, worlds)),
    }
    times = {name: typical(job, 3) for name, job in work.items()}
    pooled = next(iter(times.values()))
    print("| Work | Time | Over the pooled fit |\n|---|--:|--:|")
    for name, seconds in times.items():
        print(f"| {name} | {seconds:.2f} s | {seconds / pooled:.1f} |")


if __name__ == "__main__":
    main()
