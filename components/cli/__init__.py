"""The `cogeo` command.

A command is a module with a docstring, `add_arguments(parser)` and `run(arguments) -> int`. It
imports NumPy, Dash and the like inside `run`, so that `--help` is immediate.
"""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from cogeo_core import __version__

from . import serve
from .output import say

COMMANDS = ("solve", "geometry", "sweep", "fit", "export")
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see `{self.prog} --help`)")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="cogeo",
        description="The cognitive geometry of agents that pay for information. "
        "With no command, serve the dashboard and open it in a browser.",
    )
    parser.add_argument("--version", action="version", version=f"cogeo {__version__}")
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f".{name}", __name__)
        summary = (module.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(name, help=summary, description=summary)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. A failure is one line on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, its encoding lacks Greek and whatever else a name may hold.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = build_parser().parse_args(argv)
        return int(arguments.run(arguments))
    except SystemExit as finished:  # argparse's way out of --help and --version
        if not isinstance(finished.code, int):
            raise
        return finished.code
    except KeyboardInterrupt:
        say("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except OSError as error:
        say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
        return FAILED
    except (ValueError, RuntimeError, MemoryError) as error:
        say(f"error: {str(error) or 'out of memory'}")
        return BAD_INPUT if isinstance(error, ValueError) else FAILED
