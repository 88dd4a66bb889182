"""Fit beta to recorded paths, or compare models on held-out trials."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from . import output, world_options

if TYPE_CHECKING:
    from cogeo_core.behaviour import Paths


def column(text: str) -> tuple[str, str]:
    name, equals, heading = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"must be NAME=HEADING, such as state=pos, not {text!r}")
    return name.lower(), heading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("paths").add_argument
    add("paths", nargs="+", metavar="TABLE", help="CSV with a row for each state visited")
    add("--goal", metavar="STATE", help="of every trial, in place of a column")
    add("--column", type=column, action="append", help="NAME=HEADING, such as state=pos")
    add("--first", type=int, default=0, help="the number of the first state, row or column: 0 or 1")
    add("--swap-axes", action="store_true", help="rows and columns are exchanged")
    add("--y-up", action="store_true", help="rows count from the bottom")
    add("--bumps", type=str.lower, help="recorded or hidden (default: hidden if none is recorded)")
    add = parser.add_argument_group("analysis").add_argument
    models = "decision (default) or another measure, linear, shortest or random"
    add("--model", type=str.lower, nargs="+", help=f"{models}; several are compared")
    add("--compare", action="store_true", help="compare the model with its rivals")
    add("--by", nargs="+", metavar="COLUMN", help="fit each group alone, such as each subject")
    add("--lapse", type=float, help="hold the lapse at this value (default: fitted)")
    add("--folds", type=int, default=5, help="of a comparison (default: %(default)s)")
    world_options.add_world_options(parser, several=True, flags=("--map", "--world"))
    add = parser.add_argument_group("output").add_argument
    add(
        "-o",
        "--output",
        metavar="FILE",
        help="the table as CSV, or beta drawn as PDF, SVG or PNG (default: show the table)",
    )
    add("--left-out", metavar="FILE", help="list the steps that are not scored, as CSV")
    output.add_quiet_option(parser)


def run(arguments: argparse.Namespace) -> int:
    from cogeo_core import behaviour

    arguments.map = arguments.map or []
    picture = output.PICTURES.get(Path(arguments.output or "").suffix.lower())
    for target in {arguments.output, arguments.left_out} - {None, "-"}:
        format = output.EXTENSIONS.get(Path(target).suffix.lower(), "csv")
        if format not in ("csv", "text") and not (picture and target == arguments.output):
            raise ValueError(f"a table is written as CSV, so its file cannot be {target!r}")
        for source in (*arguments.paths, *arguments.map):
            output.check_output(target, source)
    if (
        arguments.left_out
        and arguments.output
        and Path(arguments.left_out) == Path(arguments.output)
    ):
        raise ValueError("--output and --left-out must be different files")
    paths = _read(arguments)
    for notice in paths.notices:
        output.say(f"note: {notice}")
    models, settings = arguments.model or [], {"by": arguments.by, "lapse": arguments.lapse}
    compare = arguments.compare or len(models) > 1
    with output.progress_bar("fitting", arguments.quiet) as progress:
        if compare:
            models = [*models, *behaviour.RIVALS * arguments.compare]
            table = behaviour.compare_models(
                paths, models, folds=arguments.folds, progress=progress, **settings
            )
        else:
            fits = behaviour.fit_groups(paths, *models, progress=progress, **settings)
            table = behaviour.fits_table(fits)
    if arguments.left_out:
        output.deliver(arguments.left_out, behaviour.frame_csv(paths.left_out, "left-out"))
    if picture:
        from .pictures import fit_picture

        drawn = table if compare or arguments.by else fits[0]
        output.deliver(arguments.output, fit_picture(drawn, picture))
        return 0
    if arguments.output:
        output.deliver(arguments.output, behaviour.frame_csv(table, "fit"))
        return 0
    shown = [table.drop(columns="bumps").dropna(axis=1, how="all")]
    if compare and arguments.by:
        shown.append(behaviour.summarise_comparison(table))
    for each in shown:
        lines = each.fillna({"bound": ""}).to_string(index=False, na_rep="").splitlines()
        print(*map(output.printable, lines), "", sep="\n")
    return 0


def _read(arguments: argparse.Namespace) -> Paths:
    from cogeo_core.behaviour import read_paths

    from .worlds import read_worlds, state

    if not (arguments.map or arguments.size or arguments.preset):
        raise ValueError("say which world the paths are in, with --map, --size or --preset")
    maps = read_worlds(arguments)
    worlds = {each.name: each.world for each in maps}
    if len(worlds) < len(maps):
        raise ValueError("the worlds must have different names, for the table's world column")
    goal = arguments.goal
    return read_paths(
        arguments.paths,
        worlds if len(maps) > 1 else maps[0].world,
        goal=None if goal is None else state(maps[0].world, "goal", goal),
        columns=dict(arguments.column or ()),
        first=arguments.first,
        swap_axes=arguments.swap_axes,
        y_up=arguments.y_up,
        bumps=arguments.bumps,
    )
