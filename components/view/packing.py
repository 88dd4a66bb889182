"""Any world as one value of a link: a task's name, or a saved world, compressed.

The second is `1.`, for the version of this form, then the JSON through zlib, in URL-safe base64.
"""

from __future__ import annotations

import json
import zlib
from functools import lru_cache

from cogeo_core.maps import world_from_dict, world_to_dict
from cogeo_core.presets import TASKS
from cogeo_core.world import GridWorld, World

from ..config import config
from .cells import from_base64, to_base64

PREFIX = "1."
# Each request carries the world, and perhaps a pinned one, within the server's limit for a request.
MAX_PACKED = 400_000
# So that the world's file, with its name, can be imported again.
MAX_UNPACKED = 950_000


def pack(world: World) -> str:
    """Raise ValueError if the world is too large for the dashboard."""
    _check_size(world)
    content = world_to_dict(world)
    del content["cogeo_version"]
    data = json.dumps(content, separators=(",", ":")).encode()
    if len(data) > MAX_UNPACKED:
        raise _too_large(len(data), MAX_UNPACKED, "bytes as a saved world")
    text = PREFIX + to_base64(zlib.compress(data, 9))
    if len(text) > MAX_PACKED:
        raise _too_large(len(text), MAX_PACKED, "bytes when compressed")
    return text


@lru_cache(maxsize=8)
def unpack(text: str) -> World:
    """Raise ValueError if the text is damaged, or holds more than `pack` would write."""
    if not text.startswith(PREFIX):
        raise ValueError("a later form may need a later cogeo")
    try:
        stream = zlib.decompressobj()
        data = stream.decompress(from_base64(text.removeprefix(PREFIX)), MAX_UNPACKED)
        if not stream.eof:
            raise ValueError("it is cut short, or too large")
        world = world_from_dict(json.loads(data))
    except (zlib.error, RecursionError) as error:
        raise ValueError(str(error)) from None
    _check_size(world)
    return world


def checked(text: str) -> str:
    """The text, if it is empty or gives a world."""
    if not text or text.lower() in TASKS:
        return text.lower()
    unpack(text)
    return text


@lru_cache(maxsize=32)
def task_world(name: str, blocked: str) -> World:
    return TASKS[name].build(blocked=blocked)


def _check_size(world: World) -> None:
    side = config().max_side
    if isinstance(world, GridWorld) and max(world.rows, world.cols) > side:
        raise _too_large(max(world.rows, world.cols), side, "cells a side")
    if world.size > side**2:
        raise _too_large(world.size, side**2, "states")


def _too_large(count: int, limit: int, unit: str) -> ValueError:
    return ValueError(
        f"This world has {count:,} {unit}, and the dashboard takes {limit:,}. "
        "`cogeo solve` and Python's load_world take larger ones."
    )
