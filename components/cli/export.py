"""Write one HTML file with a working beta slider, maps and embedding, for use with no server."""

import argparse

from . import options, output, world_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", default="cogeo.html", metavar="FILE", help="%(default)s")
    parser.add_argument("--goal", metavar="STATE", help="default: the map's, or the dashboard's")
    world_options.add_world_options(parser)
    options.add_agent_options(parser)
    output.add_quiet_option(parser)


def run(arguments: argparse.Namespace) -> int:
    from ..compute.standalone import solve_frames
    from ..standalone import standalone_html
    from ..view.places import default_ends
    from .worlds import read_world

    if arguments.output != "-":
        output.check_output(arguments.output, arguments.map)
    chosen, agent = read_world(arguments), options.read_agent(arguments)
    goal = default_ends(chosen.world)[1] if chosen.goal is None else chosen.goal
    with output.progress_bar("solving", arguments.quiet) as progress:
        frames = solve_frames(chosen.world, agent, goal, progress)
    output.deliver(arguments.output, standalone_html(frames, chosen.name or ""))
    if arguments.output != "-" and not arguments.quiet:
        output.say(f"wrote {arguments.output}")
    return 0
