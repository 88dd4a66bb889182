"""Serve the ES modules in assets/, under an address that changes whenever any of them does.

Browsers may then keep them for good, and an upgrade never mixes old modules with new.
"""

from __future__ import annotations

import hashlib
from functools import cache

from flask import Response, abort, send_file

from ..sources import ASSETS

YEAR = 365 * 86_400  # seconds


@cache
def _modules() -> tuple[str, list[str]]:
    """A hash of every module, and their paths within assets/."""
    names = sorted(path.relative_to(ASSETS).as_posix() for path in ASSETS.rglob("[!.]*.js"))
    contents = b"\0".join(name.encode() + (ASSETS / name).read_bytes() for name in names)
    return hashlib.sha256(contents).hexdigest()[:12], names


def tags(root: str) -> str:
    """The elements that fetch all modules at once, and run main.js."""
    _modules.cache_clear()  # so that a developer's edit shows on the next reload
    version, names = _modules()
    folder = f"{root}modules/{version}/"
    preloads = "".join(f'<link rel="modulepreload" href="{folder}{name}">\n' for name in names)
    return f'{preloads}<script type="module" src="{folder}main.js"></script>'


def send_module(version: str, name: str) -> Response:
    current, names = _modules()
    if version != current or name not in names:
        abort(404)
    # Python takes types from the Windows registry, where .js is often text/plain. Browsers refuse
    # such a module.
    return send_file(ASSETS / name, mimetype="text/javascript", max_age=YEAR)
