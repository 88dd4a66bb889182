"""Time every feature through each interface, and list the results worst first."""

import argparse
import subprocess
import sys
from pathlib import Path

from . import browser, commands, python
from .harness import ROOT, Timing, print_worst_first

SUITES = ("solver", "python", "commands", "browser")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument(
    "suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)} (default: all)"
)
parser.add_argument("--maps", nargs="+", type=Path, default=[], help="map files to time as well")
arguments = parser.parse_args()
if unknown := set(arguments.suites) - set(SUITES):
    parser.error(f"no such suite: {', '.join(unknown)}")

chosen = arguments.suites or SUITES
if "solver" in chosen:
    subprocess.run([sys.executable, "-m", "benchmarks.solver"], cwd=ROOT, check=True)
sources = {
    "python": python.timings(arguments.maps),
    "commands": commands.timings(),
    "browser": browser.timings(),
}
timings: list[Timing] = [row for name in sources if name in chosen for row in sources[name]]
if timings:
    print_worst_first(timings)
