"""The lab's panel, without a browser."""

import json

import pytest
from plotly.graph_objects import Figure

from components.pages.thermodynamics import EXPERIMENTS, lottery, outline
from components.view import SCHEMA
from tests.components.panels import ask, shown

pytestmark = pytest.mark.filterwarnings("error")


def updates(**query):
    return shown("lab", **query)


def readings(**query):
    return str(
        [text for key, text in updates(**query).children.items() if key.endswith("-reading")]
    )


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_every_key_works_at_its_limits_and_changes_the_result(name):
    reply, default = ask("lab", experiment=name), updates(experiment=name)
    assert "beta" not in reply["keys"]
    for id in {update.id for update in reply["updates"]} - {"lab"}:
        assert f'"id": "{id}"' in json.dumps(default.children["lab"])
    for figure in default.figures.values():
        Figure(figure)  # raises on a property that Plotly does not have
    for setting in (SCHEMA[key] for key in reply["keys"] if key != "experiment"):
        texts = [*setting.options] or [*setting.describe()["bounds"]]
        texts += ["0", "-0", "1e-14", "-1e7", "1e308"] * ("inf" in texts)
        queries = [{"experiment": name, setting.key: text} for text in texts]
        assert any(updates(**query) != default for query in queries)
        for query in queries:
            assert "nan" not in readings(**query) and "–" not in readings(**query)


def test_the_best_m_stands_beside_the_papers_only_for_its_settings():
    assert "M = 33" in readings(experiment="satisficing")
    assert "paper reports 35" in readings(experiment="satisficing")
    assert "paper" not in readings(experiment="satisficing", draw_cost="0.1")


@pytest.mark.parametrize(
    ("query", "words", "cells"),
    [
        ({"outcomes": "A,1,0;B,-1,0"}, "the prior of “B” must be a number from 0", [[1, "prior"]]),
        ({"outcomes": "A,0%2C5,0"}, "not '0,5'", [[0, "prior"]]),
        ({"outcomes": "A,nan,0"}, "not 'nan'", [[0, "prior"]]),
        ({"outcomes": "A,0,0;B,0,1"}, "0 for all of “A”, “B”", [[0, "prior"], [1, "prior"]]),
        ({"outcomes": "A,1"}, "the utility of “A”", [[0, "utility"]]),
        ({"outcomes": "A,1,1,-2"}, "the own weight of “A”", [[0, "own weight"]]),
        ({"outcomes": "A,1,1,1,1"}, "row 1 must be the cells name, prior", []),
        ({"outcomes": "A,1,1;" * 12}, "outcomes must be at most 12, not 13", []),
        ({"tree": "0,A" + ";1,B" * 40}, "nodes must be at most 40, not 41", []),
        ({"tree": ";".join(map(str, range(8)))}, "the depth of “Row 8”", [[7, "depth"]]),
        ({"tree": "0,A;0,B"}, "the depth of “B” must be 1", [[1, "depth"]]),
        ({"tree": "0,A"}, "“A” needs at least one branch", []),
        ({"tree": "0,A;1,B,0"}, "the prior is 0 for all of “B”", [[1, "prior"]]),
        ({"tree": "0,A,,,fate;1,B"}, "agent or environment", [[0, "mover"]]),
        ({"tree": "0,A,,,,hot;1,B"}, "the β of “A”", [[0, "β"]]),
    ],
)
def test_a_bad_entry_is_named_and_marked(query, words, cells):
    (key,) = query
    found = updates(experiment="tree" if key == "tree" else "lottery", **query)
    message = found.children["lab-fault"]["props"]["children"]
    assert message.startswith("In the table, ") and words in message
    assert found.props["lab-sheet", "faults"] == cells
    assert found.children["lab"] and not found.figures


@pytest.mark.parametrize("beta", ["-inf", "0", "1", "inf"])
def test_every_preset_and_the_smallest_and_largest_sheets_work(beta):
    for outcomes in [*lottery.SHEET.presets, "A,1,1,1", "A,1e-300,1e6,1;B,1e6,-1e6"]:
        assert updates(outcomes=outcomes, lottery_beta=beta).children["lab-fault"] is None
    for tree in [*outline.SHEET.presets, "0;1", "0" + ";1" * 39, "0;1;2;3;4;5;6"]:
        assert (
            updates(experiment="tree", tree=tree, tree_agent_beta=beta).children["lab-fault"]
            is None
        )


def test_free_draws_have_no_best_m():
    for mean in ("1", "5", "10"):
        found = updates(experiment="satisficing", draw_cost="0", draw_mean=mean)
        assert "there is no best M" in found.children["draws-returns-reading"]
        assert "Best M" not in str(found.figures["draws-returns"])


def test_a_tie_has_no_winner():
    said = readings(outcomes="A,1,2;B,1,0;C,1,2")
    assert "A and C tie: each is chosen" in said and "A and C tie for lowest" in said
    found = updates(experiment="tree", tree_agent_beta="0")
    assert "tie: Train, Motorway and Back roads" in found.children["tree-reading"]
    plane = found.figures["tree-plane"]["data"][0]
    (row,) = (n for n, cells in enumerate(plane["customdata"]) if cells[0][0] == "0")
    assert {int(z) for z in plane["z"][row]} == {3}
    assert plane["text"][row][0].startswith("Train, Motorway and Back roads")


def test_allais_asks_for_a_beta_on_each_side_only_if_it_lacks_one():
    for first, second, asks in (("1", "-inf", False), ("-inf", "1", False), ("1", "2", True)):
        found = updates(experiment="allais", allais_first_beta=first, allais_second_beta=second)
        assert ("on each side" in found.children["allais-verdict"]) == asks


def test_labels_stay_text_in_figures():
    label = "<a href=x>%2C&lt%3B</a>"
    for query in (
        {"outcomes": f"{label},1,1"},
        {"experiment": "tree", "tree": f"0,{label};1,{label}"},
    ):
        figures = str(updates(**query).figures)
        assert "&lt;a href=x&gt;,&amp;lt;&lt;/a&gt;" in figures and "<a " not in figures


def test_a_pessimist_keeps_from_the_walls_until_the_cost_diverges():
    found = updates(experiment="risk")
    neutral, wary = (found.figures[f"risk-{n}"]["data"][0]["z"] for n in ("neutral", "sensitive"))
    assert neutral[4][5] > 0.95 and wary[4][5] < 0.01
    assert wary[1][5] > 5 * wary[2][5]
    found = updates(experiment="risk", risk_beta="-0.5")
    assert "The cost is infinite" in str(found.children["risk-sensitive-reading"])
    assert not any(map(any, found.figures["risk-sensitive"]["data"][0]["z"]))
