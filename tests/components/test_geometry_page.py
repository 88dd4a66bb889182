import base64
from itertools import cycle, permutations

import numpy as np
import pytest
from scipy.spatial.distance import pdist

import cogeo_core as cg
from cogeo_core import embedding
from cogeo_core.drawing.quantities import QUANTITIES
from cogeo_core.geometry import DISTANCES, distances
from components import compute
from components.cli import geometry as command
from components.compute import geometry
from components.compute.jobs.signals import listener
from components.figures import atlases, pairs, shapes
from components.pages.common.sidebar import BETA_STOPS
from components.pages.geometry import options
from components.pages.geometry.options import COLOUR, PICTURE
from components.view import View
from components.view.worlds import world_query
from tests.components import panels

WORLD = cg.GridWorld(3, 4, "manhattan", walls=[5])
PIECES = cg.GridWorld(3, 5, "manhattan", walls=[2, 7, 12, 3, 9])
PANELS = ("geometry_shape", "sweep", "shepard", "neighbours", "study")


def reply(name, world=WORLD, **keys):
    return panels.ask(name, **world_query(world) | keys)


def ask(name, world=WORLD, **keys):
    return panels.shown(name, **world_query(world) | keys)


def values(updates, graph):
    return np.array(updates.figures[f"{graph}"]["data"][0]["z"], dtype=float)


def dots(figure):
    return next(trace for trace in figure["data"] if trace["name"] == "states")


def near(expected):
    return pytest.approx(expected, abs=1e-4, nan_ok=True)


@pytest.fixture(scope="module")
def space():
    return cg.solve_all(WORLD, 0.3)


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize(("distance", "method"), list(zip(DISTANCES, cycle(embedding.METHODS))))
def test_the_shape_is_the_cores_to_scale(space, dimensions, distance, method):
    updates = ask("geometry_shape", dimensions=dimensions, distance=distance, method=method)
    shape = embedding.embed(space, dimensions, distance=distance, method=method)
    trace = dots(updates.figures["geometry-shape"])
    drawn = pdist(np.array([trace[axis] for axis in "xyz"[:dimensions]]).T)
    true = pdist(shape.points[trace["customdata"]])
    assert drawn / drawn.max() == pytest.approx(true / true.max(), abs=1e-3)
    reading = updates.children["geometry-shape-reading"]
    assert f"{shape.stress:.3f}" in reading
    assert f"Trustworthiness {shape.trustworthiness:.3f}" in reading


def test_every_distance_and_method_is_on_the_page_and_the_command_line(space):
    assert tuple(options.DISTANCE.options) == command.DISTANCES == DISTANCES
    assert tuple(options.METHOD.options) == command.METHODS == tuple(embedding.METHODS)
    for name in DISTANCES:
        costs = distances(space, name)[np.ix_(WORLD.states, WORLD.states)]
        assert values(ask("study", picture="matrix", distance=name), "distance-matrix") == near(
            costs
        )
        for picture in ("asymmetry", "reach", "atlas"):
            assert ask("study", picture=picture, distance=name).figures


def test_each_colour_is_the_quantity_that_it_names(space):
    costs = space.free_energy[np.ix_(WORLD.states, WORLD.states)]
    expected = {
        "from_start": (costs[1] + costs[:, 1]) / 2,
        "to_reach": costs.sum(axis=0) / 10,
        "to_leave": costs.sum(axis=1) / 10,
        "free_energy": costs[:, 2],
        "information": space.information[WORLD.states, 2],
        "steps": -space.value[WORLD.states, 2],
        "live": cg.solve(WORLD, 2, 0.3).live[WORLD.states],
        "pivots": values(ask("study", picture="pivots"), "pivot-map").ravel()[WORLD.states],
    }
    assert set(expected) == set(COLOUR.options) - {"class"}
    for colour, wanted in expected.items():
        figure = ask("geometry_shape", colour=colour, start=1, goal=2).figures["geometry-shape"]
        assert dots(figure)["marker"]["color"] == near(wanted), colour


