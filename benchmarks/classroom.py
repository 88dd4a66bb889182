"""A class on one machine: `python -m benchmarks.classroom [USERS ...] [--against CHECKOUT]`.

Each user changes a setting about every 2 s, from an empty cache, and asks for the panels that a
browser would. One more asks for a 41×41 geometry. A class holds if it has no error and its maps'
95th percentile is within 5 times one user's median. With no USERS, this searches for the largest
that holds, and then tries twice that, with a fifth on graphs and a tenth playing a round. All
traffic is on loopback.
"""

import argparse
import asyncio
import gc
import json
import random
import statistics
import time
from bisect import bisect_left
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import psutil

from .harness import ROOT, server
from .students import PANELS, explore, graph_views, play, views
from .tabs import Line, Record, Tab

SIZES = (10, 15, 20, 25, 30, 35, 40, 50, 60, 75, 90, 105, 120, 150, 180)
MOST_USERS = 2 * SIZES[-1]
HOLDS, OVERLOADED = 5, 10  # times one user's median: the 95th percentile; the median
LAST_WAIT = 10  # seconds for the players' results, after the lesson


async def warm(url: str) -> None:
    for name in PANELS:
        await Line(url, "warm", name).wait_for({"rows": "2", "cols": "2"})


async def one_user(url: str) -> float:
    """The maps' median time, over the first ten views of six users in turn."""
    await warm(url)
    record = Record()
    for seed in range(6):
        tab = Tab(url, "alone", record, PANELS)
        for query in islice(views(seed), 10):
            tab.show(query)
            await tab.settle()
            await asyncio.sleep(0.03)
        tab.close()
    return statistics.median(record.seconds["maps"])


def processor_seconds(process: psutil.Process) -> float:
    return float(sum(process.cpu_times()[:2]))


