"""Run the app in waitress, with limits that suit a class."""

from __future__ import annotations

import logging
import socket
import sys
from contextlib import suppress
from typing import Any

import psutil
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server

from ..config import config

THREADS = 64
CONNECTIONS = 500  # Windows cannot watch more than 512
KEPT_OPEN = 64
_OPEN_FILES = 4096


class _Connection(HTTPChannel):
    """Closes after its reply if many others are open.

    A browser keeps six open, and waitress looks at every one whenever any has work. A class's would
    take most of its time, and then pass its limit.
    """

    server: Any
    requests: list[Any]

    def service(self) -> None:
        if len(self.server.active_channels) > KEPT_OPEN:
            self.requests[0].headers["CONNECTION"] = "close"
        super().service()


def server_for(app: Flask, listener: socket.socket) -> Any:
    """A server, to be started with `run`."""
    if sys.platform != "win32":  # macOS starts with 256 open files, too few for a class
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))
    if sys.platform == "linux":
        # Python's threads compute one at a time. Handing over between cores costs more than within
        # one, so keep to the present core. New threads inherit this.
        with suppress(OSError, psutil.Error):
            psutil.Process().cpu_affinity([psutil.Process().cpu_num()])
    # It warns of any request that has to wait, even the first, while its threads are starting.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=config().max_request_bytes,
        # Larger bodies would go to temporary files, and they may be data about people.
        inbuf_overflow=config().max_request_bytes,
        outbuf_overflow=sys.maxsize,
        outbuf_high_watermark=2**20,  # what an idle connection may keep
        ident="cogeo",
    )
    server.channel_class = _Connection
    return server
