"""What one user's large work costs the others: `python -m benchmarks.fairness`.

It prints two ratios: the wait for a small geometry behind three long jobs, over its wait alone, and
the server's peak memory during four of the largest downloads, over that during one.
"""

import asyncio
import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

import psutil

from .harness import server
from .tabs import Line

LARGEST = {"rows": "51", "cols": "51"}
SLOW_GOAL = {"rows": "128", "cols": "128", "measure": "relevant"}
LONG_JOBS = [
    ("sweep", LARGEST | {"sweep": "1"}),
    ("maps", SLOW_GOAL),
    ("maps", SLOW_GOAL | {"goal": "9"}),
]


async def small_geometries(line: Line, first: int, count: int) -> list[float]:
    """The waits for some 18×18 shapes, which differ too little in β to differ in cost."""
    waits = []
    for number in range(first, first + count):
        began = time.perf_counter()
        reply = await line.wait_for({"rows": "18", "cols": "18", "beta": str(1 + number / 1000)})
        assert "updates" in reply, reply
        waits.append(time.perf_counter() - began)
    return waits


async def turns(url: str) -> None:
    async def keep_waiting(tab: int) -> None:
        name, query = LONG_JOBS[tab]
        line = Line(url, f"long-{tab}", name)
        while not measured.is_set():
            if "pending" not in await line.ask(query):  # keep the load up, with a new job
                query = query | {"beta": str(1 + time.monotonic() % 1)}
        await line.ask({"rows": "2", "cols": "2"})

    small, measured = Line(url, "small", "embedding"), asyncio.Event()
    alone = statistics.median((await small_geometries(small, 0, 10))[5:])
    async with asyncio.TaskGroup() as tabs:
        for tab in range(len(LONG_JOBS)):
            tabs.create_task(keep_waiting(tab))
        # From the moment that the long jobs arrive, so that the worst wait is among these.
        waits = await small_geometries(small, 20, 15)
        measured.set()
    median = statistics.median(waits)
    print(f"An 18×18 geometry alone: {alone:.2f} s")
    print(
        f"Behind a 51×51 sweep and two 128×128 solves: median {median / alone:.1f}× "
        f"(target 3×), worst of {len(waits)} {max(waits) / alone:.1f}×",
        flush=True,
    )


def download(url: str, tab: int) -> int:
    """Fetch all goals of the largest world as JSON, and return the size."""
    payload = {"file": "distances", "format": "json"}
    ask = {"name": "download", "tab": str(tab), "query": LARGEST, "payload": payload}
    request = Request(f"{url}panel", json.dumps(ask).encode(), {"Content-Type": "application/json"})
    while True:
        with urlopen(request) as response:
            if response.headers.get_content_type() != "application/json":
                return sum(map(len, iter(lambda: response.read(2**20), b"")))
            assert "pending" in (reply := json.load(response)), reply


def downloads(url: str, process: psutil.Process) -> None:
    peaks = []
    for count in (1, 4):
        with ThreadPoolExecutor(count) as pool:
            peak, sizes = 0, [pool.submit(download, url, tab) for tab in range(count)]
            while not all(size.done() for size in sizes):
                peak = max(peak, process.memory_info().rss)
                time.sleep(0.02)
        (size,) = {size.result() for size in sizes}
        peaks.append(peak)
    print(
        f"Server memory during one download of {size / 1e6:.0f} MB: {peaks[0] / 1e6:.0f} MB; "
        f"during four: {peaks[1] / peaks[0]:.2f}× (target 1.2×)"
    )


def main() -> None:
    with server() as process:
        asyncio.run(turns(process.url))
        downloads(process.url, psutil.Process(process.pid))


if __name__ == "__main__":
    main()
