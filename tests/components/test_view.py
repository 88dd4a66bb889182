import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from pathlib import Path

import pytest

import cogeo_core as cg
from components import compute
from components.compute.jobs import inline
from components.pages import shell
from components.server.route import answer
from components.ui.panels import EVERYWHERE
from components.view import SCHEMA, View, cells, keys
from components.view.settings import as_text
from components.view.worlds import world_query
from tests.components.panels import shown


def test_a_version_1_link_keeps_its_meaning():
    """Links are stored by users, and leave defaults out."""
    view = View({})
    assert (view.world, view.agent.beta, view.start, view.goal) == (
        cg.GridWorld(11, 11),
        0.3,
        9,
        20,
    )
    view = View({"v": "1", "rows": "3", "cols": "5", "walls": "IQI", "wrap": "1", "slip": "0.1"})
    assert view.world == cg.GridWorld(3, 5, "moore", (2, 7, 14), wrap=True, slip=0.1)
    assert not view.problems


def test_every_default_survives_being_written_and_read():
    for setting in SCHEMA.values():
        if setting.default is not None:
            assert setting.parse(as_text(setting.default)) == setting.default, setting.key


def test_a_link_keeps_any_drawn_world():
    chance = random.Random(0)
    for side in (2, 7, 51, 128):
        drawn = chance.sample(range(side * side), side * side // 3)
        world = cg.GridWorld(side, side, "manhattan", drawn, True, 0.123456789, 2.5)
        assert View(world_query(world)).world == world
    assert len(cells.encode(range(51 * 51))) < 500


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("rows", "99999"),
        ("rows", "129"),
        ("cols", "0"),
        ("cols", "7.5"),
        ("beta", "nan"),
        ("beta", "inf"),
        ("beta", "0"),
        ("goal", "-3"),
        ("goal", "121"),
        ("start", "x"),
        ("via", "5,999"),
        ("walls", "%%%"),
        ("walls", "A" * 40 + "gA"),
        ("neighbourhood", "triangles"),
        ("world", "hanoi9"),
        ("world", "2.eJwDAAAAAAE"),
        ("world", "kept.0123456789ab"),
        ("terrain", "122x3"),
        ("terrain", "3x0"),
        ("terrain", "3xnan"),
        ("terrain", "99999999999x2"),
        ("barriers", "A" * 162 + "gA"),
        ("scramble", "2"),
        ("wrap", "maybe"),
        ("lock", "nothing"),
        ("v", "2"),
        ("neighborhood", "moore"),
    ],
)
def test_a_bad_value_is_named_and_replaced(key, text):
    view, default = View({key: text}), View({})
    for name in ("world", "agent", "goal", "start", "via"):
        assert getattr(view, name) == getattr(default, name)
    assert list(view.problems) == [key]
    assert key in view.problems[key]


def test_a_goal_on_a_wall_gives_way_to_a_free_cell():
    view = View({"walls": cells.encode([5, 20]), "goal": "5"})
    assert view.world.free[view.goal]
    assert "5 is a wall" in view.problems["goal"]
    assert view.resolved == {"goal": str(view.goal)}


@pytest.mark.parametrize(("rows", "cols"), [(1, 9), (9, 1), (1, 2), (2, 2)])
def test_the_default_start_is_not_the_default_goal(rows, cols):
    view = View({"rows": str(rows), "cols": str(cols)})
    assert view.start != view.goal


def test_a_view_records_what_was_read():
    view = View({"beta": "2", "epsilon": "0.1"})
    assert view[keys.BETA] == 2
    assert view.read == {"beta"}


def test_the_hosts_limit_holds_for_a_direct_request(monkeypatch):
    monkeypatch.setenv("COGEO_MAX_GEOMETRY_STATES", "100")
    for name in ("embedding", "routes"):
        assert "up to 100 free cells" in answer({"name": name})["error"]
    assert "updates" in answer({"name": "maps"})


def test_a_world_too_large_for_a_geometry_still_has_its_maps():
    query = {"rows": "60", "cols": "55", "beta": "50"}
    with inline():
        figure = shown("maps", **query).figures["free-energy-map"]
        assert "up to 2,601 free cells" in answer({"name": "embedding", "query": query})["error"]
    expected = cg.solve(cg.GridWorld(60, 55), 108, 50).free_energy
    assert figure["data"][0]["z"][-1] == pytest.approx(expected[-55:], abs=1e-5)


WORLDS = [
    {"rows": "1", "cols": "1"},
    {"rows": "1", "cols": "2", "beta": "1000"},
    {"rows": "4", "cols": "1", "wrap": "1", "beta": "0.001"},
    {"rows": "3", "cols": "3", "goal": "4", "start": "4"},
    {"rows": "3", "cols": "5", "walls": cells.encode([2, 7, 12]), "start": "0", "via": "5,4"},
    {"rows": "3", "cols": "3", "walls": cells.encode([1, 3, 4]), "goal": "0", "slip": "0.2"},
    {"rows": "3", "cols": "4", "measure": "mir", "neighbourhood": "manhattan"},
    {"rows": "3", "cols": "4", "measure": "relevant", "beta": "2"},
]


@pytest.mark.parametrize("world", WORLDS, ids=lambda world: "&".join(map("=".join, world.items())))
def test_every_panel_answers_every_choice_on_odd_worlds(world):
    """One choice is varied at a time, among those that the panel reads."""
    names = [name for page in shell.PAGES for name in page.panels.automatic] + EVERYWHERE.automatic
    for name in names:
        with inline():
            first = answer({"name": name, "query": world})
            shared = {setting.key for setting in (keys.NEIGHBOURHOOD, keys.MEASURE, keys.WEIGHTING)}
            choices = [(k, o) for k in set(first["keys"]) - shared for o in SCHEMA[k].options]
            replies = [answer({"name": name, "query": world | {k: o}}) for k, o in choices]
        for reply, choice in zip([first, *replies], [None, *choices], strict=True):
            assert "error" not in reply, (name, choice)


def test_the_manual_gives_every_key_with_its_default():
    """The defaults are part of the link format, so this also catches a change to one."""
    manual = (Path(__file__).parents[2] / "docs" / "links.md").read_text("utf-8")
    manual = manual.partition("### Locks")[0]
    listed = {}
    for names, defaults in re.findall(r"^\| (`.*?) \|(.*?)\|", manual, re.MULTILINE):
        listed |= zip_longest(
            re.findall(r"\w+", names), re.findall(r"[^ ,]+", defaults), fillvalue=""
        )
    assert listed == {key: as_text(setting.default) for key, setting in SCHEMA.items()}


def test_one_view_does_not_wait_for_anothers_solution(monkeypatch):
    both = threading.Barrier(2, timeout=10)
    monkeypatch.setattr(compute, "solution", lambda *_: both.wait())
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(lambda view: view.solution, [View({}), View({})])) == {0, 1}
