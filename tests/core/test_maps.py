import io
import json

import numpy as np
import pytest

from cogeo_core.maps import (
    MapNotice,
    drawing,
    load_map,
    load_world,
    preview_map,
    save_world,
    world_to_text,
)
from cogeo_core.world import GridWorld

ROWS = ["S..#.", ".#...", "...#G", "##..."]
TEXT = "\n".join(ROWS) + "\n"
WORLD = GridWorld(4, 5, "manhattan", walls=(3, 6, 13, 15, 16))
WORLD_3X4 = GridWorld(3, 4, "manhattan", walls=(2, 5))
BITS = (~WORLD.free).reshape(4, 5).astype(int)
TABLE = "S,0,0,1,0\n0,1,0,0,0\n0,0,0,1,F\n1,1,0,0,0\n"
MOVING_AI = "type octile\nheight 4\nwidth 5\nmap\nS..@.\n.T...\n...OG\n@@...\n"


def read(data, **options):
    return preview_map(data, **options).to_map()


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def saved_by_numpy(array, **options):
    file = io.StringIO()
    np.savetxt(file, array, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        TEXT,
        TABLE,
        *(TEXT.replace("#", wall) for wall in "Xw@%TO█"),
        TEXT.replace(".", "-").replace("S", "a"),
        TEXT.replace(".", "F").replace("#", "H"),
        TEXT.replace(".", " "),
        TEXT.replace("#", "0", 2).replace("#", "7", 1),
        TABLE.replace(",", ""),
        TABLE.replace("0", ""),
        TABLE.replace(",", " "),
        TABLE.replace(",", "\t"),
        TABLE.replace(",", ", "),
        TABLE.replace("\n", ",,\n") + ",,,,,,\n",
        TABLE.replace("1", '"1.0"').replace("0,", "0e0,"),
        TABLE.replace(",", ";").replace("1", "1,0"),
        TABLE.replace("0", "FALSE").replace("1", "TRUE"),
        "sep=;\n" + TABLE.replace(",", ";"),
        "4,5,,,\n" + TABLE,
        "4\n5\n" + TEXT,
        "My maze,,,,\n,,,,\n" + TABLE,
        "a,b,c,d,e\n" + TABLE,
        "0,1,2,3,4\n" + TABLE,
        ",0,1,2,3,4\n" + "".join(f"{n},{row}\n" for n, row in enumerate(TABLE.split())),
        "\n".join(" ".join(row) for row in ROWS),
        json.dumps(ROWS),
        json.dumps([list(row) for row in ROWS]),
        json.dumps({"only": ROWS, "author": "someone"}),
        npy(np.array(ROWS)),
        npy(np.array([list(row) for row in ROWS], dtype="S1")),
    ],
)
def test_every_spelling_of_a_marked_map_reads_alike(data):
    loaded = read(data)
    assert (loaded.world, loaded.start, loaded.goal) == (WORLD, 0, 14)


@pytest.mark.parametrize(
    "data",
    [
        *(npy(BITS.astype(kind)) for kind in (bool, "u1", ">i4", "f4", float)),
        npy(np.asfortranarray(BITS)),
        json.dumps(BITS.tolist()),
        saved_by_numpy(BITS),
        saved_by_numpy(BITS, delimiter=",", header="walls of room one"),
    ],
)
def test_formats_without_marks(data):
    loaded = read(data)
    assert (loaded.world, loaded.start, loaded.goal) == (WORLD, None, None)


RESAVES = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no last newline": str.rstrip,
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\n"),
    "indented": lambda text: "  " + text.replace("\n", "\n  "),
    "lower case": str.lower,
    "upper case": str.upper,
    "fenced": lambda text: f"```text\n{text}```\n",
    **{
        f"under {heading!r}": lambda text, heading=heading: f"{heading}\n{text}"
        for heading in (
            "Level 1",
            "Test",
            "Rooms two",
            "# rooms, v2",
            "4 5",
            "5x4",
            "rows: 4\ncols: 5",
        )
    },
}