def resident_bytes(parent: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return int(sum(each.memory_info().rss for each in [parent, *parent.children()]))
    return 0


async def lesson(process: Any, users: int, seconds: float, mixed: bool) -> tuple[Record, str]:
    """What the users saw, and a line on what it took."""
    await warm(process.url)
    record, parent, peak = Record(), psutil.Process(process.pid), 0
    began, spent, own = time.perf_counter(), processor_seconds(parent), time.process_time()
    large = Tab(process.url, "large", Record(), ("embedding",))
    large.show({"rows": "41", "cols": "41"})
    tabs, students = [], []
    for seed in range(users):
        plays, on_graphs = mixed and seed % 10 == 0, mixed and seed % 5 == 1
        tabs.append(
            tab := Tab(process.url, f"user-{seed}", record, ("board",) if plays else PANELS)
        )
        queries, until = (graph_views if on_graphs else views)(seed), began + seconds
        students.append(play(tab, seed, until) if plays else explore(tab, queries, seed, until))
    working = asyncio.gather(*students)
    while not working.done() and time.perf_counter() < began + seconds + LAST_WAIT:
        peak = max(peak, await asyncio.to_thread(resident_bytes, parent))
        await asyncio.wait([working], timeout=1)
    working.cancel()
    with suppress(asyncio.CancelledError):
        await working
    await asyncio.gather(*(tab.settle("maps") for tab in tabs))
    spent, own = processor_seconds(parent) - spent, time.process_time() - own
    for tab in [*tabs, large]:
        tab.close()
    record.errors += large.record.errors
    took = "".join(f"took {wait:.0f} s" for wait in large.record.seconds["embedding"])
    each = 1000 / record.changes
    return record, (
        f"each change took {record.requests / record.changes:.1f} requests, {spent * each:.1f} ms "
        f"of the server process and {own * each:.1f} ms of this one; peak {peak / 1e6:.0f} MB; "
        f"the 41×41 {took or 'was not finished'}"
    )


async def wrong_answers(url: str, record: Record, seconds: float) -> str:
    """Compare answers with a lone user's, in a random order, for as long as there is time."""
    seen, lines = defaultdict(list), {n: Line(url, "alone", n) for n in (*PANELS, "board")}
    for name, query, checksum in record.answers:
        seen[json.dumps(query, sort_keys=True)].append((name, checksum))
    until, checked, wrong = time.perf_counter() + seconds, 0, 0
    for text in random.Random(0).sample(list(seen), len(seen)):
        if time.perf_counter() > until:
            break
        names = {name for name, _ in seen[text]}
        right = {name: (await lines[name].wait_for(json.loads(text)))["updates"] for name in names}
        wrong += sum(checksum != right[name] for name, checksum in seen[text])
        checked += len(seen[text])
    return f"{wrong} of {checked} answers differ from a lone user's ({len(record.answers)} in all)"


@dataclass
class Checkout:
    root: Path
    seconds: float
    records: list[Record] = field(default_factory=list)

    def __post_init__(self) -> None:
        with server(root=self.root) as process:
            self.alone = asyncio.run(one_user(process.url))
        print(f"{self.root}\nOne user: the maps take {1000 * self.alone:.1f} ms (median)")

    def teach(self, users: int, mixed: bool = False) -> Record:
        with server(root=self.root) as process:
            record, cost = asyncio.run(lesson(process, users, self.seconds, mixed))
        self.records.append(record)
        print(f"{users} users: {cost}")
        for name in sorted(record.seconds, key=lambda name: name != "maps"):
            median, slow = record.percentiles(name)
            ratios = f" ({median / self.alone:.1f}× and {slow / self.alone:.1f}× one user's median)"
            print(
                f"  {name}: {len(record.seconds[name])} answers, median {1000 * median:.0f} ms, "
                f"p95 {1000 * slow:.0f} ms{ratios * (name == 'maps')}"
            )
        print(f"  {record.overtaken} requests were overtaken by the user's next change")
        print(f"  {len(record.errors)} errors {set(record.errors) or ''}", flush=True)
        return record

    def fails(self, users: int) -> bool:
        record = self.teach(users)
        return bool(record.errors) or record.percentiles("maps")[1] > HOLDS * self.alone

    def largest(self) -> int:
        users = (0, *SIZES)[bisect_left(SIZES, True, key=self.fails)]
        print(f"The largest class that holds: {users}\n", flush=True)
        return users


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("users", nargs="*", type=int)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="measure this one first")
    parser.add_argument("--seconds", type=int, default=15, choices=range(5, 121), metavar="5-120")
    parser.add_argument("--check", type=int, default=20, help="seconds for comparing answers")
    parser.add_argument("--mixed", action="store_true", help="some USERS on graphs, or playing")
    arguments = parser.parse_args()
    if not all(1 <= users <= MOST_USERS for users in arguments.users):
        parser.error(f"a class has from 1 to {MOST_USERS} users")
    gc.freeze()  # a pause of this process would count as the server's
    largest = []
    for root in [arguments.against, ROOT] if arguments.against else [ROOT]:
        checkout = Checkout(root.resolve(), arguments.seconds)
        for users in arguments.users:
            checkout.teach(users, arguments.mixed and root == ROOT)
        largest += [] if arguments.users else [checkout.largest()]
    if len(largest) == 2 and largest[0]:
        print(f"That is {largest[1] / largest[0]:.1f}× the other checkout's (target 3×)")
    if largest and largest[-1]:
        print(f"Twice that class (target: no error, and a median within {OVERLOADED}×)")
        checkout.teach(2 * largest[-1], mixed=True)
    everything = Record(answers=[each for record in checkout.records for each in record.answers])
    # With no memory for results it keeps no replies, so one that was filed wrongly would show.
    with server(COGEO_MEMORY_MB="0") as process:
        print(asyncio.run(wrong_answers(process.url, everything, arguments.check)))


if __name__ == "__main__":
    main()
