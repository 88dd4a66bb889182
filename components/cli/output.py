"""A command's output: results to standard output or a file, and messages to standard error."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

EXTENSIONS = {".txt": "text", ".csv": "csv", ".json": "json", ".npz": "npz"}
PICTURES = {".pdf": "pdf", ".svg": "svg", ".png": "png"}
EXTENSIONS |= PICTURES
PATIENCE = 1.0  # seconds before a progress bar appears


def say(message: str) -> None:
    print(f"cogeo: {printable(message)}", file=sys.stderr)


def printable(line: str) -> str:
    """A file's name or text must not add lines to the output, or send escape codes."""
    return "".join(letter if letter.isprintable() else " " for letter in line)


def add_output_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    group.add_argument(
        "--format",
        type=str.lower,
        choices=list(EXTENSIONS.values()),
        help="default: by the extension of FILE, or else a summary as text",
    )
    add_quiet_option(group)


def add_quiet_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress bar")


def output_format(arguments: argparse.Namespace) -> str:
    """The format to write. Call it first, so that no work is done for a file that cannot be."""
    if arguments.output in (None, "-"):
        if arguments.format in ("npz", "pdf", "png") and sys.stdout.isatty():
            raise ValueError(f"--format {arguments.format} is binary, so give a file with --output")
        return arguments.format or "text"
    check_output(arguments.output, arguments.map)
    format: str | None = arguments.format or EXTENSIONS.get(Path(arguments.output).suffix.lower())
    if format is None:
        raise ValueError(f"--output must end in {', '.join(EXTENSIONS)}, or else give --format")
    return format


def check_output(output: str, source: str | None) -> None:
    path = Path(output)
    if path.is_dir() or not path.parent.is_dir():
        raise ValueError(f"--output must be a file in a folder that exists, not {output!r}")
    replaced = path.is_file() or not path.exists()
    if (path.exists() and not os.access(path, os.W_OK)) or (
        replaced and not os.access(path.resolve().parent, os.W_OK)
    ):
        raise ValueError(f"--output must be a file that you may write, not {output!r}")
    if source and path.is_file() and path.samefile(source):
        raise ValueError(f"--output must not be the input itself, {output!r}")


def deliver(output: str | None, data: bytes) -> None:
    from cogeo_core.files import write_atomically

    if output is None or output == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    else:
        write_atomically(output, data)


@contextmanager
def progress_bar(label: str, quiet: bool) -> Iterator[Callable[[float], None]]:
    """A callback for the fraction done, which draws a bar once the work has proved long."""
    from tqdm import tqdm

    layout = "{l_bar}{bar}| {elapsed}"
    with tqdm(
        desc=label, total=1.0, bar_format=layout, delay=PATIENCE, miniters=0, disable=quiet
    ) as bar:

        def report(done: float) -> None:
            bar.update(min(done, 1.0) - bar.n)

        yield report
