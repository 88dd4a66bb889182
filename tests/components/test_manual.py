"""Run the examples of the manual, in order, in an empty folder."""

import re
import shlex
from pathlib import Path

import pytest

from components.cli import main

DOCS = Path(__file__).parents[2] / "docs"
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", ["worlds.md", "map-files.md", "python.md", "figures.md", "sweeps.md", "behaviour.md"]
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = BLOCK.findall((DOCS / page).read_text(encoding="utf-8"))
    assert {"python", "sh"} <= {language for language, _, _ in blocks}
    names = {"__name__": "__main__"}
    for language, title, body in blocks:
        if title:
            Path(title).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(compile(body, page, "exec"), names)
        elif language == "sh":
            for program, *arguments in map(shlex.split, body.splitlines()):
                assert (program, main(arguments)) == ("cogeo", 0), arguments
