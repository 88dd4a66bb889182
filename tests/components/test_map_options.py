"""The command line's options for reading a map."""

import json

import pytest

from components.cli import main


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("S..\n##.\nG..", "", {"neighbourhood": "manhattan", "walls": [3, 4]}),
        ("S.\n#G", "--neighbourhood moore --no-cut-corners", {"cut_corners": False}),
        ("type octile\nheight 1\nwidth 2\nmap\n..", "--goal 1", {"cut_corners": False}),
        ("mine\nx|S|1\ny|0|G", "--separator | --skip 1 --index", {"cols": 2, "walls": [1]}),
        ("P1 4 2 1 1 0 0 1 1 0 0", "--cell-size 1 --goal 3", {"walls": [0, 1, 4, 5]}),
    ],
)
def test_a_command_reads_a_map_as_told(text, options, expected, tmp_path, capsys):
    (tmp_path / "map").write_text(text)
    assert main(["solve", str(tmp_path / "map"), *options.split(), "--format", "json"]) == 0
    settings = json.loads(capsys.readouterr().out)["settings"]
    assert {key: settings[key] for key in expected} == expected


def test_a_layout_needs_a_map(capsys):
    assert main(["solve", "--skip", "0", "--goal", "0"]) != 0
    assert "describe a map file" in capsys.readouterr().err
