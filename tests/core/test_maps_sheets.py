"""Tables as spreadsheets, pandas, R and people write them."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from cogeo_core.maps import drawing, preview_map
from tests.core.test_maps import read


def picture(loaded):
    """The map as rows joined by slashes, with its start and goal."""
    cells = list("".join(drawing(loaded.world)))
    for state, mark in ((loaded.start, "S"), (loaded.goal, "G")):
        if state is not None:
            cells[state] = mark
    return "/".join(map("".join, np.reshape(cells, (loaded.world.rows, -1))))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Start,,,X,,,/,,,X,,,/,,,,,,/,,,X,,,/,,,X,,,Goal",
            "S..#.../...#.../......./...#.../...#..G",
        ),
        ("S,,,X,,,G/,,,X,,,/,,,X,,,/,,,,,,", "S..#..G/...#.../...#.../......."),
        (",,,/,S,X,/,,G,/,,,", "..../.S#./..G./...."),
        ("start,free,wall/free,free,goal", "S.#/..G"),
        ("start free wall/free free goal", "S.#/..G"),
        (",0,1,2/0,0,1,0/1,0,0,0", ".#./..."),
        (",0,1/0,0,1/1,0,0", ".#/.."),
        (",left,middle,right/top,0,1,0/bottom,0,0,0", ".#./..."),
        ("left,middle,right/0,1,0/0,0,0", ".#./..."),
        (",5,7/4,.,#/2,.,.", ".#/.."),
        ("10,20,30/.,#,./.,.,.", ".#./..."),
        ("5,.,#/6,.,./8,#,.", ".#/../#."),
        ("r1,0,1/r2,0,0/r3,1,0", ".#/../#."),
        ("1,,2,,3/,,,,", "#.S.G/....."),
        ("3 4/# # # #/# S   #/# # G #", "####/#S.#/##G#"),
        ("2x3/,0,1,2/0,0,1,0/1,0,0,0", ".#./..."),
        ("0,2,3/0,1,0", ".SG/.#."),
        (",2,3/,1,", ".SG/.#."),
        ("rooms,second/S,0,1/0,0,G", "S.#/..G"),
        ("S = start, G = goal/S.#/..G", "S.#/..G"),
        ('"V1" "V2" "V3"/"1" 0 1 0/"2" 0 0 0', ".#./..."),
        ('"","V1","V2","V3"/"1",0,1,0/"2",0,0,0', ".#./..."),
        ("   0  1  2/0  0  1  0/1  0  0  0", ".#./..."),
        ("     0     1     0/     0     0     0", ".#./..."),
        ("# # # # #/# S     #/#   # G #/# # # # #", "#####/#S..#/#.#G#/#####"),
        ("# a maze/########/#S....G#/########", "########/#S....G#/########"),
        ("My maze,,/S,,X/,,G", "S.#/..G"),
        ("Author,me/Version,1/S,0,1/0,0,G", "S.#/..G"),
        (" 01234/0S..#./1.#..G/2.....", "S..#./.#..G/....."),
        ("# a maze/########/#S    G#/########", "########/#S....G#/########"),
        ("[0 0 1/ 0 1 0]", "..#/.#."),
        ("A #/  B", "S.#/..G"),
        ("S F/F H/F G", "S./.#/.G"),
        ("1 1 1 1/1 2 3 1/1 1 1 1", "####/#SG#/####"),
        ("0,0,1/1,0,0/2,0,3", "..#/#../S.G"),
        ("⬜⬛⬜/⬜⬜⬜", ".#./..."),
        ("['S.#', '..G']", "S.#/..G"),
        ('"S.#",/"..G",', "S.#/..G"),
        ("maze = [/  'S.#',  # the top/  '..G',/]", "S.#/..G"),
        ("[[0 0 1]/ [0 1 0]]", "..#/.#."),
        ("[[0. 0. 1.]/ [0. 1. 0.]]", "..#/.#."),
        ("[['S' '.' '#']/ ['.' '.' 'G']]", "S.#/..G"),
        ("array([[0, 0, 1],/       [0, 1, 0]], dtype=int8)", "..#/.#."),
        ("[[False False  True]/ [False  True False]]", "..#/.#."),
        ("[0, 0, 1]/[0, 1, 0]", "..#/.#."),
        ("[(0, 0, 1), (0, 1, 0)]", "..#/.#."),
        ("int maze[2][3] = {{0, 0, 1}, {0, 1, 0}};", "..#/.#."),
        ("M = [0 0 1; 0 1 0];", "..#/.#."),
        ('{"maze": [[0,1],[0,0]], "start": [0,0], "goal": [1,1]}', "S#/.G"),
        ("{'grid': [[0,1,0],[0,0,0]], 'Start': (1,0), 'end': (0,2)}", ".#G/S.."),
        ('{"grid": ["..#", "..."], "start": 1, "goal": {"x": 2, "y": 1}}', ".S#/..G"),
    ],
)
def test_a_map_is_read_as_it_was_meant(text, expected):
    assert picture(read(text.replace("/", "\n"))) == expected


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("S|.|#/.|.|G", {"separator": "|"}, "S.#/..G"),
        ("S,#/,,G", {"separator": "none", "roles": {",": "free"}}, "S.#/..G"),
        ("S # #/#   G", {"separator": ""}, "S.#.#/#...G"),
        ("S #/# G", {"separator": "space"}, "S#/#G"),
        ("Mazes/S...#/....G", {"skip": 1}, "S...#/....G"),
        ("0,1,2/0,0,0", {"skip": 0, "roles": {"2": "goal"}}, ".#G/..."),
        ("My maze,,/,,/S,X,G", {"skip": 1}, ".../S#G"),
        ("My maze,,/,,/S,X,G", {"skip": 2}, "S#G"),
        ("top,S,1/low,0,G", {"index": True, "skip": 0}, "S#/.G"),
        ("0,0/1,0/2,0", {"index": False, "roles": {"2": "goal"}}, "../#./G."),
        ("rock grass/grass grass", {"walls": "ROCK"}, "#./.."),
        ("water,water/free,goal", {"roles": {"water": "wall"}}, "##/.G"),
    ],
)
def test_the_caller_can_say_where_the_cells_are(text, options, expected):
    assert picture(read(text.replace("/", "\n"), **options)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Mazes/S...#/....G", "unknown symbol 'M'.*If line 1 is a heading, set skip to 1"),
        ("top,S,1/low,0,G", "unknown symbol 'top'.*turn index on"),
        ("Key,,/S,X,G", "unknown symbol 'Key'.*set skip to 1"),
        ("My maze,,/,,/S,X,G", "line 2 is either a row of floor or a gap.*1 to keep.*2 to leave"),
    ],
)
def test_a_line_that_could_be_a_row_is_not_set_aside(text, message):
    with pytest.raises(ValueError, match=message):
        read(text.replace("/", "\n"))


@pytest.mark.parametrize(
    "options", [{"separator": "::"}, {"skip": -1}, {"index": "yes"}, {"cell_size": 0}]
)
def test_a_faulty_layout_is_refused(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must be"):
        preview_map("S.G", **options)


# The symbols of free, wall, start and goal.
STYLES = [
    ("", "X", "S", "G"),
    ("", "#", "Start", "Goal"),
    ("", 1, "S", "G"),
    ("", "wall", "start", "end"),
    ("free", "wall", "start", "goal"),
    (".", "#", "S", "G"),
    (0, 1, "S", "G"),
    (0, 1, 2, 3),
    (0.0, 1.0, 2.0, 3.0),
]


def with_csv(**options):
    def write(rows):
        file = io.StringIO()
        csv.writer(file, **options).writerows(rows)
        return file.getvalue()

    return write


WRITERS = {
    "commas": with_csv(),
    "semicolons": with_csv(delimiter=";"),
    "tabs": with_csv(dialect="excel-tab"),
    "quoted": with_csv(quoting=csv.QUOTE_ALL),
    "pandas": lambda rows: pd.DataFrame(rows).to_csv(),
    "pandas, tabs": lambda rows: pd.DataFrame(rows).to_csv(sep="\t"),
    "pandas, German": lambda rows: pd.DataFrame(rows).to_csv(sep=";", decimal=","),
    "pandas, named": lambda rows: pd.DataFrame(rows).add_prefix("col").to_csv(),
    "pandas, cropped": lambda rows: (
        pd.DataFrame(rows).rename(index=lambda n: n + 7, columns=lambda n: 5 * n).to_csv()
    ),
    "pandas, no index": lambda rows: pd.DataFrame(rows).to_csv(index=False),
    "pandas, no header": lambda rows: pd.DataFrame(rows).to_csv(header=False),
    "pandas, bare": lambda rows: pd.DataFrame(rows).to_csv(index=False, header=False),
}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("style", STYLES, ids=str)
def test_random_sheets_load_cell_for_cell(style, writer):
    generator = np.random.default_rng(11)
    # Labels on one side only can be told from cells once they count past the marks 2 and 3.
    smallest = 5 if "no " in writer else 2
    for _ in range(12):
        shape = generator.integers(smallest, 13, size=2)
        kinds = (generator.random(shape) < generator.uniform(0.05, 0.35)).astype(int)
        kinds.flat[generator.choice(kinds.size, 2, replace=False)] = 2, 3
        text = WRITERS[writer]([[style[kind] for kind in row] for row in kinds])
        preview = preview_map(text)
        roles = [preview.roles[cell] for cell in preview.cells]
        expected = np.array(["free", "wall", "start", "goal"])[kinds]
        assert np.reshape(roles, (preview.rows, -1)).tolist() == expected.tolist(), text


def test_an_unusual_separator_is_named_as_one():
    with pytest.raises(ValueError, match=r"unknown symbol '[|]'.*make it the separator"):
        read("S|.|#\n.|.|G")
    assert picture(read("S|.|#\n.|.|G", separator="|")) == "S.#/..G"
