"""The dashboard in headless Chromium, each part from an empty cache.

`python -m benchmarks.browser` times only the start and the repaints.
"""

import statistics
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

from cogeo_core import GridWorld
from cogeo_core.presets import preset
from components.view.worlds import world_query

from .harness import Timing, browser, clock, print_worst_first, server

# Milliseconds from running a script to the end of the frame that shows both maps redrawn.
REPAINT = """
const [script, done] = arguments;
const drawn = ['information-map', 'free-energy-map'].map((id) => new Promise((resolve) => {
  const plot = document.querySelector(`#${id} .js-plotly-plot`);
  const before = `${plot.data[0].z}`;
  plot.on('plotly_afterplot', () => `${plot.data[0].z}` !== before && resolve());
}));
const began = performance.now();
eval(script);
Promise.all(drawn).then(() => {
  requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
});
"""
WATCH = """
const source = () => `${cogeo.graphs.plot('free-energy-map').data[0].z}`;
let last = source();
window.seen = {maps: [], drawn: []};
for (const name of ['pointerdown', 'pointerup']) {
  addEventListener(name, () => seen[name] = performance.now());
}
document.addEventListener('cogeo:drawn', () => {
  seen.drawn.push(performance.now());
  if (source() !== last) seen.maps.push(performance.now());
  last = source();
});
"""
MAZE = urlencode(world_query(preset("maze", 21, 27, seed=5)))
VIEWS = {
    "Explore": "/",
    "Explore, walkers": "/?closer=walkers&start=110",
    "Explore, switching cost": "/?closer=switching",
    "Explore, other solutions": "/?closer=solutions&beta=0.05",
    "Explore, 21×27 maze": f"/?{MAZE}",
    "Explore, 13×17 with slip and wrap": "/?rows=13&cols=17&slip=0.1&wrap=1",
    "Explore, 31×31": "/?rows=31&cols=31",
    "Geometry, shape": "/geometry?beta=0.2",
    "Geometry, atlas": "/geometry?picture=atlas&beta=0.4",
    "Geometry, asymmetry": "/geometry?picture=asymmetry&beta=0.5",
    "Geometry, pivots": "/geometry?picture=pivots&beta=0.6",
    "Geometry, 31×31 atlas": "/geometry?picture=atlas&rows=31&cols=31&beta=3",
    "Trade-off": "/trade-off",
    "Thermodynamics, tree": "/thermodynamics?experiment=tree",
    "Thermodynamics, diffusion": "/thermodynamics?experiment=diffusion",
    "Lessons and gallery": "/lessons",
}
EXPORTS = {
    "a map as SVG": ("free-energy-map", "SVG"),
    "the embedding as PNG": ("embedding", "PNG"),
    "distances as CSV": ("file-distances", "CSV"),
    "the standalone page": ("file-page", "HTML"),
}
timing = partial(Timing, "Browser")


def start_up(page: Any) -> Iterator[Timing]:
    began = time.perf_counter()
    with server() as process:
        page.driver.get(process.url)
        page.find("#free-energy-map .hm")
        yield timing("From `cogeo` to the maps", time.perf_counter() - began)
        page.settle()
        yield timing("From `cogeo` to the whole first page", time.perf_counter() - began)


def dragging(page: Any) -> Iterator[Timing]:
    box = page.open("/?v=1").slider("beta").rect
    page.run(WATCH)
    shares = [step / 100 for step in (*range(37, 100, 2), *range(100, 2, -2))]
    page.drag(*[(box["x"] + box["width"] * share, box["y"] + 12) for share in shares])
    seen = page.run("return seen")
    held = (seen["pointerup"] - seen["pointerdown"]) / 1000
    updates = sum(when < seen["pointerup"] for when in seen["maps"])
    remark = f"{updates / held:.1f} a second, over {held:.1f} s"
    yield timing("Between map updates, while β is dragged", held / updates, remark)
    yield timing("Settling after the drag", max(0, seen["drawn"][-1] - seen["pointerup"]) / 1000)


def repaint(page: Any, scripts: list[str], rest: Any) -> float:
    times = []
    for script in scripts:
        times.append(page.driver.execute_async_script(REPAINT, script) / 1000)
        rest()
        time.sleep(0.3)
    return statistics.median(times)


def repaints(page: Any, side: int) -> Iterator[Timing]:
    with server([sys.executable, "-m", "benchmarks.floor", str(side)]) as bare:
        page.driver.get(bare.url)
        page.find("#free-energy-map .hm")
        floor = repaint(page, ["document.getElementById('next').click()"] * 11, page.frames)
    yield timing(f"The floor for a repaint, {side}×{side}", floor)
    column = [side * row + 5 for row in range(2, 9)]
    drawings = [world_query(GridWorld(side, side, walls=column[:n]))["walls"] for n in range(1, 8)]
    changes = {
        "β": [f"cogeo.view.set({{beta: {b}}})" for b in (0.35, 0.7, 2, 9, 40, 0.15, 0.06)],
        "the goal": [f"cogeo.view.set({{goal: {side * row + 3}}})" for row in range(1, 8)],
        "a wall": [f"cogeo.view.set({{walls: '{walls}'}})" for walls in drawings],
    }
    with server() as process:
        page.url = process.url.rstrip("/")
        for name, scripts in changes.items():
            page.open(f"/?rows={side}&cols={side}")
            # A large geometry would take long to wait for; it is abandoned at the next change.
            seconds = repaint(page, scripts, page.settle if side < 20 else page.frames)
            remark = f"{seconds / floor:.2f} × the floor"
            yield timing(f"Repaint after changing {name}, {side}×{side}", seconds, remark)


def views(page: Any) -> Iterator[Timing]:
    for name, path in VIEWS.items():
        cold, cached = (clock(partial(page.open, path)) for _ in range(2))
        yield timing(f"Open {name}", cold, f"{cached:.2f} s when cached")


def sweep(page: Any) -> Iterator[Timing]:
    button = page.open("/geometry").find("[data-play]")
    began = time.perf_counter()
    button.click()
    page.find("[data-sweep=playing]")
    yield timing("From Sweep β to playing", time.perf_counter() - began)


def exports(page: Any) -> Iterator[Timing]:
    page.open("/?v=1").press("Export")
    for name, (item, format) in EXPORTS.items():
        with TemporaryDirectory() as folder:
            allowed = {"behavior": "allow", "downloadPath": folder}
            page.driver.execute_cdp_cmd("Page.setDownloadBehavior", allowed)
            began = time.perf_counter()
            page.find(f'[data-export="{item}"] [aria-label$="{format}"]').click()
            page.until(lambda kind=format: list(Path(folder).glob(f"*.{kind.lower()}")))
            yield timing(f"Export {name}", time.perf_counter() - began)


def timings() -> Iterator[Timing]:
    with browser() as page:
        yield from start_up(page)
        for part in (dragging, views, sweep, exports):
            with server() as process:
                page.url = process.url.rstrip("/")
                page.open("/?rows=3&cols=3")  # until the workers have started
                yield from part(page)
        for side in (11, 31):
            yield from repaints(page, side)


if __name__ == "__main__":
    with browser() as shown:
        print_worst_first([*start_up(shown), *repaints(shown, 11), *repaints(shown, 31)])
