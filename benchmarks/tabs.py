"""Browser tabs, simulated: they ask for panels as assets/runtime/panels.js does.

They share the server's processors, so they are coroutines of one thread and parse little.
"""

import asyncio
import json
import re
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from components.view import SCHEMA

TIMEOUT = 30  # seconds
LEAD, HEAD_START, TWO_FRAMES = "maps", 0.15, 2 / 60  # other panels wait until the lead is drawn
Query = dict[str, str]
Reply = dict[str, Any]


@dataclass
class Record:
    """What the students saw. An answer is a panel, a query and the checksum of its updates."""

    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    answers: list[tuple[str, Query, int]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    requests: int = 0
    changes: int = 0
    overtaken: int = 0

    def percentiles(self, panel: str) -> tuple[float, float]:
        """The median and the 95th."""
        median, slow = np.percentile(self.seconds[panel] or [np.nan], [50, 95])
        return median, slow


class Line:
    """One panel of one tab, on a connection of its own."""

    def __init__(self, url: str, tab: str, name: str) -> None:
        self.address, self.tab, self.name = urlsplit(url), tab, name
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.pending: Query | None = None
        self.drafted = False

    async def ask(self, query: Query, payload: object = None) -> Reply:
        """The reply, with a checksum in place of its updates."""
        ask = {"name": self.name, "tab": self.tab, "query": query, "payload": payload}
        repeat = query == self.pending
        ask |= {"repeat": repeat, "drafted": repeat and self.drafted}
        async with asyncio.timeout(TIMEOUT):
            body = await self._post(json.dumps(ask).encode())
        before, found, rest = body.partition(b'"updates":')
        if found:
            updates, keys, after = rest.rpartition(b',"keys":')
            body = b"%b%b%d%b%b" % (before, found, zlib.crc32(updates), keys, after)
        reply: Reply = json.loads(body)
        self.pending = query if "pending" in reply else None
        self.drafted = "draft" in reply or (repeat and self.drafted)
        return reply

    async def _post(self, body: bytes) -> bytes:
        if not self.streams or self.streams[0].at_eof():  # a server may close an idle connection
            self.close()
            self.streams = await asyncio.open_connection(self.address.hostname, self.address.port)
        reader, writer = self.streams
        head = f"POST /panel HTTP/1.1\r\nHost: {self.address.netloc}\r\n"
        head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write(head.encode() + body)
        headers = (await reader.readuntil(b"\r\n\r\n")).lower()
        reply = await reader.readexactly(int(re.findall(rb"content-length: (\d+)", headers)[0]))
        if b"connection: close" in headers:
            self.close()
        return reply

    async def wait_for(self, query: Query, payload: object = None) -> Reply:
        while "pending" in (reply := await self.ask(query, payload)):
            await asyncio.sleep(reply.get("pause", 0))
        return reply

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None


class Tab:
    """Keeps its panels up to date with its view, and records how long each takes."""

    def __init__(self, url: str, name: str, record: Record, panels: tuple[str, ...]) -> None:
        self.url, self.name, self.record = url, name, record
        self.query, self.since = Query(), time.perf_counter()
        self.lines = [Line(url, name, panel) for panel in panels]
        self.busy: dict[Line, asyncio.Task[None]] = {}
        self.holding: asyncio.Task[None] | None = None
        self.read: dict[Line, dict[str, str | None]] = {}  # by its last reply

    def show(self, query: Query) -> None:
        """Change the view."""
        self.query, self.since = query, time.perf_counter()
        self.record.changes += 1
        if lead := self._ask([line for line in self.lines if line.name == LEAD]):
            self.holding = asyncio.create_task(self._ask_after(lead))
        else:
            self._ask(self.lines)

    def _ask(self, lines: list[Line]) -> list[asyncio.Task[None]]:
        outdated = list(filter(self._outdated, lines))
        for line in outdated:
            if line not in self.busy:
                self.busy[line] = asyncio.create_task(self._update(line))
            else:
                self.record.overtaken += 1
        return [self.busy[line] for line in outdated]

    async def _ask_after(self, lead: list[asyncio.Task[None]]) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(HEAD_START):
                await asyncio.wait(lead)
                await asyncio.sleep(TWO_FRAMES)
        self._ask([line for line in self.lines if line.name != LEAD])

    async def act(self, name: str, payload: object) -> None:
        line, began = Line(self.url, self.name, name), time.perf_counter()
        with self._noting_faults(line):
            reply = await line.wait_for(self.query, payload)
            if "updates" not in reply:
                raise ValueError(reply)
            self.record.seconds[name].append(time.perf_counter() - began)
        line.close()

    async def settle(self, panel: str = "") -> None:
        """Wait for one panel, or for all."""
        if self.holding:
            await self.holding
        await asyncio.gather(
            *(task for line, task in self.busy.items() if panel in ("", line.name))
        )

    def close(self) -> None:
        if self.holding:
            self.holding.cancel()
        for task in self.busy.values():
            task.cancel()
        for line in self.lines:
            line.close()

    def _outdated(self, line: Line) -> bool:
        read = self.read.get(line)
        return read is None or any(self.query.get(key) != text for key, text in read.items())

    async def _update(self, line: Line) -> None:
        record, reply = self.record, Reply()
        with self._noting_faults(line):
            while "pending" in reply or self._outdated(line):
                asked, since = self.query, self.since
                record.requests += 1
                reply = await line.ask(asked)
                self.read[line] = {key: asked.get(key) for key in reply.get("keys", SCHEMA)}
                if "error" in reply:
                    record.errors.append(reply["error"])
                elif "updates" in reply:
                    record.seconds[line.name].append(time.perf_counter() - since)
                    record.answers.append((line.name, asked, reply["updates"]))
                elif pause := reply.get("pause"):
                    await asyncio.sleep(pause)
        del self.busy[line]

    @contextmanager
    def _noting_faults(self, line: Line) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, ValueError, LookupError) as error:
            self.record.errors.append(repr(error))
            line.close()
