"""The command line, start-up included."""

import subprocess
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory

from .harness import COGEO, Timing, typical

COMMANDS = (
    "--help",
    "solve --size 11 --goal 6 --format json",
    "solve --size 101 --preset maze --goal 0 --format csv",
    "geometry --size 11 --format json",
    "geometry --size 20x30 --preset four_rooms -o space.npz",
    "export --size 11",
    "sweep --size 7 11 --preset open pillars --beta 0.1 1 10 --goal all -o results",
)


def run(command: str) -> None:
    with TemporaryDirectory() as folder:
        subprocess.run([*COGEO, *command.split()], cwd=folder, check=True, capture_output=True)


def timings() -> Iterator[Timing]:
    for command in COMMANDS:
        yield Timing("Command", f"`cogeo {command}`", typical(partial(run, command), 2))
