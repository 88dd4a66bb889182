"""Every feature of `cogeo_core`, uncached, on worlds of each kind."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import cogeo_core as cg
from cogeo_core import export, thermodynamics
from cogeo_core.alternatives import find_alternatives
from cogeo_core.budget import beta_for
from cogeo_core.embedding import sweep
from cogeo_core.maps import preview_map, world_to_text
from cogeo_core.passage import exact_passage
from cogeo_core.pivots import pivots
from cogeo_core.presets import preset
from cogeo_core.switching import switching_cost
from cogeo_core.tradeoff import trade_off
from cogeo_core.walks import sample_walks

from .harness import Timing, clock, typical

BETA = 0.3
WORLDS = {
    "11×11": cg.GridWorld(),
    "31×31": cg.GridWorld(31, 31),
    "9×40 Manhattan": cg.GridWorld(9, 40, "manhattan"),
    "15×15 four rooms with slip": replace(preset("four_rooms", 15, 15), slip=0.1),
    "14×18 pillars with wrap": replace(preset("pillars", 14, 18), wrap=True),
    "33×33 maze": preset("maze", 33, 33, seed=3),
}
Work = dict[str, Callable[[], object]]


def features(world: cg.GridWorld) -> Work:
    start, middle, goal = world.states[[0, len(world.states) // 2, len(world.states) // 3]].tolist()
    one, space = cg.solve(world, goal, BETA), cg.solve_all(world, BETA)
    return {
        "solve": partial(cg.solve, world, goal, BETA),
        "solve_all": partial(cg.solve_all, world, BETA),
        "embed": partial(cg.embed, space),
        "infodesics": partial(cg.infodesics, space, start, goal),
        "pivots": partial(pivots, space),
        "sample_walks": partial(sample_walks, one, start),
        "exact_passage": partial(exact_passage, one, start),
        "switching_cost": partial(switching_cost, space, (start, middle, goal)),
        "trade_off": partial(trade_off, world, (start, middle, goal)),
        "beta_for": partial(beta_for, world, goal, bits=1),
        "find_alternatives": partial(find_alternatives, world, goal, BETA),
        "space_bytes (CSV)": partial(export.space_bytes, space, "csv"),
    }


def others() -> Work:
    large, ties = preset("maze", 255, 255), cg.GridWorld(21, 21)
    searches = {
        f"`infodesics`, 21×21 at β = {b}": partial(cg.infodesics, cg.solve_all(ties, b), 0, 430)
        for b in (100, 0.05)
    }
    return {
        **searches,
        "`sweep`, 11×11": partial(sweep, cg.GridWorld()),
        "`solve`, 128×128": partial(cg.solve, cg.GridWorld(128, 128), 700, BETA),
        "`solve`, 255×255 maze": partial(cg.solve, large, 0, BETA),
        "`preview_map`, 255×255 maze": partial(preview_map, world_to_text(large)),
        "`lottery`, 1,000 outcomes": partial(thermodynamics.lottery, [1] * 1000, range(1000), 2),
    }


def timings(maps: Sequence[Path] = ()) -> Iterator[Timing]:
    first = partial(cg.embed, cg.solve_all(cg.GridWorld(), BETA))
    yield Timing("Python", "The first `embed`, 11×11", clock(first))
    for name, world in (WORLDS | {path.name: cg.load_world(path) for path in maps}).items():
        for feature, work in features(world).items():
            yield Timing("Python", f"`{feature}`, {name}", typical(work, 0.4))
    for feature, work in others().items():
        yield Timing("Python", feature, typical(work, 0.4))
