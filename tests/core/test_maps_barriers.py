"""Thin walls, terrain, and saving worlds of every kind."""

import json

import numpy as np
import pytest

from cogeo_core import GridWorld, World, load_map, save_world
from cogeo_core.maps import world_from_dict, world_to_dict
from cogeo_core.presets import TASKS
from tests.core.test_maps import RESAVES, read

POSTS = "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n"
MICROMOUSE = "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n"
BEND = GridWorld(2, 2, "manhattan", barriers=[(0, 2), (2, 0)])


@pytest.mark.parametrize(
    "text",
    [
        POSTS,
        MICROMOUSE,
        POSTS.replace("|G    |", "|G"),
        json.dumps(POSTS.splitlines()),
        *(resave(POSTS) for resave in RESAVES.values()),
    ],
    ids=lambda text: str(len(text)),
)
def test_thin_walls_become_barriers(text):
    loaded = read(text)
    assert (loaded.world, loaded.start, loaded.goal) == (BEND, 0, 2)


def test_thin_walls_in_underscores_and_between_columns():
    assert read(" _ _\n|_  |\n|_ _|").world == BEND
    assert read(" _ _\n| | |\n|_ _|").world.barriers == ((0, 1), (1, 0))
    assert read("+-+-+\n| | |\n+ + +\n|   |\n+-+-+").world.barriers == ((0, 1), (1, 0))


@pytest.mark.parametrize("options", [{}, {"roles": {"|": "wall"}}, {"walls": "o-|"}])
def test_a_thin_wall_is_never_walked_through(options):
    loaded = read("o-o\n|S|\no-o\n|G|\no-o", **options)
    assert loaded.world.shortest_paths([loaded.goal])[0, loaded.start] == np.inf


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (POSTS.replace("+--+  +", "+- +  +"), "line 3, column 3"),
        (POSTS.replace("|S    |", "|S  |  |"), "line 2, column 8"),
        (POSTS.replace("|S    |", "|S  | |"), "unknown symbol '|'"),
        (POSTS[:-8], "line 4"),
    ],
)
def test_a_faulty_drawing_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_digits_are_costs_when_asked():
    loaded = read("S5#\n.2G", digit_costs=True)
    assert loaded.world == GridWorld(2, 3, "manhattan", [2], terrain={1: 5, 4: 2})
    assert read("1,2.5\n0,1", digit_costs=True, walls="0").world.terrain == (1, 2.5, 1, 1)
    with pytest.raises(ValueError, match="unknown symbol '0'"):
        read("1,5\n0,1", digit_costs=True)


WORLDS = {
    "terrain": GridWorld(2, 3, terrain={1: 0.1 + 0.2}),
    "door": GridWorld(2, 3, barriers=[(0, 1)], blocked="forbidden"),
    "hexagons": GridWorld(2, 3, "hex"),
    "scrambled": GridWorld(3, 3, walls=[4]).scrambled(1),
    "gaps": World([[[2]], [[1]], [[0]]], 1, 1, free=[1, 0, 1]),
    "slippery": TASKS["cliff"].build(slip=0.1),
    **{name: task.build(blocked="forbidden") for name, task in TASKS.items()},
}


@pytest.mark.parametrize("name", WORLDS)
def test_every_world_is_saved_whole(name, tmp_path):
    world, path = WORLDS[name], tmp_path / "saved.json"
    save_world(world, path, goal=2, name="β")
    loaded = load_map(path)
    assert (loaded.world, loaded.start, loaded.goal, loaded.name) == (world, None, 2, "β")
    content = world_to_dict(world, goal=2, name="β")
    assert content == json.loads(path.read_text(), parse_constant=pytest.fail)
    assert world_from_dict(content) == world and content["format_version"] == 2


def test_a_plain_grid_stays_in_version_1_and_a_large_world_loads_again(tmp_path):
    assert world_to_dict(GridWorld(3, 3, slip=0.1))["format_version"] == 1
    world = World(np.random.default_rng(0).integers(2000, size=(2000, 64, 1)), 1, 1.25)
    save_world(world, tmp_path / "large.json")
    assert (tmp_path / "large.json").stat().st_size > 1e6
    assert load_map(tmp_path / "large.json").world == world
