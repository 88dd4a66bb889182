import base64
import json
import random
from urllib.parse import urlencode

import numpy as np
import pytest

from cogeo_core.export import python_script
from cogeo_core.maps import world_to_text
from cogeo_core.presets import PRESETS, TASKS, preset
from cogeo_core.world import GridWorld
from components.pages.common.placing import world_changes
from components.view import View
from components.view.state import solution_query
from tests.components import panels
from tests.components.panels import Shown, ask

OCTILE = "type octile\nheight 2\nwidth 2\nmap\n..\n.."


def read(text, query=None, **options):
    payload = {"data": base64.b64encode(text.encode()).decode(), **options}
    reply = ask("read_map", payload, **(query or {}))
    if "updates" not in reply:
        return reply
    assert not Shown.of(reply).changes
    return Shown.of(reply).events["map"]


def applied(changes, **query):
    view = View({key: text for key, text in (query | changes).items() if text})
    found = view.world, view.start, view.goal
    assert view.problems == {}
    return found


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize(("rows", "cols"), [(1, 2), (3, 3), (4, 9), (11, 11), (51, 20)])
def test_a_preset_becomes_plain_keys_with_a_trip_that_can_be_made(name, rows, cols):
    query = {"rows": str(rows), "cols": str(cols), "wrap": "1", "slip": "0.2", "goal": "1"}
    changes = panels.shown("apply_preset", {"name": name, "seed": 5}, **query).changes
    world, start, goal = applied(changes, **query)
    expected = preset(name, max(rows, 3), max(cols, 3), seed=5)
    assert (world.walls, world.wrap, world.slip) == (expected.walls, expected.wrap, 0.2)
    assert start != goal and world.components[start] == world.components[goal]


def test_the_trip_on_the_torus_crosses_the_seam():
    world, start, goal = applied(panels.shown("apply_preset", {"name": "torus"}).changes)
    moves = [each.shortest_paths(np.array([goal]))[0, start] for each in (world, GridWorld())]
    assert moves[0] < moves[1]


def test_any_world_of_51_by_51_fits_a_link_of_2000_characters():
    walls = [*random.Random(0).sample(range(2, 2600), 1300), 2600]
    world = GridWorld(
        51, 51, "manhattan", walls, wrap=True, slip=1 / 3, cut_corners=False, bump_cost=1 / 7
    )
    changes = world_changes(world, 0, 1, "🧭" * 60)
    assert len("https://cogeo.example.org/thermodynamics?" + urlencode(changes)) < 2000
    assert applied(changes) == (world, 0, 1)
    assert world_changes(world, 0, 1, "long" * 50)["world_name"] == "long" * 50


def test_a_plain_map_keeps_slip_and_says_that_wrap_ends_and_a_saved_world_sets_both():
    query = {"cut_corners": "0", "slip": "0.3", "wrap": "1", "via": "70"}
    plain, shown = GridWorld(2, 3, "manhattan", walls=(1,), slip=0.3), read("G#S\n...", query)
    assert applied(shown["changes"], **query) == (plain, 2, 0)
    assert "edges will no longer be joined" in shown["notices"][0]
    assert read("G#S\n...")["notices"] == []
    saved = GridWorld(2, 3, walls=(4,), bump_cost=2)
    text = world_to_text(saved, start=5, goal=3)
    assert applied(read(text, query)["changes"], **query) == (saved, 5, 3)


@pytest.mark.parametrize(
    ("text", "chosen", "label", "moves"),
    [
        ("S.\n.G", None, "Four", ("manhattan", True)),
        ("S.\n.G", "Eight", "Eight", ("moore", True)),
        (OCTILE, None, "Eight, no cut corners", ("moore", False)),
        (OCTILE, "Four", "Four", ("manhattan", True)),
    ],
)
def test_the_preview_shows_the_moves_and_takes_others(text, chosen, label, moves):
    shown = read(text, moves=chosen)
    world = applied(shown["changes"])[0]
    assert (shown["rules"]["used"]["moves"], (world.neighbourhood, world.cut_corners)) == (
        label,
        moves,
    )


def test_the_dialog_sets_the_layout_and_settles_which_digit_is_the_wall():
    text, layout = (
        "my maze\nx|1|1|1\ny|0|0|1\nz|1|1|1",
        {"separator": "|", "skip": 1, "index": True},
    )
    shown = read(text, **layout)
    assert shown["wallChoices"] == ["0", "1"] and "changes" not in shown
    assert applied(read(text, **layout, walls=["0"])["changes"])[0].walls == (3, 4)
    assert read("P1 4 2 1 1 0 0 1 1 0 0", cell_size=1)["summary"][0] == "2 × 4"


