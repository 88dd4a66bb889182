"""Functions for the cache and the workers to run. Each run leaves a line in a tally file."""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from cogeo_core.solver import ConvergenceError
from components.compute.jobs import background, cached, report


def note(tally):
    with open(tally, "a") as file:
        print(os.getpid(), file=file)


def runs(tally):
    """The process that made each run so far."""
    return [int(line) for line in Path(tally).read_text().split()] if Path(tally).exists() else []


def hold(tally, reporting=True):
    """Keep going until `let_go`."""
    note(tally)
    deadline = time.monotonic() + 60
    while not Path(f"{tally}.go").exists() and time.monotonic() < deadline:
        if reporting:
            report(0.25)
        time.sleep(0.01)


def let_go(tally):
    Path(f"{tally}.go").touch()


@cached
def noise(tally, seed=0, size=10):
    note(tally)
    return np.random.default_rng(seed).random(size)


@cached
def held_here(tally):
    hold(tally)
    return "here"


@background(label="Holding", heavy=lambda tally, heavy=False, **_: heavy)
def held(tally, heavy=False, reporting=True):
    try:
        hold(tally, reporting)
    finally:
        note(f"{tally}.ended")
    return np.arange(50_000.0)


@background(label="Wrapping")
def wrapping(tally, variant):
    note(f"{tally}.outer")
    return variant, held(tally).sum()


@background(label="Describing")
def describe(world):
    print("a stray print", flush=True)
    nice = os.nice(0) if hasattr(os, "nice") else None
    return world, os.getpid(), nice, "dash" in sys.modules


@background(label="Failing")
def fail(kind):
    errors = {"value": ValueError, "solver": ConvergenceError, "bug": ZeroDivisionError}
    if kind == "crash":
        os._exit(1)
    raise errors[kind]("what went wrong")


@background(label="Writing")
def written(tally, size):
    note(tally)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the cache closes it)
    file.write(b"0123456789" * (size // 10))
    return file


@background(label="Counting")
def counted(size):
    return np.arange(size)


@cached
def shouted(text):
    return text.upper()


@background(label="Fitting", private=True)
def fitted(tally, person):
    try:
        hold(tally)
    finally:
        note(f"{tally}.ended")
    if person.endswith("?"):
        raise KeyError(person)
    return shouted(person), describe(person)[0]
