"""The command line's options for maps, graphs and presets."""

import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import cogeo_core as cg
from cogeo_core.presets import TASKS
from components.cli import main


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("S..\n##.\nG..", "", {"neighbourhood": "manhattan", "walls": [3, 4]}),
        ("S.\n#G", "--neighbourhood moore --no-cut-corners", {"cut_corners": False}),
        ("type octile\nheight 1\nwidth 2\nmap\n..", "--goal 1", {"cut_corners": False}),
        ("mine\nx|S|1\ny|0|G", "--separator | --skip 1 --index", {"cols": 2, "walls": [1]}),
        ("S5\n.G", "--digit-costs", {"terrain": [1, 5, 1, 1]}),
        ("P1 4 2 1 1 0 0 1 1 0 0", "--cell-size 1 --goal 3", {"walls": [0, 1, 4, 5]}),
    ],
)
def test_a_command_reads_a_map_as_told(text, options, expected, tmp_path, capsys):
    (tmp_path / "map").write_text(text)
    assert main(["solve", str(tmp_path / "map"), *options.split(), "--format", "json"]) == 0
    settings = json.loads(capsys.readouterr().out)["settings"]
    assert {key: settings[key] for key in expected} == expected


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("town.csv").write_text("from,to,line,minutes\nHome,7,red,5\n7,Work,blue,2\n")

    def run(command):
        status = main(command.split())
        return status, "".join(capsys.readouterr())

    return run


def solved(run, command):
    assert run(f"solve {command} --beta 1 -o out.json")[0] == 0
    return np.array(json.loads(Path("out.json").read_text())["free_energy"], dtype=float)


def test_a_graph_takes_its_options_and_states_by_name(run):
    settings = {"actions": "line", "cost": "minutes", "directed": False, "blocked": "forbidden"}
    world = cg.load_world("town.csv", **settings)
    options = "town.csv --actions line --cost minutes --no-directed --blocked forbidden"
    assert solved(run, f"{options} --goal 7") == approx(cg.solve(world, "7", 1).free_energy)
    text = run(f"solve {options} --start 7 --goal Home --goal Work")[1]
    assert "3 states, 2 actions" in text and "Home or Work" in text and "from 7" in text
    assert "Home > 7 > Work" in run(f"geometry {options} --start Home --goal Work --epsilon 9")[1]
    assert run(f"sweep {options} --goals Home 7 --betas 1 --workers 1 -o swept")[0] == 0
    assert len(list(Path("swept").rglob("*.npz"))) == 2


@pytest.mark.parametrize("name", TASKS)
def test_each_task_is_a_preset_with_its_own_goal(run, name):
    task = TASKS[name]
    expected = cg.solve(task.build(blocked="forbidden"), task.goal, 1).free_energy
    assert solved(run, f"--preset {name} --blocked forbidden") == approx(expected, nan_ok=True)
    assert name in run("solve --help")[1]


def test_hexagons_scrambled_with_several_goals(run):
    world = cg.GridWorld(3, 4, "hex").scrambled(0.5, 2)
    options = "--size 3x4 --neighbourhood hex --scramble 0.5 --scramble-seed 2 --goal 0 --goal 2,3"
    assert solved(run, options) == approx(cg.solve(world, [0, 11], 1).free_energy)
    assert "relabelled" in run(f"solve {options}")[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--skip 0", "describe a map file need one: --skip"),
        ("--preset hanoi3 --size 4", "fixed size"),
        ("--preset hanoi3 --slip 0.1", "takes no --slip"),
        ("--preset hanoi3 --wall-states 1", "needs a grid"),
        ("--scramble-seed 1", "needs --scramble"),
        ("town.csv --wrap", "not 'wrap'"),
        ("town.csv --start Mars", "'Home'"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(run, options, message):
    status, said = run(f"solve {options} --goal 0")
    assert status == 2 and message in said


def test_a_wall_on_the_maps_start_is_refused(tmp_path, capsys):
    (tmp_path / "room.txt").write_text("S..\n..G\n")
    command = ["solve", str(tmp_path / "room.txt"), "--wall-states", "0"]
    assert main(command) == 2
    assert "start must be a free cell" in capsys.readouterr().err
    assert main([*command, "--start", "1"]) == 0