@pytest.mark.parametrize("resave", RESAVES)
@pytest.mark.parametrize("text", [TEXT, TABLE, TABLE.replace(",", " "), MOVING_AI])
def test_ordinary_ways_of_saving_change_nothing(text, resave):
    clean, loaded = read(text), read(RESAVES[resave](text).encode())
    assert (loaded.world, loaded.start, loaded.goal) == (clean.world, clean.start, clean.goal)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "empty"),
        ("Title\r\n\r\n...\r\n.?.\r\n...", r"line 4, column 2: unknown symbol '\?'"),
        ("  ...\n  ..q\n", "line 2, column 5: unknown symbol 'q'"),
        ("S.q?.\n.....\n.....", "line 1, column 3: unknown symbol 'q'"),
        ("Sqr..\n.....\n.....", "line 1, column 2: unknown symbol 'q'"),
        ("SqzFF\nFHFF\nFFFG", "line 1, column 5: ragged"),
        ("...\n..\n...", "line 2, column 3: ragged"),
        ("XXXX\n...\n...", "line 1, column 4: ragged"),
        ("1,0\n0,0,1\n0,1,0", "line 1, column 3: ragged"),
        ("101\n0010\n0100", "line 1, column 4: ragged"),
        ("n/a,0,1\n0,0,1\n0,1,0", "line 1, column 1: unknown symbol 'n/a'"),
        ("0,,1\n0,0,1", "line 1, column 2: empty cell"),
        ("0,-,1\n0,0,1", "line 1, column 2: unknown symbol '-'"),
        ("0,2,1\n0,0,1", "line 1, column 2: unknown symbol '2'"),
        ("Soxo\nxooG", "unknown symbol 'o'"),
        ("S.F\n..G", "unknown symbol 'F'"),
        ("##\n##", "every symbol"),
        ("5 5\n" + TEXT, "line 1.*size 5×5.*4×5"),
        (MOVING_AI.replace("height 4", "height 5"), "height 5.*4 rows"),
        (MOVING_AI.replace("width 5", "width 6"), "width 6.*5 cells"),
        (MOVING_AI.replace("map\n", ""), "'map'"),
        (MOVING_AI.replace("T", "x"), "line 6, column 2"),
        ('["...",\n"..",\n"..."]', "row 2, column 3: ragged"),
        ('["...",\n"..."', "line 2, column .*JSON"),
        ('{"a": [".."], "a": [".#"]}', "more than one entry named 'a'"),
        ('{"size": 3}', "no maze"),
        (TEXT.encode("utf-16"), "UTF-8"),
        (npy(np.array([[None]])), "numbers or text"),
        (npy(np.zeros((2, 2, 2))), "shape"),
        (npy(np.array([[0, np.nan]])), "row 1, column 2: unknown symbol 'nan'"),
        (npy(BITS)[:-1], "cut short"),
        (npy(np.arange(100).reshape(10, 10)), "100 different symbols"),
    ],
)
def test_faults_are_named_with_their_place(data, message):
    with pytest.raises(ValueError, match=message):
        read(data)


@pytest.mark.parametrize(
    ("data", "notice"),
    [
        ("SFH\nFFG", "holes"),
        ("G.G\n.S.", "2 goals; the first, 0,"),
        ("A maze\n" + TEXT, "Line 1 is read as a heading: 'A maze'"),
        ("####\n#S #\n####\n1 1", "digits are read as walls: '1'"),
        ("...\n\n...", "skipped: 2"),
        ("###\n# \n# #", "end in floor: 2"),
        (MOVING_AI.replace("T", "W"), "water"),
    ],
)
def test_what_is_assumed_is_said(data, notice):
    assert any(notice in text for text in read(data).notices)
    assert read(TEXT).notices == ()


def test_load_world_warns_of_notices_and_takes_settings(tmp_path):
    (tmp_path / "lake.txt").write_text("SFH\nFFG")
    with pytest.warns(MapNotice, match="holes"):
        world = load_world(tmp_path / "lake.txt", neighbourhood="moore", slip=0.1)
    assert world == GridWorld(2, 3, "moore", walls=[2], slip=0.1)
    assert load_map(tmp_path / "lake.txt").name == "lake"
    with pytest.raises(ValueError, match="slipp"):
        load_map(tmp_path / "lake.txt", slipp=0.1)


