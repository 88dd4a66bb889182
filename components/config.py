"""The host's settings, read from COGEO_* environment variables."""

import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from platformdirs import user_cache_path

from cogeo_core import checks, limits

MEGABYTE = 1_000_000
MAX_DASHBOARD_SIDE = 128

# Each variable's default, lowest and highest value.
_NUMBERS = {
    "COGEO_CACHE_MB": (1000, 0, 1_000_000),
    "COGEO_MEMORY_MB": (192, 0, 100_000),
    "COGEO_MAX_SIDE": (MAX_DASHBOARD_SIDE, 11, MAX_DASHBOARD_SIDE),
    "COGEO_MAX_GEOMETRY_STATES": (limits.MAX_GEOMETRY_STATES, 1, limits.MAX_GEOMETRY_STATES),
    "COGEO_MAX_UPLOAD_BYTES": (limits.MAX_MAP_BYTES, 1, limits.MAX_MAP_BYTES),
    "COGEO_QUICK_WORKERS": (2, 1, 64),
    "COGEO_HEAVY_WORKERS": (2, 1, 64),
    "COGEO_QUICK_QUEUE": (512, 1, 512),
    "COGEO_HEAVY_QUEUE": (32, 1, 32),
}
VARIABLES = ("COGEO_CACHE_DIR", "COGEO_URL_PREFIX", "COGEO_LESSONS_DIR", *_NUMBERS)


@dataclass(frozen=True)
class Config:
    cache_dir: Path
    url_prefix: str
    lessons_dir: Path | None
    cache_mb: int
    memory_mb: int
    max_side: int
    max_geometry_states: int
    max_upload_bytes: int
    quick_workers: int
    heavy_workers: int
    quick_queue: int
    heavy_queue: int

    @property
    def max_request_bytes(self) -> int:
        """Room for an upload in base64, and for the view that is sent with it."""
        return self.max_upload_bytes * 4 // 3 + MEGABYTE


def config() -> Config:
    """The current settings. A variable that is unset or empty has its default."""
    return _parse(*(os.environ.get(name, "").strip() for name in VARIABLES))


@lru_cache(maxsize=1)
def _parse(cache_dir: str, url_prefix: str, lessons_dir: str, *texts: str) -> Config:
    numbers = {}
    for (name, (default, low, high)), text in zip(_NUMBERS.items(), texts, strict=True):
        value = int(text) if text.isdecimal() else text or default
        numbers[name.removeprefix("COGEO_").lower()] = checks.whole_number(name, value, low, high)

    segments = [segment for segment in url_prefix.split("/") if segment]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", segment, re.ASCII) for segment in segments):
        raise checks.refuse("COGEO_URL_PREFIX", url_prefix, "a plain path such as /cogeo/")

    folder = Path(cache_dir) if cache_dir else user_cache_path("cogeo", appauthor=False)
    lessons = Path(lessons_dir).expanduser().absolute() if lessons_dir else None
    return Config(folder.expanduser().absolute(), "/".join(["", *segments, ""]), lessons, **numbers)
