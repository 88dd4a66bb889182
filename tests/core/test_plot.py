import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import cogeo_core as cg
from cogeo_core import plot, tradeoff
from cogeo_core.drawing.diagram import diagram
from cogeo_core.plot.files import figure_bytes
from cogeo_core.presets import TASKS
from cogeo_core.routes import price_route

ODD = "$x_1$ & 100%"
NAMED = cg.World.from_graph(nx.cycle_graph([ODD, "_b", r"$\oops{$", "<d>"]))
ROOM = cg.GridWorld(3, 5, "manhattan", walls=[3, 9])  # state 4 is cut off


def part(ax, gid):
    return [each for each in ax.collections if each.get_gid() == gid]


def written(draw):
    drawing = ElementTree.fromstring(figure_bytes(draw, "svg"))
    return {text.text for text in drawing.iterfind(".//{*}text")}


def test_a_policy_has_row_0_on_top_its_goal_and_an_arrow_wherever_there_is_a_choice():
    solution, ax = cg.solve(ROOM, goal=0, beta=100), Figure().add_subplot()
    assert plot.policy(solution, "steps", ax) is ax and ax.yaxis_inverted()
    (cells,), (goal,) = part(ax, "states"), part(ax, "goal")
    expected = np.ma.masked_invalid(-solution.value[ROOM.states])
    assert cells.get_array().tolist() == expected.tolist()
    assert goal.get_paths()[0].get_extents().bounds == (0, 0, 1, 1)
    shafts = np.array([line[:2] for each in part(ax, "arrows") for line in each.get_segments()])
    states = shafts[:, 0].astype(int) @ [1, 5]
    assert set(states) == set(ROOM.states) - {0, 4}
    assert np.sign(np.diff(shafts[states == 10], axis=1)).tolist() == [[[0, -1]]], "north"


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_neighbouring_panels_do_not_overprint_their_colour_bars(layout):
    figure = Figure((7, 3.5), layout=layout)
    for quantity, ax in zip(("information", "free_energy"), figure.subplots(1, 2), strict=True):
        plot.policy(cg.solve(ROOM, 0, 1), quantity, ax)
    figure.draw_without_rendering()
    boxes = [ax.get_tightbbox() for ax in figure.axes]
    assert len(boxes) == 4 and not any(a.overlaps(b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("task", ["hanoi3", "communities", "heading", "cliff", "archer_rooms"])
def test_each_task_is_drawn_where_its_diagram_lies(task):
    world, start, goal = TASKS[task].build(), TASKS[task].start, TASKS[task].goal
    ax = plot.route(cg.solve(world, goal, 1), [start, goal], Figure().add_subplot())
    ax.figure.draw_without_rendering()
    middles = [
        path.get_extents().get_points().mean(0) for path in part(ax, "states")[0].get_paths()
    ]
    assert middles == pytest.approx(diagram(world).centres[world.states])
    assert part(ax, "arrows") and part(ax, "route")


def test_names_are_drawn_as_typed():
    space, names = cg.solve_all(NAMED, beta=1), set(NAMED.names)
    curves = tradeoff.trade_off(NAMED, [0, 2], betas=[1, 2])
    assert names <= written(lambda ax: plot.policy(cg.solve(NAMED, ODD, 1), ax=ax))
    assert names <= written(lambda ax: plot.shape(NAMED, cg.embed(space), ax, labels=True))
    assert names <= written(lambda ax: plot.route(NAMED, [ODD, "_b", "<d>"], ax))
    assert names <= written(lambda ax: plot.distances(space, ax=ax))
    assert f"Goal {ODD}" in written(lambda ax: plot.trade_off(curves, ax))


def test_type_follows_the_users_settings_and_labels_never_overprint():
    world = cg.GridWorld(7, 7)
    shape = cg.embed(cg.solve_all(world, beta=0.05))
    with matplotlib.rc_context({"font.size": 6, "font.family": "serif", "text.color": "red"}):
        ax = plot.shape(
            world, shape, Figure((3.4, 3.4)).add_subplot(), labels=True, route=[0, 8, 6]
        )
        ax.figure.draw_without_rendering()
    assert {(t.get_fontsize(), *t.get_fontfamily(), t.get_color()) for t in ax.texts} == {
        (6, "serif", "red")
    }
    assert [text.get_text() for text in ax.texts[:3]] == ["0", "8", "6"] and len(ax.texts) > 20
    boxes = [text.get_window_extent() for text in ax.texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_a_distant_camera_overhead_shows_x_and_y():
    world = cg.GridWorld(3, 4)
    shape = cg.embed(cg.solve_all(world, beta=1))
    camera = {"eye": (0, 0, 1e4), "up": (0, 1, 0)}
    seen = part(plot.shape(world, shape, camera=camera), "states")[0].get_offsets()
    flat = shape.points[np.argsort(shape.points[:, 2]), :2]  # the nearest is drawn last
    assert np.sort(seen, 0) / np.ptp(seen) == pytest.approx(
        np.sort(flat - (flat.min(0) + flat.max(0)) / 2, 0) / np.ptp(flat, 0).max(), abs=1e-3
    )


def test_a_trade_off_breaks_at_jumps_and_a_fit_marks_its_interval():
    (curve,) = tradeoff.trade_off(cg.GridWorld(5, 5), 6)
    line, *jumps = plot.trade_off(curve).lines
    assert len(jumps) == len(curve.jumps) == np.isnan(line.get_xdata()).sum() > 0
    fit = cg.fit(cg.simulate(cg.GridWorld(3, 3), goal=4, beta=1))
    profile, best, interval, _ = plot.fit(fit).lines
    assert profile.get_ydata().max() == pytest.approx(0, abs=1e-6) and best.get_xdata() == fit.beta
    assert tuple(interval.get_xdata()) == fit.beta_interval


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plot.policy(ROOM), "solution must be a Solution"),
        (lambda: plot.policy(cg.solve(ROOM, 0, 1), "F"), "quantity must be"),
        (lambda: plot.policy(cg.solve(ROOM, 0, 1), ax=Figure().subplots(2)), "one ordinary"),
        (lambda: plot.policy(cg.solve(ROOM, 0, 1), limits=(2, 1)), "the lower first"),
        (lambda: plot.state_values(ROOM, [1, 2]), "each of the 13 free states"),
        (lambda: plot.shape(ROOM, cg.embed(cg.solve_all(NAMED, 1))), "Shape of this world"),
        (lambda: plot.route(ROOM, [0, 3]), "is a wall"),
        (lambda: plot.trade_off([]), "must be a Curve"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_threads_get_the_files_that_they_would_alone():
    def make(goal):
        return figure_bytes(lambda ax: plot.policy(cg.solve(ROOM, goal, 1), ax=ax), "pdf")

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(make, range(3))) == list(map(make, range(3)))


def test_frames_have_a_row_for_each_free_state_or_pair():
    solution, space = cg.solve(ROOM, goal=0, beta=1), cg.solve_all(ROOM, beta=1)
    states = solution.to_frame().set_index("state")
    assert states.index.tolist() == ROOM.states.tolist()
    assert states.loc[7, ["row", "col", "policy_W"]].tolist() == [1, 2, solution.policy[7, 3]]
    assert states.index[states.policy_N.isna()].tolist() == [0, 4], "no choice is made there"
    assert states.index[states.is_goal].tolist() == [0]
    pairs = space.to_frame()
    assert len(pairs) == 13**2
    assert pairs.free_energy.tolist() == space.free_energy[pairs.start, pairs.goal].tolist()
    assert (pairs.goal_name.astype(int) == pairs.goal).all()


def test_results_go_by_names_in_frames_and_reprs_and_have_pictures():
    solution, space = cg.solve(NAMED, ODD, beta=1), cg.solve_all(NAMED, beta=1)
    shape, priced = cg.embed(space, 2), price_route(space, [0, 1, 2])
    routes, (curve,) = cg.infodesics(space, 0, 2, epsilon=9), tradeoff.trade_off(NAMED, 0, [1, 2])
    assert solution.to_frame().name.tolist() == shape.to_frame().name.tolist() == list(NAMED.names)
    assert routes.to_frame().gap.tolist() == [route.gap for route in routes]
    assert routes.to_frame().path[0].startswith(f"{ODD} → ")
    assert priced.to_frame().start_name.tolist() == [ODD, "_b"]
    assert priced.to_frame().cost.sum() == pytest.approx(priced.cost)
    assert curve.to_frame()[["goal", "beta"]].to_numpy().tolist() == [[ODD, 1], [ODD, 2]]
    assert repr(solution).startswith(f"<Solution for goal {ODD} at β = 1: mean F ")
    for result in (solution, space, shape, priced, curve):
        assert len(repr(result)) < 90 and result._repr_png_().startswith(b"\x89PNG")


def test_heavy_libraries_are_imported_only_where_they_are_used():
    code = """
import sys
import components.server.application
import cogeo_core as cg
world = cg.presets.metro()
repr(cg.solve(world, 0, 1)), repr(cg.embed(cg.solve_all(world, 1)))
print(*{"matplotlib", "networkx", "pandas"} & sys.modules.keys())
cg.solve(world, 0, 1)._repr_png_()
print(*{"matplotlib.pyplot", "networkx", "pandas"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []


def test_values_with_states_as_keys_go_to_those_states():
    def drawn(world, values):
        (cells,) = part(plot.state_values(world, values, Figure().add_subplot()), "states")
        return cells.get_array().tolist()

    named = {"<d>": 3, ODD: 1, "_b": 2}
    assert drawn(NAMED, named) == drawn(NAMED, pd.Series(named)) == [1, 2, None, 3]
    column = cg.solve(ROOM, 0, 1).to_frame().set_index("state")["col"]
    assert drawn(ROOM, column.sort_values()) == drawn(ROOM, column.reset_index(drop=True))


def test_a_table_of_fits_is_drawn_as_an_interval_for_each_group():
    table = cg.fit(cg.simulate(ROOM, 0, 0.5, subjects=3), by="subject")
    ax = plot.fit(table, Figure().add_subplot())
    assert [text.get_text() for text in ax.get_yticklabels()] == ["1", "2", "3"]
    ends = np.array(ax.collections[0].get_segments())[..., 0]
    assert ends.tolist() == table[["beta_low", "beta_high"]].to_numpy().tolist()


def test_a_matrix_can_be_of_a_rival_distance():
    ax = plot.distances(cg.solve_all(NAMED, 1), "shortest_path", Figure().add_subplot())
    assert ax.images[0].get_array()[0].tolist() == [0, 1, 2, 1]