def test_the_sweep_holds_the_solved_shapes_whatever_the_views_beta():
    answered = reply("sweep", sweep=1)
    sweep = panels.Shown.of(answered).props["sweep-player", "sweep"]
    assert "beta" not in answered["keys"]
    assert sweep["betas"][0] == 100 and sweep["betas"][-1] == 0.01
    assert set(geometry.BETAS + geometry.FEW_BETAS) <= set(BETA_STOPS)
    expected = embedding.sweep(WORLD, sweep["betas"])
    assert sweep["stresses"] == near(expected.stresses)
    for frame, wanted in zip(sweep["frames"], expected.frames, strict=True):
        assert near(shapes.unit_points(wanted)) == np.array(frame, dtype=float).T
    assert len(sweep["seconds"]) == len(sweep["betas"]) - 1 and min(sweep["seconds"]) > 0


def test_a_shared_prior_is_shared_in_every_frame():
    sweep = ask("sweep", sweep=1, shared_prior=1).props["sweep-player", "sweep"]
    stress = sweep["stresses"][sweep["betas"].index(0.3)]
    assert (
        f"{stress:.3f}" in ask("geometry_shape", shared_prior=1).children["geometry-shape-reading"]
    )
    assert f"{stress:.3f}" not in ask("geometry_shape").children["geometry-shape-reading"]


@pytest.mark.parametrize("large", [False, True])
def test_the_sweeps_progress_only_rises(monkeypatch, large):
    monkeypatch.setattr(geometry, "_is_large", lambda *_: large)
    world, heard = cg.GridWorld(3, 3, bump_cost=1.5 + large), []
    before = listener.set(heard.append)
    try:
        sweep = geometry.sweep(world, View({}).agent, 3, "free_energy")
    finally:
        listener.reset(before)
    fractions = [fraction for fraction in heard if fraction is not None]
    assert fractions == sorted(fractions) and fractions[0] < 0.1 and fractions[-1] == 1
    assert tuple(sweep.betas) == (geometry.FEW_BETAS if large else geometry.BETAS)
    assert sweep.stresses[-1] == near(embedding.embed(cg.solve_all(world, 0.01)).stress)


def test_a_sweep_leaves_out_a_beta_with_no_solution_and_says_so(monkeypatch):
    def shape(world, agent, *rest):
        if agent.beta < 0.05:
            raise cg.DivergenceError("The cost is infinite.")
        return compute.shape(world, agent, *rest)

    monkeypatch.setattr(geometry, "shape", shape)
    sweep = ask("sweep", cg.GridWorld(2, 3), sweep=1).props["sweep-player", "sweep"]
    assert sweep["betas"][-1] == 0.05 and "β = 0.02, 0.01." in sweep["note"]


def test_the_shepard_plot_and_neighbours_are_true_distances(space):
    true = (space.free_energy + space.free_energy.T) / 2
    cloud = ask("shepard").figures["shepard-plot"]["data"][0]
    across, up = np.array(cloud["x"]), np.array(cloud["y"])
    assert across == near(true[tuple(np.transpose(cloud["customdata"]))]) and len(across) == 55
    assert np.linalg.norm(up - across) / np.linalg.norm(up) == near(embedding.embed(space).stress)
    spokes = ask("neighbours", start=6).marks["neighbours"][0]["states"]
    order = np.argsort(true[6].round(6), kind="stable")  # mirror images go by state number
    assert spokes[::2] == [6] * 6 and spokes[1::2] == order[1:7].tolist()


def test_the_matrix_and_mean_costs_run_from_start_to_goal(space):
    costs = space.free_energy[np.ix_(WORLD.states, WORLD.states)]
    updates = ask("study", picture="matrix", start=1, goal=11)
    assert values(updates, "distance-matrix") == near(costs)
    assert updates.figures["distance-matrix"]["data"][0]["customdata"][1][10] == [1, 11]
    assert values(updates, "row-map").ravel() == near(space.free_energy[1])
    assert values(updates, "column-map").ravel() == near(space.free_energy[:, 11])
    excess = values(ask("study", picture="reach"), "trap-map").ravel()[WORLD.states]
    assert excess == near((costs.sum(axis=1) - costs.sum(axis=0)) / 10)


