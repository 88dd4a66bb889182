import csv
import io
import json

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import cogeo_core as cg
from cogeo_core import export
from cogeo_core.routes import price_route
from cogeo_core.solver import Agent

# State 4 is walled in, so the results hold NaN and both infinities.
WORLD = cg.GridWorld(3, 5, "manhattan", walls=(3, 9), slip=0.1, bump_cost=1.5)


@pytest.fixture(scope="module")
def one():
    return cg.solve(WORLD, 12, 0.7, weighting="pooled")


@pytest.fixture(scope="module")
def space():
    return cg.solve_all(WORLD, 0.1)


def table(data):
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    return {key: [row[key] for row in rows] for key in rows[0]}


def floats(cells):
    return np.array([cell or "nan" for cell in cells], dtype=float)


def content(data, format):
    if format == "json":
        return json.loads(data, parse_constant=pytest.fail)
    saved = {key: value.tolist() for key, value in np.load(io.BytesIO(data)).items()}
    return saved | {"settings": json.loads(saved["settings"])}


@pytest.mark.parametrize("format", ["json", "npz"])
def test_a_solution_keeps_every_digit_and_what_made_it(one, format):
    saved = content(export.solution_bytes(one, format, name="<b>=1+1"), format)
    for key in ("free_energy", "information", "value", "live", "policy", "prior"):
        assert_array_equal(np.array(saved[key], dtype=float), getattr(one, key))
    assert (saved["format_version"], saved["cogeo_version"]) == (1, cg.__version__)
    settings = saved["settings"]
    assert settings.pop("name") == "<b>=1+1"
    world = cg.GridWorld(**{key: settings.pop(key) for key in export.settings_of(WORLD)})
    assert_array_equal(cg.solve(world, **settings).free_energy, one.free_energy)


def test_a_file_says_which_rows_of_the_policy_are_choices():
    one = cg.solve(cg.GridWorld(1, 5, "manhattan", walls=[3]), goal=1, beta=1)
    expected = [True, False, True, False, False]  # not the goal, the wall or what lies behind it
    for format in ("json", "npz"):
        assert_array_equal(content(export.solution_bytes(one, format), format)["chooses"], expected)
    assert list(table(export.solution_bytes(one, "csv"))["chooses"]) == list(map(str, expected))


def test_a_solution_as_csv(one):
    columns = table(export.solution_bytes(one, "csv"))
    assert_array_equal(floats(columns["value"]), one.value)
    assert_array_equal(floats(columns["policy_E"]), one.policy[:, 1])
    assert (columns["row"][7], columns["col"][7], columns["wall"][3]) == ("1", "2", "True")
    assert set(columns["beta"]) == {"0.7"} and set(columns["cogeo_version"]) == {cg.__version__}


@pytest.mark.parametrize("format", ["json", "npz"])
def test_a_space_with_its_shape_and_routes(space, format):
    shape, routes = cg.embed(space, 2), cg.infodesics(space, 0, 14, epsilon=1, limit=40)
    saved = content(export.space_bytes(space, format, shape=shape, routes=routes), format)
    assert_array_equal(np.array(saved["free_energy"], dtype=float), space.free_energy)
    assert_array_equal(np.array(saved["points"], dtype=float), shape.points)
    assert (saved["stress"], saved["settings"]["dimensions"]) == (shape.stress, 2)
    states = saved.get("route_states") or [route["states"] for route in saved["routes"]]
    assert [tuple(s for s in row if s >= 0) for row in states] == [r.states for r in routes]
    assert content(export.routes_bytes(space, (), format), format)["settings"]["beta"] == 0.1


def test_a_space_as_csv_has_starts_down_and_goals_across(space):
    shape = cg.embed(space, distance="steps")
    columns = table(export.space_bytes(space, "csv", shape=shape))
    assert_array_equal(floats(columns["to_7"]), -space.value[:, 7])
    assert_array_equal(floats(columns["z"]), shape.points[:, 2])
    with pytest.raises(ValueError, match="distance"):
        export.space_bytes(space, "csv", shape=shape, distance="information")
    with pytest.raises(ValueError, match="format"):
        export.space_bytes(space, "xlsx")


def test_routes_as_csv_record_their_settings_even_if_there_are_none(space):
    routes = cg.infodesics(space, 0, 14, epsilon=1)
    columns = table(export.routes_bytes(space, routes, "csv", epsilon=1))
    assert columns["states"][0] == " > ".join(map(str, routes[0].states))
    assert floats(columns["gap"]) == pytest.approx([route.gap for route in routes])
    empty = table(export.routes_bytes(space, [], "csv"))
    assert (empty["rank"], empty["walls"]) == ([""], ["[3,9]"])


