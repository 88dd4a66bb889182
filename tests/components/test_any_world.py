"""The dashboard on worlds other than the plain grid: their links, and every panel of every page."""

import io
import json
import random
import zlib
from urllib.parse import urlencode

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from plotly.io.json import to_json_plotly

import cogeo_core as cg
from cogeo_core.maps import preview_map
from cogeo_core.presets import TASKS
from components.compute.jobs import inline
from components.pages import shell
from components.pages.export.downloads import DOWNLOADS
from components.server.route import answer
from components.ui.panels import EVERYWHERE
from components.view import SCHEMA, View, cells, keys, packing
from components.view.state import solution_query
from components.view.worlds import world_query
from tests.components.panels import ask, shown

NASTY = "<b>$x$</b> %{y}, =1"


def link(world):
    return {key: text for key, text in world_query(world).items() if text}


def graph(edges, kind=nx.DiGraph, **settings):
    return cg.World.from_graph(kind(edges), **settings)


ODD = {
    "one-way ring": link(graph([("a", NASTY), (NASTY, "c"), ("c", "a")], blocked="forbidden")),
    "dead ends": link(graph([(1, 2), (2, 1), (2, 3), (2, 5), (7, 1)], blocked="forbidden")),
    "no way back": link(graph([("top", "left"), ("top", "right")])),
    "64 actions": link(
        cg.World(
            np.random.default_rng(0).integers(6, size=(6, 64, 1)),
            1,
            np.arange(1, 65)[None, :, None],
        )
    ),
    "one state": link(cg.World([[[0]]], 1, 1)),
    "chance and costs": link(
        cg.World([[[1, 2]], [[2, 0]], [[0, 0]]], [[[0.5, 0.5]]], [[[2]], [[0.5]], [[1]]])
    )
    | {"environment_beta": "0.1"},
    "hexagons": link(
        cg.GridWorld(4, 3, "hex", [5], True, terrain={1: 4}, barriers=[(0, 1), (3, 7)])
    )
    | {"both_neighbourhoods": "1"},
    "scrambled": {"rows": "3", "cols": "3", "scramble": "0.5", "blocked": "forbidden"},
}
WORLDS = {name: {"world": name} for name in TASKS} | ODD
QUICK = [name for name in ODD if name != "64 actions"]  # quick enough to sweep over β


@pytest.mark.parametrize("name", WORLDS)
def test_every_panel_and_file_answers(name):
    """Each picture and each closer look is asked for, with another world pinned for comparison."""
    query = WORLDS[name] | {"pinned": urlencode(ODD["no way back"])}
    varied = {"picture", "closer", "colour"} | ({"left", "distance"} if name in QUICK else set())
    panels = [each for page in shell.PAGES for each in page.panels.automatic]
    for panel in panels + EVERYWHERE.automatic:
        first = ask(panel, **query)
        choices = [{k: o} for k in varied & set(first["keys"]) for o in SCHEMA[k].options]
        for reply, choice in [(first, {}), *((ask(panel, **query | c), c) for c in choices)]:
            if (name, panel) == ("one state", "board"):
                assert "nothing to walk" in reply["note"]
                continue
            assert "updates" in reply and not reply["problems"], (panel, choice, reply)
            assert "nan" not in to_json_plotly(_texts(reply)).split(), (panel, choice)
    listed = {file for file, each in DOWNLOADS.items() if each.label} | {"script"}
    for file in listed - ({"page"} if name not in QUICK else set()):
        for format in DOWNLOADS[file].formats:
            reply = ask("download", {"file": file, "format": format}, **query)
            assert "updates" in reply, (file, format, reply)


def _texts(reply):
    return [each.children for each in reply["updates"] if hasattr(each, "children")]