def test_the_caller_names_the_walls():
    assert read(npy(1 - BITS), walls="0").world == WORLD
    assert read(npy(255 * BITS), walls="255").world == WORLD
    assert read(TEXT.replace("#", "~").replace(".", "b"), walls="~").world == WORLD
    assert read(TEXT.replace("#", "x").replace(".", "o"), walls="X").world == WORLD
    assert read(TEXT, walls="").world.walls == ()
    with pytest.raises(ValueError, match="walls is '0'"):
        read(TEXT, walls="0")
    with pytest.raises(ValueError, match="unknown symbol 'q'"):
        read("0,1\nq,1", walls="0")


def test_a_preview_lists_unknown_symbols_so_that_they_can_be_assigned():
    preview = preview_map("..~\n*#~")
    assert preview.roles == {".": "free", "~": None, "*": None, "#": "wall"}
    assert [(s.text, s.count, s.place) for s in preview.unknown] == [
        ("~", 2, "line 1, column 3"),
        ("*", 1, "line 2, column 1"),
    ]
    loaded = read("..~\n*#~", roles={"~": "wall", "*": "goal", "#": "start"})
    assert (drawing(loaded.world), loaded.start, loaded.goal) == (["..#", "..#"], 4, 3)
    with pytest.raises(ValueError, match="role of '~'"):
        preview_map("..~", roles={"~": "lava"})


def test_mazes_by_name(tmp_path):
    path = tmp_path / "mazes.json"
    path.write_text(json.dumps({"first": [".."], "<b>=1+1": ROWS}))
    preview = preview_map(path.read_bytes())
    assert (preview.name, preview.names) == ("first", ("first", "<b>=1+1"))
    assert load_world(path, name="<b>=1+1") == WORLD
    for name in (None, "third"):
        with pytest.raises(ValueError, match=r"name.*'first', '<b>=1\+1'"):
            load_world(path, name=name)
    with pytest.raises(ValueError, match="single map"):
        read(TEXT, name="first")


def test_a_saved_world_comes_back_equal(tmp_path):
    world = GridWorld(3, 4, "manhattan", walls=[5], wrap=True, slip=0.1 + 0.2, bump_cost=2.5)
    save_world(world, tmp_path / "w.json", start=0, goal=0, name="β <b>")
    loaded = load_map(tmp_path / "w.json")
    assert (loaded.world, loaded.start, loaded.goal, loaded.name) == (world, 0, 0, "β <b>")
    assert load_world(tmp_path / "w.json", slip=0).slip == 0
    with pytest.raises(ValueError, match="goal"):
        save_world(world, tmp_path / "w.json", goal=5)
    assert load_map(tmp_path / "w.json") == loaded


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 3}, "format_version is 3"),
        ({"format": "cogeo-solution"}, "not a saved world"),
        ({"slipp": 0.1}, "slipp"),
        ({"slip": 10**400}, "slip"),
        ({"goal": 3}, "goal.*wall"),
        ({"grid": None}, "list of rows"),
    ],
)
def test_a_faulty_saved_world_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        read(json.dumps(json.loads(world_to_text(WORLD)) | change))


@pytest.mark.parametrize("separator", ",;\t")
def test_a_spreadsheet_whose_rows_hold_one_symbol_each(separator):
    loaded = read("S,,1,\n,1,,\n,,,G\n".replace(",", separator))
    assert (loaded.world, loaded.start, loaded.goal) == (WORLD_3X4, 0, 11)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S,,NaN,\n,1,,\n,,,G\n", "line 1, column 3: unknown symbol 'NaN'"),
        ("my door,0,1\n0,0,0\n0,1,0", "line 1, column 1: unknown symbol 'my door'"),
        ("bbb\nS..#\n...G", "line 1, column 4: ragged row"),
    ],
)
def test_a_faulty_first_row_is_not_taken_for_a_title(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("0,1\n0,0\n1,0", "set skip to 1"),
        ("0,0,0,1\n1,0,0,0", "turn index on"),
        ("5,9\n.,#\n.,.", "set skip to 1"),
        ("5,.,.\n9,.,#", "turn index on"),
    ],
)
def test_two_cells_that_could_be_labels_get_a_notice(text, advice):
    (notice,) = (each for each in preview_map(text).notices if "labels" in each)
    assert advice in notice
    assert not any("labels" in each for each in preview_map(text, skip=0, index=False).notices)
