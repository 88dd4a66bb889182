"""What the benchmarks share: a clock, a fresh server, a browser and a table."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
COGEO = [sys.executable, str(ROOT / "app.py")]


@dataclass(frozen=True)
class Timing:
    interface: str
    feature: str
    seconds: float
    remark: str = ""


def clock(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def typical(work: Callable[[], object], budget: float = 1.0) -> float:
    """The median of as many runs, up to nine, as fit in `budget` seconds."""
    times = [clock(work)]
    while len(times) < 9 and sum(times) < budget:
        times.append(clock(work))
    return statistics.median(times)


@contextmanager
def server(command: Sequence[str] = (), root: Path = ROOT, **settings: str) -> Iterator[Any]:
    """A server on loopback with an empty cache. It yields its process, with its `url`.

    By default it is the dashboard of the checkout at `root`. `settings` go in its environment.
    """
    command = command or [sys.executable, str(root / "app.py"), "--no-browser", "--port", "0"]
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"COGEO_CACHE_DIR": cache, "PYTHONPATH": str(root)} | settings
        process: Any = subprocess.Popen(
            command, cwd=root, env=environment, stdout=subprocess.PIPE, text=True
        )
        try:
            process.url = next(w for w in process.stdout.readline().split() if w.startswith("http"))
            yield process
        finally:
            process.terminate()
            process.wait()


@contextmanager
def browser() -> Iterator[Any]:
    from selenium import webdriver

    from tests.browser.dashboard import Dashboard, chrome_options

    with webdriver.Chrome(options=chrome_options()) as driver:
        yield Dashboard(driver, "")


def print_worst_first(timings: Iterable[Timing]) -> None:
    print("| Interface | Feature | Time | Remark |\n|---|---|--:|---|")
    for row in sorted(timings, key=lambda row: -row.seconds):
        written = f"{row.seconds:.2f} s" if row.seconds >= 1 else f"{1000 * row.seconds:.3g} ms"
        print(f"| {row.interface} | {row.feature} | {written} | {row.remark} |")