@pytest.mark.parametrize("name", QUICK)
def test_a_sweep_and_other_agents_work_on_odd_worlds(name):
    assert shown("sweep", **ODD[name], sweep=1, dimensions=2).props["sweep-player", "sweep"]
    for agent in [{"shared_prior": 1}, *({"measure": each} for each in keys.MEASURE.options)]:
        for panel in ("maps", "state", "routes"):
            assert "error" not in ask(panel, **ODD[name] | agent), (panel, agent)


@pytest.mark.parametrize("name", ["one-way ring", "chance and costs", "hexagons", "scrambled"])
def test_the_script_reproduces_the_view(name):
    (script,) = ask("download", {"file": "script", "format": "py"}, **ODD[name])["updates"]
    scope, view = {}, View(ODD[name])
    exec(script.content, scope)
    assert scope["world"] == view.world
    np.testing.assert_allclose(scope["one"].free_energy, view.solution.free_energy)


def test_states_go_by_their_names():
    query = {"world": "metro", "beta": "1", "via": "3"}
    space = cg.solve_all(TASKS["metro"].build(), 1)
    routes = shown("routes", **query).children
    assert routes["routes-title"] == "Infodesics from Hill to Airport"
    cost = space.free_energy[6, 3] + space.free_energy[3, 5]
    assert f"Hill → Central → Airport costs {cost:.1f}" in routes["routes-reading"]
    assert shown("state", **query).children["state-title"] == "Start: Hill"
    assert shown("neighbours", **query).children["neighbours-title"] == "Nearest to Hill"
    assert "goal Airport:" in shown("current_beta", **query).children["trade-off-reading"]
    (file,) = ask("download", {"file": "embedding", "format": "csv"}, **query)["updates"]
    assert tuple(pd.read_csv(io.BytesIO(file.content))["state_name"]) == space.world.names


def test_readings_follow_one_way_edges_and_costs():
    ring = nx.DiGraph([(0, 1, {"c": 5}), (1, 2, {"c": 1}), (2, 0, {"c": 1})])
    query = link(cg.World.from_graph(ring, cost="c")) | {"start": 0, "goal": 2, "left": "steps"}
    assert "the shortest take 3.50" in shown("maps", **query).children["information-map-reading"]
    geodesic = shown("closer", **query, closer="waypoints").figures["geodesic-map"]
    assert geodesic["data"][1]["meta"]["values"] == [0, 1, 2]


def test_a_pinned_world_keeps_its_scrambling_and_pairs_up_only_with_its_like():
    query = {"world": "hanoi3", "blocked": "forbidden", "scramble": "0.5", "scramble_seed": "3"}
    expected = TASKS["hanoi3"].build(blocked="forbidden").scrambled(0.5, 3)
    assert View(query).world == View(solution_query(View(query))).world == expected
    pinned = shown("pin", **query).changes
    beside = shown("compare", world="hanoi3", **pinned)
    assert "difference-map" in beside.figures
    assert "blocked moves forbidden, 50 % scrambled" in beside.children["pinned-map-title"]
    apart = shown("compare", **pinned)
    assert "do not pair up" in apart.children["comparison-reading"]
    assert "pinned (Hanoi, 3 discs, " in apart.children["pinned-map-title"]
    swapped = {key: text for key, text in shown("swap", **pinned).changes.items() if text}
    assert View(swapped).world == expected