def test_terrain_thin_walls_and_saved_worlds_arrive_whole():
    muddy = read("S59\n..G", digit_costs=True, moves="Six, on hexagons")["changes"]
    assert applied(muddy)[0] == GridWorld(2, 3, "hex", terrain={1: 5, 2: 9})
    maze = read("+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+")["changes"]
    assert applied(maze) == (GridWorld(2, 2, "manhattan", barriers=[(0, 2), (2, 0)]), 0, 2)
    for world in (TASKS["metro"].build(), GridWorld(3, 3).scrambled(1)):
        changes = read(world_to_text(world, start=1, goal=2))["changes"]
        assert applied(changes, scramble="0.5", walls="CA") == (world, 1, 2)


def test_a_graph_takes_the_dialogs_rules():
    text = "from,to,line,minutes\na,b,red,2\nb,c,red,3"
    shown = read(text)
    assert shown["rules"]["offered"] == {
        "actions": ["destination", "order", "direction", "line"],
        "cost": ["", "minutes"],
    }
    rules = {"actions": "line", "cost": "minutes", "directed": True, "blocked": "forbidden"}
    chosen = read(text, **rules)
    world, start, goal = applied(chosen["changes"])
    assert chosen["rules"]["used"] == rules and (start, goal) == (0, 2)
    assert (world.actions, world.costs.ravel().tolist()) == (("red",), [2, 3, np.inf])


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("from,to,line\na,b,red\na,c,red", {"actions": "line"}, "two edges leave node 'a'"),
        ("from,to,cost\na,b,-1", {}, "the cost of the edge from 'a' to 'b'"),
        ("from,to\na,b", {"actions": "direction"}, "need positions"),
        (
            "from,to\n" + "".join(f"{n},{n + 1}\n" for n in range(70)),
            {"actions": "destination"},
            "71 actions",
        ),
        ("from,to\na,b\nc,", {}, "line 3"),
        ('<!DOCTYPE g [<!ENTITY a "b">]><graphml/>', {}, "entities"),
        (
            world_to_text(TASKS["metro"].build()).replace('"chances": 1', '"chances": 0.5'),
            {},
            "in state 'Westgate'",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_graph_is_refused_with_its_cause(text, options, cause):
    shown = read(text, **options)
    assert cause in shown["error"] and "changes" not in shown


def test_the_dialog_asks_for_the_wall_without_pythons_keywords():
    shown = read("1,1,1\n0,0,1\n1,1,1")
    assert shown["error"].endswith("Say which is the wall") and shown["wallChoices"] == ["0", "1"]


def test_the_corner_rule_reaches_scripts_and_pinned_views():
    view = View({"rows": "2", "cols": "2", "walls": "YA", "cut_corners": "0"})
    assert view.world == GridWorld(2, 2, walls=(1, 2), cut_corners=False)
    assert View(solution_query(view)).world == view.world
    scope = {}
    exec(python_script(view.world, view.agent, goal=0), scope)
    assert scope["world"] == view.world


def test_missing_ends_go_far_apart_in_the_largest_piece():
    shown = read(".#....\n##....")
    assert applied(shown["changes"])[1:] == (2, 11)
    assert shown["notices"][-1] == "The map marks no goal, so state 11 is used."
    assert applied(read("..#G..\n..#...")["changes"])[1:] == (11, 3)


def test_an_unknown_symbol_is_previewed_but_cannot_be_applied_until_it_has_a_role():
    shown = read("S..\n.?G")
    assert shown["error"].startswith("line 2, column 2: unknown symbol '?'")
    assert shown["picture"] and "changes" not in shown
    assert applied(read("S..\n.?G", roles={"?": "wall"})["changes"])[0].walls == (4,)


def test_the_hosts_limits_are_named_with_what_to_use_instead(monkeypatch):
    wide = read("\n".join(["." * 129] * 3))["error"]
    assert "128×128" in wide and "cogeo solve" in wide
    claim = read("type octile\nheight 999999\nwidth 999999\nmap\n..")["error"]
    assert "the limit is" in claim
    monkeypatch.setenv("COGEO_MAX_GEOMETRY_STATES", "5")
    assert "up to 5 free cells" in read("S..\n..G")["notices"][-1]
    monkeypatch.setenv("COGEO_MAX_UPLOAD_BYTES", "20")
    large = read(json.dumps(["S.......", ".......G"]))["error"]
    assert "limit of 20 bytes" in large and "cogeo solve" in large


@pytest.mark.parametrize("action", ["read_map", "apply_preset"])
@pytest.mark.parametrize("payload", [None, {"data": 3, "name": "x"}, {"data": "A", "name": 1}])
def test_a_malformed_request_is_refused_without_a_crash(action, payload):
    reply = ask(action, payload)
    assert reply["error"] and "retry" not in reply
