"""Solve every goal: the distances, their embedding and the infodesics."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING, Any

from . import options, output, world_options

if TYPE_CHECKING:
    from cogeo_core.maps import Map

# Listed again here, so that --help need not import NumPy.
DISTANCES = ("free_energy", "information", "steps", "shortest_path", "commute_time", "successor")
METHODS = ("multistart", "plain", "nonmetric")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    world_options.add_world_options(parser)
    options.add_agent_options(parser)
    add = parser.add_argument_group("embedding").add_argument
    add("--dimensions", type=int, choices=(2, 3), default=3, help="default: %(default)s")
    add(
        "--distance",
        choices=DISTANCES,
        metavar="NAME",
        default="free_energy",
        help="what is embedded, and the matrix of a CSV: %(choices)s (default: %(default)s)",
    )
    add(
        "--method",
        choices=METHODS,
        default="multistart",
        help="MDS from many starts, or scikit-learn's plain or non-metric (default: %(default)s)",
    )
    add("--no-embedding", action="store_true", help="give the distances alone")
    routes = parser.add_argument_group("infodesics, found if there are a start and a goal")
    world_options.add_end_options(routes)
    add = routes.add_argument
    add("--epsilon", type=float, default=0.05, help="a gap is less than this (default: 0.05)")
    add("--max-states", type=int, default=5, metavar="N", help="in a route (default: 5)")
    add("--min-states", type=int, default=3, metavar="N", help="in a route (default: 3)")
    add("--limit", type=int, default=20, metavar="N", help="how many routes (default: 20)")
    add("--routes-only", action="store_true", help="write the routes, without the distances")
    output.add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from cogeo_core.embedding import embed
    from cogeo_core.embedding.shape import check_settings
    from cogeo_core.export import routes_bytes, space_bytes
    from cogeo_core.routes import infodesics
    from cogeo_core.solver import solve_all

    from .summary import describe_space
    from .worlds import read_world

    format = output.output_format(arguments)
    chosen, settings = read_world(arguments), options.agent_settings(arguments)
    search = _search(arguments, chosen, format)
    scaling = {key: getattr(arguments, key) for key in ("dimensions", "distance", "method")}
    if embedding := not (arguments.no_embedding or arguments.routes_only):
        check_settings(chosen.world, **scaling)
    elif format in output.PICTURES.values():
        raise ValueError("a picture is of the embedding, so drop --no-embedding and --routes-only")
    with output.progress_bar("solving", arguments.quiet) as progress:
        space = solve_all(chosen.world, arguments.beta, progress=progress, **settings)
    routes, shape = infodesics(space, **search) if search else None, None
    if embedding:
        with output.progress_bar("embedding", arguments.quiet) as progress:
            shape = embed(space, **scaling, progress=progress)
    recorded = {**search, "name": chosen.name}
    if format == "text":
        data = describe_space(space, shape, routes)
    elif shape and format in output.PICTURES.values():
        from .pictures import shape_picture

        data = shape_picture(space, shape, routes or (), format)
    elif arguments.routes_only:
        data = routes_bytes(space, routes or (), format, **recorded)
    else:
        data = space_bytes(
            space, format, shape=shape, routes=routes, distance=arguments.distance, **recorded
        )
    output.deliver(arguments.output, data)
    return 0


def _search(arguments: argparse.Namespace, chosen: Map, format: str) -> dict[str, Any]:
    """The keywords of `infodesics`, checked before the long solve; empty if none are wanted."""
    from cogeo_core.routes import search_settings

    keywords = ("epsilon", "max_states", "min_states", "limit")
    search = search_settings(*(getattr(arguments, key) for key in keywords))
    asked = arguments.routes_only or arguments.start is not None or arguments.goal is not None
    if chosen.start is None or chosen.goal is None:
        if asked:
            raise ValueError("infodesics need both --start and --goal")
        return {}
    if format == "csv" and not arguments.routes_only:
        if asked:
            raise ValueError("a CSV holds one table: add --routes-only, or drop --start and --goal")
        return {}
    ends = {end: chosen.world.check_state(end, getattr(chosen, end)) for end in ("start", "goal")}
    return ends | search
