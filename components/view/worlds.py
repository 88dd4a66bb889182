"""From the keys of a link to its world, and back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, Protocol, TypeVar

from cogeo_core.presets import TASKS
from cogeo_core.world import GridWorld, World

from ..compute.jobs import interned
from ..config import config
from . import cells, keys, packing
from .settings import Setting, as_text

T = TypeVar("T")


class Settings(Protocol):
    """The part of a `View` that reading a world needs."""

    def __getitem__(self, setting: Setting[T]) -> T: ...
    def reject(self, setting: Setting[Any], reason: str) -> None: ...


def read_world(view: Settings) -> World:
    """The link's world, before its actions are scrambled."""
    if source := view[keys.SOURCE]:
        known = source in TASKS
        return packing.task_world(source, view[keys.BLOCKED]) if known else packing.unpack(source)
    world = GridWorld(**{each.key: view[each] for each in keys.GRID if each is not keys.WRAP})
    # Each of these can be at odds with those before it, and is then left out.
    parts: dict[Setting[Any], tuple[str, Callable[[Any], Any]]] = {
        keys.WRAP: ("The edges cannot be joined (wrap)", bool),
        keys.WALLS: ("The walls do not fit this grid", tuple),
        keys.TERRAIN: (
            "The terrain does not fit this grid",
            lambda costs: costs + (1.0,) * (world.size - len(costs)),
        ),
        keys.BARRIERS: (
            "The barriers do not fit this grid",
            lambda bits: cells.barrier_pairs(world, bits),
        ),
    }
    for setting, (fault, convert) in parts.items():
        try:
            if value := view[setting]:
                world = replace(world, **{setting.key: convert(value)})
        except ValueError as error:
            view.reject(setting, f"{fault}: {error}.")
    return interned(world)


@lru_cache(maxsize=8)
def scrambled(world: World, share: float, seed: int) -> World:
    return world.scrambled(share, seed)


def world_query(world: World) -> dict[str, str]:
    """The keys that put `world` in a link. A grid is written so that it can still be edited."""
    query = {setting.key: as_text(setting.default) for setting in keys.WORLD}
    if isinstance(world, GridWorld) and _fits_keys(world):
        drawn = {
            keys.WALLS.key: cells.encode(world.walls),
            keys.TERRAIN.key: cells.encode_terrain(world.terrain),
            keys.BARRIERS.key: cells.encode_barriers(world),
        }
        if sum(map(len, drawn.values())) <= packing.MAX_PACKED:
            return query | drawn | {s.key: as_text(getattr(world, s.key)) for s in keys.GRID}
    return query | {keys.SOURCE.key: packing.pack(world)}


def _fits_keys(world: GridWorld) -> bool:
    return not world.labels and max(world.rows, world.cols) <= config().max_side
