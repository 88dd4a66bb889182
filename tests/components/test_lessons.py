"""A teacher's lessons: loading, faults, and what the guide bar is given."""

import re
from pathlib import Path

import pytest

from cogeo_core.solver import solve
from cogeo_core.world import GridWorld
from components.cli import main
from components.content import glossary
from components.pages.lessons.library import MAX_BYTES, library
from components.pages.lessons.numbers import NUMBERS
from components.pages.lessons.placeholders import fill
from components.wording import amount
from tests.components.panels import Shown, ask

MANUAL = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml.*?\n(.*?)```", MANUAL, re.DOTALL)[1]
BUILT_IN = ["one-choice", "bits", "corners", "bending", "detours", "split-the-task", "your-beta"]
STEP = 'title = "T"\n[[step]]\n'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("COGEO_LESSONS_DIR", str(tmp_path))
    (tmp_path / "1-slippery.toml").write_text(EXAMPLE, encoding="utf-8")
    return tmp_path


def guide(**query):
    reply = ask("guide", **query)
    return reply | {"content": Shown.of(reply).props["guide", "content"]}


def numbers(prose):
    return [text for kind, text in prose if kind == "number"]


def test_the_manuals_example_has_the_solvers_numbers_whatever_the_reader_changes(folder):
    firm, slippery = (solve(GridWorld(7, 7, "moore", slip=slip), 24, 1) for slip in (0, 0.33))
    reply = guide(lesson="slippery", lesson_step=1, beta=55, goal=3)
    assert set(reply["keys"]) == {"lesson", "lesson_step", "guess", "figure"}
    asked = reply["content"]
    assert numbers(asked["text"]) == [amount(-firm.value[0]), amount(firm.information[0])]
    assert "correct" not in asked and "rise from" not in str(asked)
    page, query = asked["choices"][0][1]
    assert (page, query["slip"], query["guess"]) == ("", "0.33", "1")
    shown = guide(**query)["content"]
    assert numbers(shown["text"]) == [amount(-firm.value[0]), amount(-slippery.value[0])]
    assert (shown["guess"], shown["correct"]) == (1, 2) and slippery.value[0] < firm.value[0]
    page, query = shown["next"][1]
    assert (page, query["slip"], query["goal"]) == ("geometry", "0.33", "24")
    assert guide(**query)["content"]["next"] == ["Finish", ["lessons", {}]]


def test_the_manual_lists_every_placeholder():
    assert [name for name in NUMBERS if f"`{name}`" not in MANUAL] == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('title = "T', "not valid TOML"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ('title = "T"', "step: this is missing"),
        (STEP + 'say = ""\nloook = "beta"', "step 1, loook: there is no such field"),
        (STEP + "say = 3", "step 1, say: this must be text, in quotes"),
        ('title = "T"\n[step]\nsay = ""', "step: begin each step with [[step]]"),
        (STEP + 'say = ""\ncorrect = "1"', "correct: this must be a whole number"),
        (STEP + 'say = ""\nchoices = "a"', "choices: this must be a list"),
        (STEP + f'say = "{"a" * 1201}"', "say: this must have at most 1,200 characters"),
        (STEP + 'say = ""\nlook = "Free energy"', "such as free-energy-map, not 'Free energy'"),
        (STEP + 'say = ""\npage = "map"', "step 1: page must be one of explore"),
        (STEP + 'say = ""\nview = {beta = -1}', "step 1: β (beta) must be a number"),
        (STEP + 'say = ""\nview = {bta = 1}', "'bta' is unknown"),
        (STEP + 'say = ""\nview = {goal = 121}', "goal must be"),
        (STEP + 'say = ""\nview = 3', "view: it must be a table of keys"),
        (STEP + 'say = ""\nlook = "a\\"] *"', "step 1, look 1:"),
        (STEP + 'say = "{bytes}"', "not 'bytes'"),
        (STEP + 'say = "{bits.__class__}"', "name must be one of"),
        (STEP + 'say = "{bits 3}"', "only key=value"),
        (STEP + 'say = "{bits beta=x}"', "β (beta) must be a number"),
        (STEP + 'say = "{chance}"', "needs move="),
        (STEP + 'say = "{bits"', "a brace has no partner"),
        (STEP + 'say = ""\nquestion = "?"', "also needs choices, correct, answer"),
        (STEP + 'say=""\nquestion="?"\nchoices=["a","b"]\ncorrect=3\nanswer="!"', "from 1 to 2"),
        ("#" * (MAX_BYTES + 1), "at most 100,000 bytes"),
        ('title = "caf\udce9"', "saved as UTF-8"),
    ],
    ids=lambda text: ascii(text[-24:]),
)
def test_a_faulty_file_is_named_and_spares_the_rest(folder, text, fault):
    (folder / "bad.toml").write_text(text, encoding="utf-8", errors="surrogateescape")
    found = library()
    assert list(found.lessons) == [*BUILT_IN, "slippery"]
    (message,) = found.faults.values()
    assert message.startswith("bad.toml: ") and fault in message
    assert guide(lesson="bad")["content"]["fault"] == message


def test_a_number_that_cannot_be_computed_names_its_file_and_leaves_a_way_on(folder):
    (folder / "late.toml").write_text(STEP + 'say = "{chance move=UP}"\n[[step]]\nsay = "x"')
    content = guide(lesson="late", lesson_step=1)["content"]
    assert content["fault"].startswith("late.toml: step 1: {chance move=UP} has no value: move")
    _, query = content["next"][1]
    assert query["lesson_step"] == "2"


def test_files_are_read_in_order_and_afresh(folder):
    for name in (
        "10-last.toml",
        "9 first.TOML",
        "8-saved.toml.txt",
        "split-the-task.toml",
        "11-saved.toml",
        ".hidden.toml",
        "notes.txt",
    ):
        (folder / name).write_text(STEP + 'say = "old"', encoding="utf-8-sig")
    found = library()
    assert list(found.lessons)[len(BUILT_IN) :] == [
        "slippery",
        "saved",
        "first",
        "last",
        "split-the-task",
    ]
    assert found.lessons["split-the-task"].title == "T"
    assert found.lessons["built-in-split-the-task"].title.startswith("Where would you split")
    (message,) = found.faults.values()
    assert message.startswith("11-saved.toml: 8-saved.toml.txt already has the name")
    (folder / "10-last.toml").write_text(STEP + 'say = "new"')
    assert library().lessons["last"].step[0].say == "new"


def test_a_missing_folder_is_reported(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("COGEO_LESSONS_DIR", str(tmp_path / "gone"))
    assert list(library().lessons) == BUILT_IN
    assert "folder cannot be read" in str(library().faults)
    assert main(["--port", "0", "--lessons", str(tmp_path / "other")]) == 2
    assert f"no folder of lessons at {tmp_path / 'other'}" in capsys.readouterr().err


def test_a_link_to_nowhere_says_so():
    assert guide()["content"] is None
    assert "no lesson '../bits'" in guide(lesson="../bits")["content"]["fault"]
    assert "no figure '9'" in guide(figure=9)["content"]["fault"]
    past = guide(lesson="bits", lesson_step=9)
    assert "ends at step 4" in past["problems"]["lesson_step"]
    assert past["content"]["next"][0] == "Begin"
    odd = guide(lesson="bits", lesson_step=1, guess=5)
    assert "has 3 choices" in odd["problems"]["guess"] and "correct" not in odd["content"]


def test_only_stars_and_braces_have_a_meaning():
    pieces = [("plain", "<b>2*3</b> "), ("bold", "x"), ("plain", "{"), ("plain", "bits")]
    assert fill("<b>2*3</b> **x**{{bits}}", {}) == [*pieces, ("plain", "}")]


def test_the_glossary_refers_only_to_its_own_terms():
    terms = glossary()
    assert {other for term in terms.values() for other in term.see} <= set(terms)
