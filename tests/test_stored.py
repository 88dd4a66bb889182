"""What users stored with a released cogeo still opens whole. tests/stored holds what each wrote."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd

import cogeo_core as cg
from cogeo_core import export
from cogeo_core.solver import SOLVER_VERSION
from components.cli import main
from components.pages.lessons.library import library
from components.server import application  # noqa: F401  (declares every page's keys)
from components.view import SCHEMA

STORED = Path(__file__).with_name("stored") / "0.1.0"
WORLD = cg.GridWorld(3, 4, "moore", [1, 6], wrap=True, slip=0.1, bump_cost=2)


def test_a_saved_world_opens():
    loaded = cg.load_map(STORED / "world.json")
    assert (loaded.world, loaded.start, loaded.goal, loaded.name) == (WORLD, 0, 11, "β room")


def test_links_keep_their_keys_defaults_and_values():
    for key, released in json.loads((STORED / "link-keys.json").read_text()).items():
        assert SCHEMA[key].describe()["default"] == released["default"], key
        for value in released["values"]:
            SCHEMA[key].parse(value)


def test_lesson_files_open(monkeypatch):
    monkeypatch.setenv("COGEO_LESSONS_DIR", str(STORED / "lessons"))
    found = library()
    assert not found.faults and {"slippery", "old-detours"} <= found.lessons.keys()


def test_exports_keep_their_entries_and_numbers():
    old = json.loads((STORED / "solution.json").read_text())
    new = json.loads(
        export.solution_bytes(cg.solve(WORLD, 11, 0.3), "json", name="β room", start=0)
    )
    assert old.keys() <= new.keys() and old["format_version"] == new["format_version"]
    assert all(new["settings"][key] == value for key, value in old["settings"].items())
    for key in ("free_energy", "information", "policy", "prior"):
        np.testing.assert_allclose(*np.array([old[key], new[key]], dtype=float), atol=1e-5)


def test_a_geometrys_table_keeps_its_columns_and_numbers(tmp_path):
    table = tmp_path / "space.csv"
    assert main(["geometry", "-q", str(STORED / "world.json"), "-o", str(table)]) == 0
    old, new = pd.read_csv(STORED / "space.csv"), pd.read_csv(table)
    assert set(old) <= set(new)
    np.testing.assert_allclose(old.filter(like="to_"), new.filter(like="to_"), atol=1e-5)


def test_an_unfinished_sweep_is_finished(tmp_path, capsys):
    folder = shutil.copytree(STORED / "sweep", tmp_path / "sweep")
    options = "--preset ring --size 4 --betas 0.1 1 --goals 0 --workers 1 -q"
    assert main(["sweep", *options.split(), "-o", str(folder)]) == 0
    assert "1 solved, 1 done before" in capsys.readouterr().out
    with (folder / "summary.csv").open(encoding="utf-8-sig") as file:
        assert [int(row["solver_version"]) for row in csv.DictReader(file)] == [1, SOLVER_VERSION]
