"""A map's moves, and files that must not load as the maze that they resemble."""

import io
import json
import zipfile

import networkx as nx
import numpy as np
import pytest
from scipy.io import savemat

from cogeo_core.maps import drawing, preview_map, world_to_text
from cogeo_core.presets import PRESETS, preset
from cogeo_core.world import GridWorld
from tests.core.test_maps import npy, read, saved_by_numpy


def table(array):
    return saved_by_numpy(array, fmt="%g", delimiter=",")


def walls_of(world):
    return (~world.free).reshape(world.rows, world.cols).astype(int)


def steps(loaded):
    return loaded.world.shortest_paths([loaded.goal])[0, loaded.start]


def test_a_file_that_does_not_say_gets_four_moves():
    assert steps(read("S..\n##.\nG..")) == steps(read("SFF\nHHF\nGFF")) == 6
    assert steps(preview_map("S..\n##.\nG..").to_map(neighbourhood="moore")) == 4


def test_moving_ai_has_eight_moves_that_cannot_cut_a_corner():
    preview = preview_map("type octile\nheight 2\nwidth 2\nmap\n.@\n@.")
    world = preview.to_map().world
    assert world == GridWorld(2, 2, "moore", walls=[1, 2], cut_corners=False)
    assert world.shortest_paths([3])[0, 0] == np.inf
    assert preview.to_map(cut_corners=True).world.shortest_paths([3])[0, 0] == 1


def test_a_saved_world_keeps_its_moves_and_states_a_later_setting_only_if_it_is_in_use():
    plain, strict = GridWorld(2, 2), GridWorld(2, 2, cut_corners=False)
    assert [read(world_to_text(world)).world for world in (plain, strict)] == [plain, strict]
    assert "cut_corners" not in json.loads(world_to_text(plain))
    bare = {"format": "cogeo-world", "format_version": 1, "grid": ["..", ".."]}
    assert read(json.dumps(bare)).world == plain


MAZE = walls_of(preset("maze", 11, 11, seed=3))
FRAMED = np.pad(MAZE, 1, constant_values=1)


@pytest.mark.parametrize("walls", [np.array([[0, 0, 0], [1, 1, 0], [0, 0, 0]]), MAZE, FRAMED])
def test_a_map_whose_ones_are_the_floor_stops_with_both_readings(walls):
    with pytest.raises(ValueError, match=r"With 1 as the wall.*with 0 as the wall"):
        read(table(1 - walls))
    assert (walls_of(read(table(1 - walls), walls="0").world) == walls).all()
    assert (walls_of(read(table(1 - walls), walls="1").world) == 1 - walls).all()
    assert (walls_of(read(table(walls)).world) == walls).all()


def test_ones_that_alone_join_the_start_and_the_goal_stop_with_both_readings():
    text = "S,1,1,0,0,0\n1,1,1,0,0,0\n1,1,G,0,0,0\n1,1,1,0,0,0"
    with pytest.raises(ValueError, match="does not join start and goal"):
        read(text)
    assert steps(read(text, walls="0")) == 4


@pytest.mark.parametrize(
    "text", ["1,1,0,0\n1,1,0,0\n1,1,1,0", table(np.pad([[0]], 3, constant_values=1))]
)
def test_a_map_that_is_connected_both_ways_says_which_symbol_is_the_wall(text):
    (notice,) = read(text).notices
    assert "1 is read as wall" in notice and "walls='0'" in notice
    assert read(text, walls="1").notices == read(text, walls="0").notices == ()


def test_a_border_of_ones_settles_which_symbol_is_the_wall():
    assert read(table(FRAMED)).notices == ()


@pytest.mark.parametrize("name", sorted(set(PRESETS) - {"ring"}))
def test_ordinary_maps_of_zeros_and_ones_raise_no_doubt(name):
    for side in range(5, 16):
        walls = walls_of(preset(name, side, side + 2))
        for each in (walls, np.pad(walls, 1, constant_values=1)):
            assert preview_map(table(each)).doubt is None, table(each)


def test_an_unknown_symbol_is_reported_with_the_whole_legend():
    with pytest.raises(ValueError, match=r"'\?'.*free '0'; wall '1', 'T'; start 'S'"):
        read("S,1,?\n0,0,T")


def archive():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as book:
        book.writestr("xl/workbook.xml", "")
    return file.getvalue()


def matlab():
    file = io.BytesIO()
    savemat(file, {"maze": MAZE})
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (table(nx.to_numpy_array(nx.path_graph(3))), "adjacency matrix"),
        (npy(nx.to_numpy_array(nx.petersen_graph())), "adjacency matrix"),
        (table(nx.to_numpy_array(nx.cycle_graph(6, nx.DiGraph))), "adjacency matrix"),
        (table(nx.to_numpy_array(nx.karate_club_graph())), "adjacency matrix"),
        (
            nx.to_pandas_adjacency(nx.cycle_graph(["Ann", "Bob", "Cyd", "Dee"])).to_csv(),
            "adjacency matrix",
        ),
        (table(np.eye(40, k=1) + np.eye(40, k=-1) * (np.arange(40) > 1)), "adjacency matrix"),
        ("9,5,3\n12,5,6", "wall bitmasks"),
        ("953\nC56", "wall bitmasks"),
        ("+-----+\n|R: |G|\n| : : |\n+-----+", "thin-wall"),
        ("| S | . |\n|---|---|\n| . | G |", "Markdown table"),
        ("Maze\n\n|    |   0 |   1 |\n|---:|----:|----:|\n|  0 |   1 |   0 |", "Markdown table"),
        (archive(), r"\.xlsx"),
        (matlab(), r"\.mat file"),
        (str(np.zeros((40, 40), dtype=int)), "shortened"),
        ('{"rows": 4, "cols": 4, "walls": [[0, 1], [1, 1]]}', "list of coordinates"),
        ('{"maze": ["..", ".#"], "goal": [1, 2]}', "column of goal"),
        ('{"maze": ["..", ".#"], "goal": [1, 1]}', "3 is a wall"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_other_things_are_named_for_what_they_are(data, what):
    with pytest.raises(ValueError, match=what):
        read(data)


def test_a_drawing_that_resembles_a_markdown_table_loads():
    assert drawing(read("| S  G|\n|--|--|", walls="|-").world) == ["#.....#", "#######"]


def test_a_map_that_resembles_an_adjacency_matrix_loads_once_its_walls_are_named():
    assert drawing(read("0,1,0\n1,0,1\n0,1,0", walls="1").world) == [".#.", "#.#", ".#."]


@pytest.mark.parametrize("header", [",home,park,work", "home,park,work", "from,home,park,work"])
def test_rows_named_as_the_columns_are_an_adjacency_matrix(header):
    text = f"{header}\nhome,0,1,0\npark,0,0,1\nwork,1,0,0"
    with pytest.raises(ValueError, match="adjacency matrix"):
        read(text)
    assert read(text, kind="matrix").world.names == ("home", "park", "work")
    assert read(text, kind="grid", index=True).world.walls == (1, 5, 6)
