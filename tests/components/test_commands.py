import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import cogeo_core as cg
from cogeo_core.presets import PRESETS, preset
from cogeo_core.solver import MEASURES, WEIGHTINGS
from components.cli import COMMANDS, main, output, serve

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lake.txt").write_text("SFFF\nFHFF\nFFFG\n")
    Path("ragged.txt").write_text("...\n..\n...\n")


def result(capsys, command):
    assert main([*command.split(), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("command", "unused"),
    [
        ("--help", {"numpy", "scipy", "dash", "plotly", "tqdm"}),
        ("solve --goal 0", {"scipy.spatial", "sklearn", "pandas", "matplotlib", "PIL", "dash"}),
    ],
)
def test_a_command_imports_only_what_it_uses(command, unused):
    code = (
        f"import sys; from components.cli import main; assert main({command.split()}) == 0;"
        f"assert not {unused} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, capture_output=True)


def test_help_lists_every_choice(capsys):
    assert main(["solve", "--help"]) == 0
    text = capsys.readouterr().out
    assert [word for word in (*PRESETS, *MEASURES, *WEIGHTINGS) if word not in text] == []


def test_no_command_serves(monkeypatch):
    monkeypatch.setattr(serve, "run", lambda given: given.port + given.no_browser)
    assert main(["--port", "40", "--no-browser"]) == 41


def test_solve_passes_on_every_option(capsys):
    saved = result(
        capsys,
        "solve --preset maze --seed 2 --size 5x7 --wall-states 0 --neighbourhood Manhattan --wrap "
        "--slip 0.1 --bump-cost 2 --goal 4,6 --beta 2 --measure mir --discount 0.8 "
        "--weighting pooled --environment-beta -0.1 --prior 1,2,3,4",
    )
    world = cg.GridWorld(5, 7, "manhattan", (0, *preset("maze", 5, 7, 2).walls), True, 0.1, 2)
    settings = {"measure": "mir", "discount": 0.8, "environment_beta": -0.1, "prior": [1, 2, 3, 4]}
    expected = cg.solve(world, 34, 2, **settings)
    assert_array_equal(np.array(saved["free_energy"], dtype=float), expected.free_energy)


def test_a_map_brings_its_goal_and_its_notices(capsys):
    assert main(["solve", "lake.txt"]) == 0
    printed = capsys.readouterr()
    cost = cg.solve(cg.GridWorld(3, 4, "manhattan", walls=[5]), 11, 0.3).free_energy[0]
    assert f"free energy {cost:.6g}" in printed.out and "holes" in printed.err
    settings = result(capsys, "solve lake.txt --walls G --role H=goal")["settings"]
    assert (settings["walls"], settings["goal"]) == ([11], 5)


def test_geometry_equals_python(capsys):
    saved = result(capsys, "geometry lake.txt --beta 0.1 --dimensions 2 --epsilon 0.5 --limit 3")
    space = cg.solve_all(cg.GridWorld(3, 4, "manhattan", walls=[5]), 0.1)
    assert_array_equal(np.array(saved["free_energy"], dtype=float), space.free_energy)
    assert saved["stress"] == cg.embed(space, 2).stress
    routes = cg.infodesics(space, 0, 11, epsilon=0.5, limit=3)
    assert [tuple(route["states"]) for route in saved["routes"]] == [r.states for r in routes]


def test_long_work_shows_progress_unless_quiet(capsys, monkeypatch):
    monkeypatch.setattr(output, "PATIENCE", 0)
    for quiet in ([], ["-q"]):
        assert main(["geometry", "--size", "3", "--no-embedding", *quiet]) == 0
        assert ("100%" in capsys.readouterr().err) != bool(quiet)


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("solve --size 5", "--goal"),
        ("solve --goal 121", "goal must be"),
        ("solve --goal 0,11", "column of goal"),
        ("solve --goal 0 --beta nan", "beta must be"),
        ("solve --goal 0 --beta high", "--beta"),
        ("solve --goal 0 --size 99999", "rows must be"),
        ("solve --goal 0 --walls 3", "--wall-states"),
        ("solve --goal 0 --seed 3", "--preset maze"),
        ("solve --goal 0 --size 3 --slip 0.5 --environment-beta -50", "infinite"),
        ("solve lake.txt --size 5", "not both"),
        ("solve ragged.txt", "ragged.txt: line 2, column 3"),
        ("solve missing.txt", "missing.txt"),
        ("solve lake.txt -o nowhere/out.csv", "folder that exists"),
        ("solve lake.txt -o lake.txt", "input itself"),
        ("solve lake.txt -o out.xlsx", "--format"),
        ("geometry --size 60", "2,601"),
        ("geometry --start 0", "both"),
        ("geometry --start 0 --goal 1 --max-states 99", "max_states"),
        ("geometry --start 0 --goal 1 --format csv", "--routes-only"),
        ("dance", "invalid choice"),
    ],
)
def test_an_error_is_one_line_and_loses_no_file(command, named, capsys):
    Path("out.json").write_text("earlier")
    name, *rest = command.split()
    assert main([name, "-o", "out.json", *rest]) in (1, 2)
    printed = capsys.readouterr()
    assert printed.out == "" and printed.err.count("\n") == 1 and named in printed.err
    assert Path("out.json").read_text() == "earlier"
    assert len(list(Path().iterdir())) == 3


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_is_plain_ascii(command, capsys):
    assert main([*command.split(), "--help"]) == 0 and capsys.readouterr().out.isascii()


def test_a_narrow_encoding_does_not_stop_a_command(tmp_path):
    options = ["sweep", "-q", "--size", "2", "--beta", "1", "--goal", "0", "-o", tmp_path / "β"]
    done = subprocess.run(
        [sys.executable, "-m", "components.cli", *options],
        cwd=ROOT,
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert done.returncode == 0 and b"1 solved" in done.stdout