@pytest.mark.parametrize("neighbourhood", keys.NEIGHBOURHOOD.options)
@pytest.mark.parametrize(("rows", "cols", "wrap"), [(2, 2, True), (4, 5, True), (7, 3, False)])
def test_a_link_keeps_any_terrain_and_barriers_as_keys(neighbourhood, rows, cols, wrap):
    chance = random.Random(0)
    plain = cg.GridWorld(rows, cols, "hex" if neighbourhood == "hex" else "manhattan", wrap=wrap)
    sides = list(zip(*plain.graph.nonzero(), strict=True))
    terrain = [chance.choice([1, 1, 3, 1 / 7]) for _ in range(rows * cols)]
    barriers = chance.sample(sides, len(sides) // 2)
    world = cg.GridWorld(rows, cols, neighbourhood, wrap=wrap, terrain=terrain, barriers=barriers)
    assert "world" not in link(world) and View(link(world)).world == world


def test_the_forms_of_a_link_are_fixed():
    drawn = View({"rows": "2", "cols": "2", "terrain": "1x1,2x2.5", "barriers": "KAI"}).world
    assert drawn == cg.GridWorld(2, 2, terrain=[1, 2.5, 2.5, 1], barriers=[(0, 1), (0, 2), (1, 0)])
    packed = (
        "1.eNpVjMEOwjAMQ_8l54IYx_5KVaFQujGpa1DSwWHi30npKsHFsq1nbzASL1jAQqAp0uFFnG5g9vryjCwzZbBnAx"
        "mXCDavKRmQglx6mAhT9xiK8gLWAerNFXwb_jcPknnn2mzkqN-u8BpNFWVkDSGKENepcydv3OBVulMk3DGHej2oJy"
        "mNHI5fQrXSP8m_P2jSTVg"
    )
    assert View({"world": packed}).world == graph([("a", "b")], nx.Graph)


def test_a_world_that_has_no_keys_is_packed_whole():
    for world in (cg.GridWorld(3, 3).scrambled(1), TASKS["cliff"].build(), graph([(NASTY, 1)])):
        assert View(link(world)).world == world
    assert len(packing.pack(TASKS["metro"].build())) < 700


def test_hexagons_that_cannot_wrap_keep_their_drawing():
    view = View({"neighbourhood": "hex", "wrap": "1", "walls": cells.encode([3])})
    assert view.world == cg.GridWorld(neighbourhood="hex", walls=[3])
    assert "even for hexagons" in view.problems["wrap"]


@pytest.mark.parametrize(
    "data",
    [b"[" * 10**6, b" " * 10**8, b"[]", b'{"format": "cogeo-world", "successors": 1}', b"\xff"],
    ids=len,
)
def test_a_damaged_or_swollen_world_is_reported(data):
    view = View({"world": packing.PREFIX + cells.to_base64(zlib.compress(data, 1))[:399_000]})
    assert view.world == cg.GridWorld() and "copied whole" in view.problems["world"]


def test_a_link_that_is_cut_short_never_shows_another_world_in_silence():
    text = packing.pack(TASKS["metro"].build())
    assert all(View({"world": text[:end]}).problems for end in range(1, len(text)))


def test_a_large_graph_reaches_any_process_in_the_request_and_a_larger_one_is_refused(monkeypatch):
    chance = np.random.default_rng(0)
    world = cg.World(chance.integers(2000, size=(2000, 4, 1)), 1, 1)
    query = link(world)
    packing.unpack.cache_clear()
    with inline():
        assert "updates" in answer({"name": "maps", "query": query | {"beta": "5"}})
    with pytest.raises(ValueError, match="as a saved world, and the dashboard takes 950,000"):
        packing.pack(cg.World(chance.integers(16_000, size=(16_000, 12, 1)), 1, 1))
    names = [chance.bytes(200).hex() for _ in range(2000)]
    with pytest.raises(ValueError, match="when compressed, and the dashboard takes 400,000"):
        packing.pack(cg.World(world.successors, 1, 1, names=names))
    monkeypatch.setenv("COGEO_MAX_SIDE", "20")
    packing.unpack.cache_clear()
    assert "world" in View(query).problems


def test_the_saved_file_and_the_standalone_page_hold_the_world_on_screen():
    query = ODD["one-way ring"] | {"scramble": "1", "goal": "1"}
    (saved,) = ask("download", {"file": "world", "format": "json"}, **query)["updates"]
    assert preview_map(saved.content).to_map().world == View(query).world
    assert json.loads(saved.content)["goal"] == 1
    (page,) = ask("download", {"file": "page", "format": "html"}, **query)["updates"]
    assert b"A world of 3 states" in page.content and NASTY.encode() not in page.content
