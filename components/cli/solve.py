"""Solve one goal: free energy, information, policy and prior."""

import argparse

from . import options, output, world_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    world_options.add_end_options(parser, several_goals=True)
    world_options.add_world_options(parser)
    options.add_agent_options(parser)
    output.add_output_options(parser)
    parser.add_argument(
        "--quantity",
        choices=("free_energy", "information", "steps", "live"),
        default="free_energy",
        help="what colours the states of a PDF, SVG or PNG (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    from cogeo_core.export import solution_bytes
    from cogeo_core.solver import solve_many

    from .summary import describe_solution
    from .worlds import read_world, state

    format = output.output_format(arguments)
    chosen, settings = read_world(arguments), options.agent_settings(arguments)
    goals = [state(chosen.world, "goal", at) for at in arguments.goals or ()] or chosen.goal
    if goals is None:
        raise ValueError(
            "the world marks no goal, so give --goal: a state's name or number, or ROW,COL"
        )
    with output.progress_bar("solving", arguments.quiet) as progress:
        (solution,) = solve_many(
            chosen.world, [goals], [arguments.beta], progress=progress, **settings
        )
    if format == "text":
        data = describe_solution(solution, chosen.start)
    elif format in output.PICTURES.values():
        from .pictures import policy_picture

        data = policy_picture(solution, chosen, arguments.quantity, format)
    else:
        data = solution_bytes(solution, format, start=chosen.start, name=chosen.name)
    output.deliver(arguments.output, data)
    return 0
