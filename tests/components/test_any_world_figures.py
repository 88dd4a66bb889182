import base64
import re
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import plotly.graph_objects as go
import pytest

import cogeo_core as cg
from cogeo_core import presets, tradeoff
from cogeo_core.drawing.diagram import diagram
from cogeo_core.drawing.quantities import QUANTITIES
from cogeo_core.presets import TASKS
from components.cli import main
from components.figures import (
    atlases,
    curves,
    maps,
    marks,
    pairs,
    plans,
    priors,
    shapes,
    thumbnails,
)

ODD = "<b>$x_1$ & 100%"
WORLDS = {
    "named": cg.World.from_graph(nx.cycle_graph([ODD, "b", "c", "d"])),
    "hexagons": cg.GridWorld(3, 4, "hex", walls=[5], terrain={2: 4}, barriers=[(0, 1)]),
    "mud": cg.GridWorld(3, 4, terrain={2: 4}, barriers=[(0, 1), (1, 0)]).scrambled(0.5),
    "cliff": presets.cliff(),
}


def drawing(source):
    return ElementTree.fromstring(base64.b64decode(source.split(",")[1]))


@pytest.mark.parametrize("name", WORLDS)
def test_every_figure_of_any_world_is_valid_and_keeps_names_as_text(name):
    world, steps = WORLDS[name], QUANTITIES["steps"]
    solution, space = cg.solve(world, 0, 1), cg.solve_all(world, 1)
    (curve,), policies = tradeoff.trade_off(world, 0, [1, 2]), [solution.policy] * world.size
    figures = [
        marks.pinned_start(maps.policy_map(solution), 0, world),
        shapes.shape_figure(world, cg.embed(space), numbers=True),
        pairs.matrix_figure(world, space.free_energy, steps),
        atlases.atlas_figure(world, space.free_energy, steps, np.array(policies)),
        curves.trade_off_figure({world: [curve]}, solution.agent),
        curves.goal_picker(world, [0], "goals"),
        priors.prior_figure(world, curve),
    ]
    for figure in figures:
        go.Figure(figure)
        for trace in figure["data"]:
            trace.pop("meta", None)  # Plotly does not show it
        assert "<b>" not in str(figure) and "$" not in str(figure)
        for image in figure["layout"].get("images", ()):
            drawing(image["source"])
    assert "<b>" not in str(marks.route([1, 0, 2], world))
    drawing(thumbnails.atlas(world, space.free_energy, steps))


def test_a_map_of_nodes_gives_each_states_name_and_value():
    solution = cg.solve(WORLDS["named"], "c", 1)
    figure = maps.policy_map(solution)
    states = figure["data"][1]
    assert states["meta"]["names"] == [ODD, "b", "c", "d"]
    assert states["meta"]["values"] == pytest.approx(solution.free_energy, abs=1e-6)
    assert states["hovertext"][1].startswith(f"b<br>Free energy: {solution.free_energy[1]:.5g}")
    assert ODD in drawing(figure["layout"]["images"][1]["source"]).itertext()


def test_the_commands_write_pictures(tmp_path, capsys):
    maze, policy, shape = (tmp_path / name for name in ("maze.txt", "policy.PDF", "shape.svg"))
    maze.write_text("S..\n.#.\n..G\n")
    assert main(["solve", str(maze), "-o", str(policy)]) == 0
    assert policy.read_bytes().startswith(b"%PDF")
    assert main(["geometry", "--preset", "metro", "-o", str(shape)]) == 0
    assert {"Hill", "Airport"} <= set(ElementTree.parse(shape).getroot().itertext())
    assert main(["geometry", str(maze), "--no-embedding", "-o", str(shape)]) != 0
    assert "a picture is of the embedding" in capsys.readouterr().err


def test_the_key_gives_each_node_the_colour_of_its_dot():
    world = TASKS["metro"].build()
    _, *groups = drawing(plans.silhouette(world, coloured=True))
    key = {
        tuple(map(int, dot.split())): group.get("stroke")
        for group in groups
        for dot in re.findall(r"M(.*?)h0", group.get("d"))
    }
    dots = shapes.shape_figure(world, cg.embed(cg.solve_all(world, 1)))["data"][-1]
    places = np.rint(10 * diagram(world).centres[dots["customdata"]])
    assert [key[tuple(place)] for place in places] == dots["marker"]["color"]
