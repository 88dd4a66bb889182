"""A worker process, seen from the server (`Worker`) and from inside (`main`).

It is a fresh interpreter that talks over its standard input and output. multiprocessing would
either fork a threaded server or import the main script, and with it Dash, in every worker.
"""

import logging
import os
import queue
import struct
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from typing import IO

from ...config import config
from .cache import CODE_VERSION, results
from .codec import decode, encode, is_ours
from .signals import Abandoned, Busy, listener

READY, RUN, STOP, PROGRESS, DONE, FAILED, STOPPED = range(7)
_HEADER = struct.Struct("<BQ")
_REPORT_SECONDS = 0.05
_MEMORY_MB = 16
_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# Ctrl+C reaches the whole terminal, and is the server's to handle.
_START = f"""import os, signal, sys  # cogeo worker
signal.signal(signal.SIGINT, signal.SIG_IGN)
if hasattr(os, "nice"): os.nice(int(sys.argv[1]))
from {__name__} import main
main(sys.argv[2:])"""


def _send(pipe: IO[bytes], kind: int, payload: bytes = b"") -> None:
    pipe.write(_HEADER.pack(kind, len(payload)))
    pipe.write(payload)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> tuple[int, bytes]:
    header = pipe.read(_HEADER.size)
    if len(header) == _HEADER.size:
        kind, size = _HEADER.unpack(header)
        if len(payload := pipe.read(size)) == size:
            return kind, payload
    raise BrokenPipeError("the other process has ended")


class Worker:
    """Starts a process and waits until it has imported `modules`. Raises OSError if it fails."""

    def __init__(self, heavy: bool, modules: Iterable[str]) -> None:
        priority = "IDLE_PRIORITY_CLASS" if heavy else "BELOW_NORMAL_PRIORITY_CLASS"
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, "15" if heavy else "10", *modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, priority, 0),  # Windows has these in place of nice
            env={
                **os.environ,
                **_ONE_THREAD,
                "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
                "COGEO_MEMORY_MB": str(min(_MEMORY_MB, config().memory_mb)),
            },
        )
        assert self.process.stdin and self.process.stdout
        self._orders, self._replies = self.process.stdin, self.process.stdout
        try:
            _receive(self._replies)
        except OSError:
            self.close()
            raise

    def send(self, kind: int, payload: bytes = b"") -> None:
        with suppress(OSError, ValueError):  # `outcome` notices a process that has gone
            _send(self._orders, kind, payload)

    def outcome(self, progress: Callable[[float], None]) -> tuple[int, bytes]:
        """Wait for the job to end. Raise OSError if the process does."""
        while (reply := _receive(self._replies))[0] == PROGRESS:
            progress(float(reply[1]))
        return reply

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self._orders, self._replies):
            with suppress(OSError):
                pipe.close()


def main(modules: list[str]) -> None:
    # Take the pipes for ourselves, so that a stray print cannot garble a reply.
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    jobs: queue.SimpleQueue[tuple[bytes, threading.Event]] = queue.SimpleQueue()

    def take_orders() -> None:
        stop = threading.Event()
        try:
            while True:
                kind, call = _receive(orders)
                if kind == RUN:
                    jobs.put((call, stop := threading.Event()))
                else:
                    stop.set()
        finally:  # the pipe closes when the server ends, however it ends
            os._exit(0)

    threading.Thread(target=take_orders, daemon=True).start()
    for module in modules:
        import_module(module)
    with suppress(BrokenPipeError):
        _send(replies, READY)
        while True:
            _send(replies, *_run(*jobs.get(), replies))
    os._exit(0)


def _run(call: bytes, stop: threading.Event, replies: IO[bytes]) -> tuple[int, bytes]:
    reported = 0.0

    def listen(fraction: float | None) -> None:
        nonlocal reported
        if stop.is_set():
            raise Abandoned
        if fraction is not None and time.monotonic() > reported + _REPORT_SECONDS:
            reported = time.monotonic()
            _send(replies, PROGRESS, b"%f" % min(1.0, max(0.0, fraction)))

    listener.set(listen)
    try:
        version, call = decode(call)
        if version != CODE_VERSION:
            raise Busy("cogeo was upgraded while it was running. Restart its server.")
        key, module, name, args, keywords = decode(call)
        function = getattr(import_module(module), name).__wrapped__
        return DONE, results().fetch(key, lambda: function(*args, **dict(keywords)))
    except Abandoned:
        return STOPPED, b""
    except Exception as error:
        kind = type(error)
        if is_ours(kind.__module__):
            return FAILED, encode((kind.__module__, kind.__name__, str(error)))
        if isinstance(error, ValueError):
            return FAILED, encode(("builtins", "ValueError", str(error)))
        logging.getLogger("cogeo").exception("A background job failed")
        return FAILED, encode(("builtins", "RuntimeError", f"{kind.__name__}: {error}"))
