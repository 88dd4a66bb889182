"""Serve the dashboard and open it in a browser."""

import argparse
import errno
import gc
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

DEFAULT_PORT = 8050
_BACKLOG = 1024


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets other machines in (default: %(default)s)",
    )
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, help="0 picks a free one (default: %(default)s)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")
    parser.add_argument(
        "--cache-dir", metavar="FOLDER", help="where results are kept (default: your cache folder)"
    )
    parser.add_argument(
        "--url-prefix", metavar="PATH", help="serve under a path such as /cogeo/, behind a proxy"
    )
    parser.add_argument("--lessons", metavar="FOLDER", help="a folder of your own lessons (.toml)")


def run(arguments: argparse.Namespace) -> int:
    from ..config import config

    # Through the environment, the settings reach the worker processes too.
    if arguments.cache_dir:
        os.environ["COGEO_CACHE_DIR"] = str(arguments.cache_dir)
    if arguments.url_prefix:
        os.environ["COGEO_URL_PREFIX"] = arguments.url_prefix
    if arguments.lessons:
        os.environ["COGEO_LESSONS_DIR"] = arguments.lessons
    try:
        settings = config()
        if settings.lessons_dir and not settings.lessons_dir.is_dir():
            raise ValueError(f"there is no folder of lessons at {settings.lessons_dir}")
        listener = _listen(arguments.host, arguments.port)
    except ValueError as error:
        print(f"cogeo: {error}", file=sys.stderr)
        return 2

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too closes the workers
    with listener, suppress(KeyboardInterrupt):
        url = _address(listener) + settings.url_prefix
        print(f"cogeo is at {url} (press Ctrl+C to stop)", flush=True)
        if not arguments.no_browser and _has_desktop():
            # The browser starts while the app is imported; its request waits at the socket.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        _serve(listener)
    return 0


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise ValueError(f"--port must be from 0 to 65535, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ValueError(f"port {port} is in use; choose another with --port") from None
        raise ValueError(f"cannot listen on {host}, port {port}: {error.strerror}") from None


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _has_desktop() -> bool:
    """Without one, `webbrowser` would fill the terminal with a text browser."""
    return sys.platform != "linux" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def _serve(listener: socket.socket) -> None:
    gc.disable()  # imports leave next to no garbage, and looking for it is a tenth of the start
    from ..compute.jobs import shut_down
    from ..server.application import create_app
    from ..server.listening import server_for

    gc.freeze()
    gc.enable()
    try:
        server_for(create_app().server, listener).run()
    finally:
        shut_down()