def test_each_map_of_an_atlas_lies_where_its_goal_does(space):
    mean = (space.free_energy + space.free_energy.T) / 2
    shown = {
        ("atlas", "goal-atlas"): space.free_energy,
        ("asymmetry", "asymmetry-atlas"): (space.free_energy - mean) / (mean + np.eye(12)),
    }
    for (picture, graph), expected in shown.items():
        updates = ask("study", picture=picture)
        figure, whole = updates.figures[f"{graph}"], values(updates, graph)
        for goal in range(WORLD.size):
            top, left = 4 * (goal // 4), 5 * (goal % 4)
            assert whole[top : top + 3, left : left + 4].ravel() == near(expected[:, goal])
            assert figure["data"][0]["customdata"][top][left] == (-1 if goal == 5 else goal)
        drawing = base64.b64decode(figure["layout"]["images"][0]["source"].split(",")[1]).decode()
        assert ('class="arrows"' in drawing) == (picture == "atlas") and "</text>" in drawing


def test_pivots_equal_a_count_of_every_triple(space):
    costs, counts, shortcuts = space.free_energy, np.where(WORLD.free, 0.0, np.nan), set()
    for start, middle, goal in permutations(WORLD.states, 3):
        gap = (costs[start, middle] + costs[middle, goal]) / costs[start, goal] - 1
        counts[middle] += gap < 0.2
        shortcuts |= {(start, goal)} if gap < -1e-6 else set()
    updates = ask("study", picture="pivots", epsilon=0.2)
    assert values(updates, "pivot-map").ravel() == near(counts)
    assert updates.children["shortcuts-reading"].startswith(f"{len(shortcuts)} of 110 trips")


@pytest.mark.parametrize("size", [(51, 51), (127, 20), (1, 128), (16, 16)])
def test_a_large_world_is_thinned_to_free_cells_from_corner_to_corner(size):
    world = cg.GridWorld(*size, walls=range(1, size[0] * size[1] - 1, 7))
    ends = {0, world.size - 1}
    states, goals = pairs.matrix_states(world), atlases.atlas_goals(world)
    assert len(set(states)) == len(states) <= pairs.ROOM_IN_MATRIX and ends <= set(states)
    assert world.free[states].all() and world.free[goals[goals >= 0]].all()
    assert ends & set(goals.flat) == ({0} if 128 in size else ends), "two maps of 128 do not fit"
    numbered = np.broadcast_to(np.arange(world.size, dtype=float), (world.size, world.size))
    heatmap = atlases.atlas_figure(world, numbered, QUANTITIES["steps"])["data"][0]
    shown = np.array(heatmap["z"], dtype=float)
    assert max(shown.shape) <= 256
    assert (shown == heatmap["customdata"])[np.isfinite(shown)].all()


def test_thinning_is_stated():
    world = cg.GridWorld(16, 16, "manhattan")
    updates = ask("study", world, picture="asymmetry", beta=100)
    assert "225 of 256 goals" in updates.children["asymmetry-atlas-reading"]
    assert "225 of 256 states" in updates.children["asymmetry-matrix-reading"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "world", [PIECES, cg.GridWorld(1, 1), cg.GridWorld(1, 3, walls=[1]), cg.GridWorld(1, 2)]
)
def test_every_picture_of_a_broken_or_tiny_world_is_drawn(world):
    for picture in PICTURE.options:
        assert all(ask(name, world, picture=picture, sweep=1) is not None for name in PANELS)
    for colour in COLOUR.options:
        updates = ask("geometry_shape", world, colour=colour, numbers=1)
        assert None not in dots(updates.figures["geometry-shape"])["x"]
    pieces = world.components.max() + 1
    assert (f"in {pieces} pieces" in updates.children["geometry-shape-reading"]) == (pieces > 1)


def test_only_the_picture_on_show_is_computed(monkeypatch):
    for name in ("sweep", "pivots", "policies"):
        monkeypatch.setattr(geometry, name, None)
    assert all(ask(name) is not None for name in PANELS) and ask("study") == panels.Shown()
    monkeypatch.setattr(compute, "shape", None)
    monkeypatch.setattr(geometry, "shape", None)
    assert all(ask(name, picture="matrix", sweep=1) is not None for name in PANELS)


def test_the_hosts_limit_holds_for_every_panel(monkeypatch):
    monkeypatch.setenv("COGEO_MAX_GEOMETRY_STATES", "5")
    for name in PANELS:
        picture = "atlas" if name == "study" else "shape"
        assert "up to 5 free cells" in reply(name, picture=picture, sweep=1)["error"]