@pytest.mark.parametrize("text", ["=1+1", " =1", "+1", "-x", "@SUM(A1)", "\t=1"])
def test_formulas_stay_text(text):
    columns = table(export.table_csv({text: [text, -1.5]}, {"name": text}))
    safe = "'" + text.replace("\t", "\t'")
    assert (columns[safe], columns["name"][0]) == ([safe, "-1.5"], safe)


def test_other_text_is_unchanged_and_settings_do_not_shadow_columns():
    texts = ["<b>=1+1", 'a,"b"\nc=1', "β"]
    data = export.table_csv({"beta": texts}, {"beta": 2, "long": "x" * 300})
    columns = table(data)
    assert data.startswith(b"\xef\xbb\xbf")
    assert (columns["beta"], columns["setting_beta"]) == (texts, ["2"] * 3)
    assert columns["long"] == ["x" * 300, "", ""]
    with pytest.raises(ValueError, match="one length"):
        export.table_csv({"a": [1], "b": []}, {})


def test_the_script_reproduces_the_numbers(capsys):
    settings = {"measure": "discounted", "discount": 0.9, "environment_beta": 0.2}
    search = {"epsilon": 0.5, "max_states": 4, "limit": 7}
    agent, names = Agent(1 / 3, **settings), {}
    view = {"start": 0, "goal": 14, "via": [10], "dimensions": 2, "distance": "steps"}
    exec(export.python_script(WORLD, agent, **view, **search), names)
    one, space = cg.solve(WORLD, 14, 1 / 3, **settings), cg.solve_all(WORLD, 1 / 3, **settings)
    assert names["world"] == WORLD
    assert_array_equal(names["one"].policy, one.policy)
    assert_array_equal(names["shape"].points, cg.embed(space, 2, distance="steps").points)
    assert names["routes"] == cg.infodesics(space, 0, 14, **search)
    assert names["route"] == price_route(space, [0, 10, 14])
    assert f"free energy from 0: {one.free_energy[0]}" in capsys.readouterr().out


def test_the_script_leaves_out_what_cannot_be_solved_and_takes_no_code():
    names = {}
    exec(export.python_script(WORLD, Agent(1, measure="relevant"), goal=0), names)
    assert "one" in names and "space" not in names
    with pytest.raises(ValueError, match="distance"):
        export.python_script(WORLD, Agent(1), distance='"); print("')


@pytest.mark.parametrize(
    "name", ["maze;=1+1;", "a\t@x", "a\n+1", 'a;"=1";', "a; -1", "\t=1", "b\r=1"]
)
@pytest.mark.parametrize("separator", ",;\t")
def test_no_separator_turns_a_name_into_a_formula(name, separator):
    text = export.table_csv({name: [name]}, {"name": name}).decode()
    for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator):
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row), row


NAMES = ["it's", '"); raise SystemExit("', "=β\n1"]
NAMED = cg.World(
    [[[1, 2], [0, 0]], [[2, 0], [0, 0]], [[0, 0], [1, 1]]],
    [0.75, 0.25] * np.ones((3, 2, 1)),
    [[[2], [np.inf]], [[1], [3]], [[1], [1]]],
    names=NAMES,
    actions=["o'clock", "back"],
)


@pytest.mark.parametrize(
    "world",
    [
        NAMED,
        cg.presets.hanoi(3, "forbidden"),
        cg.presets.cliff(slip=0.1),
        cg.GridWorld(3, 3, "hex", [4], terrain={1: 3}, barriers=[(0, 1)]).scrambled(0.5),
    ],
    ids=repr,
)
def test_scripts_rebuild_any_world(world):
    names = {}
    exec(export.python_script(world, Agent(1), goal=2, start=0, via=[1]), names)
    assert names["world"] == world and names["route"].states == (0, 1, 2)
    exec(export.python_script(world, Agent(1), goal=[1, 2]), names)
    assert names["one"].goals == (1, 2)


def test_a_trade_off_script_runs_on_a_world_that_is_not_a_grid():
    names = {}
    exec(export.trade_off_script(NAMED, Agent(1), [2]), names)
    assert [curve.goal for curve in names["curves"]["world"]] == [2]


def test_files_name_the_states_of_any_world():
    one, space = cg.solve(NAMED, [1, 2], 1), cg.solve_all(NAMED, 1)
    columns = table(export.solution_bytes(one, "csv"))
    assert columns["state_name"] == [*NAMES[:2], "'=β\n1"] and "row" not in columns
    assert (columns["goal"][0], columns["world_digest"][0]) == ("[1,2]", NAMED.digest)
    with np.load(io.BytesIO(export.space_bytes(space, "npz", distance="shortest_path"))) as saved:
        assert saved["names"].tolist() == NAMES and saved["shortest_path"][2, 0] == 1
    routes = [cg.routes.price_route(space, [0, 1, 2])]
    assert table(export.routes_bytes(space, routes, "csv"))["states"] == [" > ".join(NAMES)]
