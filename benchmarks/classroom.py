"""A class on one machine: `python -m benchmarks.classroom [USERS ...]`.

Each user changes a setting about every 2 s for a minute, from an empty cache, and asks for the
panels that a browser would. One more asks for a 41×41 geometry. All traffic is on loopback.
"""

import argparse
import hashlib
import http.client
import json
import random
import statistics
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import psutil

from components.pages.common.sidebar import BETA_STOPS

from .harness import server

PANELS = ("maps", "state", "routes", "embedding")
MOST_USERS = 120
Query = dict[str, str]


@dataclass
class Record:
    seconds: dict[str, list[float]] = field(default_factory=lambda: {name: [] for name in PANELS})
    answers: list[tuple[str, Query, str]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    superseded: int = 0


class Line:
    """One panel of one tab, asking as assets/runtime/panels.js does."""

    def __init__(self, url: str, tab: str, name: str) -> None:
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
        self.tab, self.name = tab, name

    def ask(self, query: Query) -> dict[str, Any]:
        body = json.dumps({"name": self.name, "tab": self.tab, "query": query})
        self.connection.request("POST", "/panel", body, {"Content-Type": "application/json"})
        answer: dict[str, Any] = json.load(self.connection.getresponse())
        return answer

    def wait_for(self, query: Query) -> dict[str, Any]:
        while "pending" in (reply := self.ask(query)):
            pass
        return reply


def digest(reply: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(reply.get("updates")).encode()).hexdigest()


def views(seed: int) -> Iterator[Query]:
    """A user's views in turn: β changes half of the time, else the goal, start, size or moves."""
    chance, query = random.Random(seed), dict[str, str]()
    while True:
        key = chance.choices(["beta", "goal", "start", "rows", "neighbourhood"], [10, 4, 3, 2, 1])[
            0
        ]
        query = dict(query)
        if key == "beta":
            query[key] = str(chance.choice(BETA_STOPS))
        elif key == "rows":
            side = str(chance.randint(5, 15))
            query |= {"rows": side, "cols": side, "goal": "1", "start": "0"}
        elif key == "neighbourhood":
            query[key] = "moore" if query.get(key) == "manhattan" else "manhattan"
        else:
            query[key] = str(chance.randrange(int(query.get("rows", 11)) ** 2))
        yield query


class User:
    def __init__(self, url: str, seed: int, until: float, record: Record) -> None:
        self.url, self.seed, self.until, self.record = url, seed, until, record
        self.query: Query | None = {}
        self.since, self.changed = time.perf_counter(), threading.Condition()

    def run(self) -> None:
        chance = random.Random(self.seed)
        time.sleep(chance.uniform(0, 2))
        self.since = time.perf_counter()
        threads = [threading.Thread(target=self.follow, args=[name]) for name in PANELS]
        for thread in threads:
            thread.start()
        for query in views(self.seed):
            time.sleep(chance.uniform(1.5, 2.5))
            with self.changed:
                self.query = query if time.perf_counter() < self.until else None
                self.since = time.perf_counter()
                self.changed.notify_all()
            if self.query is None:
                break
        for thread in threads:
            thread.join()

    def follow(self, name: str) -> None:
        line, reply, asked = Line(self.url, f"user-{self.seed}", name), {"pending": 1}, Query()

        def outdated() -> bool:
            now = self.query
            keys: Any = reply.get("keys", ())
            return now is None or any(now.get(key) != asked.get(key) for key in keys)

        while True:
            with self.changed:
                if "pending" not in reply:
                    self.changed.wait_for(outdated)
                elif outdated():
                    self.record.superseded += 1
                if self.query is None:
                    return
                asked, since = self.query, self.since
            try:
                reply = line.ask(asked)
            except (OSError, ValueError, http.client.HTTPException) as error:
                return self.record.errors.append(repr(error))
            if "error" in reply:
                self.record.errors.append(str(reply["error"]))
            elif "updates" in reply:
                self.record.seconds[name].append(time.perf_counter() - since)
                self.record.answers.append((name, asked, digest(reply)))


def lesson(users: int, seconds: float, large: bool) -> tuple[Record, float, str]:
    """What the users saw, the peak memory in MB, and how the large geometry went."""
    record, peak, outcome = Record(), 0.0, "not asked for"
    with server() as process:
        Line(process.url, "warm", "embedding").wait_for({"rows": "2", "cols": "2"})
        began = time.perf_counter()

        def geometry() -> None:
            nonlocal outcome
            reply = Line(process.url, "large", "embedding").wait_for({"rows": "41", "cols": "41"})
            outcome = reply.get("error") or f"{time.perf_counter() - began:.0f} s"

        jobs = [User(process.url, seed, began + seconds, record).run for seed in range(users)]
        threads = [threading.Thread(target=job) for job in [*jobs, *[geometry] * large]]
        for thread in threads:
            thread.start()
        parent = psutil.Process(process.pid)
        while any(thread.is_alive() for thread in threads):
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family) / 1e6)
            time.sleep(0.25)
    return record, peak, outcome


def wrong_answers(record: Record) -> int:
    """How many answers differ from those that one user gets from a fresh server."""
    with server() as process:
        lines = {name: Line(process.url, "alone", name) for name in PANELS}
        return sum(digest(lines[n].wait_for(query)) != seen for n, query, seen in record.answers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("users", nargs="*", type=int, default=[30])
    parser.add_argument("--seconds", type=int, default=60, choices=range(5, 121), metavar="5-120")
    arguments = parser.parse_args()
    if max(arguments.users) > MOST_USERS:
        parser.error(f"at most {MOST_USERS} users")
    alone = statistics.median(lesson(1, arguments.seconds, large=False)[0].seconds["maps"])
    print(f"One user: the maps take {1000 * alone:.0f} ms (median)", flush=True)
    for users in arguments.users:
        record, peak, outcome = lesson(users, arguments.seconds, large=True)
        print(f"{users} users: peak {peak:.0f} MB; the 41×41 geometry took {outcome}")
        for name, seconds in record.seconds.items():
            median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
            ratio = f", {slow / alone:.1f} × one user's median" * (name == "maps")
            print(f"  {name}: median {1000 * median:.0f} ms, p95 {1000 * slow:.0f} ms{ratio}")
        print(f"  {record.superseded} requests were overtaken by the user's next change")
        print(f"  {len(record.errors)} errors {set(record.errors) or ''}", flush=True)
        print(f"  {wrong_answers(record)} of {len(record.answers)} answers differ", flush=True)


if __name__ == "__main__":
    main()
