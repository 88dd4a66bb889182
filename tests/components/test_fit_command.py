from pathlib import Path

import pandas as pd
import pytest

import cogeo_core as cg
from components.cli import main

MAPS = {"left": "..#\n...\n...\n", "right": "...\n#..\n...\n"}


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    worlds = {}
    for name, drawing in MAPS.items():
        (tmp_path / f"{name}.txt").write_text(drawing)
        worlds[name] = cg.load_map(f"{name}.txt").world
    tables = [
        cg.simulate(world, 8, 0.5, subjects=2).to_frame().assign(world=name)
        for name, world in worlds.items()
    ]
    table = pd.concat(tables).replace({"subject": {1: "=ann", 2: "bo\x1b[2J"}})
    table.to_csv("paths.csv", index=False)
    return cg.read_paths(table, worlds)


def fit(*more):
    return main(["fit", "paths.csv", "--map", "left.txt", "right.txt", "-q", *more])


def test_the_file_holds_pythons_fits_and_their_settings(study):
    assert (
        fit("--by", "subject", "--lapse", "0.01", "-o", "fits.csv", "--left-out", "left.csv") == 0
    )
    table, expected = pd.read_csv("fits.csv"), cg.fit(study, by="subject", lapse=0.01)
    assert table.beta.tolist() == pytest.approx(expected.beta.tolist())
    assert (table.subject[0], table.format[0], table.lapse_fitted[0]) == (
        "'=ann",
        "cogeo-fit",
        False,
    )
    assert pd.read_csv("left.csv").reason.isna().all()


def test_several_models_are_compared_on_screen(study, capsys):
    assert fit("--model", "decision", "random", "--by", "subject") == 0
    shown = capsys.readouterr().out
    assert "held_out" in shown and "wins" in shown and "\x1b" not in shown


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--first", "1"], "the numbers start from 0"),
        (["--by", "age"], "among the columns"),
        (["--model", "clever"], "model must be one of"),
        (["-o", "paths.csv"], "must not be the input"),
    ],
)
def test_a_fault_is_one_line(study, capsys, more, message):
    assert fit(*more) == 2 and message in capsys.readouterr().err


def test_a_fit_is_drawn_as_a_profile_or_an_interval_for_each_group(study):
    assert fit("-o", "one.svg") == fit("--by", "subject", "-o", "each.svg") == 0
    assert ">Log-likelihood less its maximum<" in Path("one.svg").read_text("utf-8")
    assert ">subject<" in Path("each.svg").read_text("utf-8")


def test_a_csv_is_not_written_under_the_name_of_another_format(study, capsys):
    assert fit("-o", "fits.npz") == fit("--left-out", "left.pdf") == 2
    assert "written as CSV" in capsys.readouterr().err
