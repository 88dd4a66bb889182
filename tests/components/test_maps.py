import base64
import re
from xml.etree import ElementTree

import numpy as np
import plotly.graph_objects as go
import pytest

import cogeo_core as cg
from cogeo_core.drawing.arrows import LIKELY, SPAN
from components.figures import marks, overlay
from components.figures.maps import policy_map
from components.wording import amount, percent, saving
from tests.components.panels import shown


def drawing(figure):
    source = figure["layout"]["images"][0]["source"]
    return ElementTree.fromstring(base64.b64decode(source.split(",")[1]))


def arrows(figure, cols, opacities=("1", "0.6")):
    """{state: [(right, down), ...]}: the shafts in the SVG, by the cell of their tail."""
    found = {}
    for path in drawing(figure).iterfind(".//*[@class='arrows']"):
        fans = re.findall(r"M(\d+) (\d+)([^M]*)", path.get("d"))
        for x, y, fan in fans if path.get("opacity") in opacities else []:
            shafts = np.array(re.findall(r"l(-?\d+) ?(-?\d+)(?:z|m[^l]*l[^m]*m)", fan), dtype=float)
            assert not ((shafts + np.array([x, y], dtype=int) % 100) // 100).any(), "in its cell"
            found.setdefault(int(y) // 100 * cols + int(x) // 100, []).extend(shafts)
    return {state: np.array(shafts) for state, shafts in found.items()}


@pytest.mark.parametrize("neighbourhood", ["manhattan", "moore"])
def test_arrows_and_colours_agree_with_the_policy_on_an_oblong_grid(neighbourhood):
    world = cg.GridWorld(4, 9, neighbourhood, walls=[12])
    solution = cg.solve(world, goal=7, beta=2)
    figure = policy_map(solution)
    heatmap = np.array(figure["data"][0]["z"], dtype=float)
    assert heatmap == pytest.approx(solution.free_energy.reshape(4, 9), abs=1e-6, nan_ok=True)
    assert figure["layout"]["yaxis"]["range"] == [3.5, -0.5], "row 0 is at the top"
    drawn = arrows(figure, 9)
    assert sorted(drawn) == sorted(set(world.states) - {7}), "the goal's row is no choice"
    directions = world.moves[:, ::-1] / np.hypot(*world.moves.T)[:, None]
    bold = arrows(figure, 9, ["1"])
    for state, shafts in drawn.items():
        lengths = np.zeros(len(directions))
        lengths[(shafts @ directions.T).argmax(axis=1)] = np.hypot(*shafts.T)
        shares = solution.policy[state] / solution.policy[state].max()
        assert lengths.max() >= 100 * SPAN / 2 - 1
        assert lengths == pytest.approx(shares * lengths.max() * (lengths > 0), abs=1.5)
        assert (lengths > 0)[shares > 0.12].all()
        likely = sorted((bold[state] @ directions.T).argmax(axis=1))
        assert likely == np.flatnonzero(shares >= LIKELY).tolist()
    assert drawn[34].sum(axis=0)[1] < -40, "under the goal, arrows point up"


def test_a_large_map_keeps_every_arrow_but_only_the_bold_ones_barbs(monkeypatch):
    solution = cg.solve(cg.GridWorld(3, 26), goal=30, beta=0.5)
    light = policy_map(solution)
    monkeypatch.setattr(overlay, "ROOM_FOR_FAINT_BARBS", 26)
    full = policy_map(solution)
    np.testing.assert_equal(arrows(light, 26), arrows(full, 26))
    for path in drawing(light).iterfind(".//*[@class='arrows']"):
        assert ("m" in path.get("d")) == (path.get("opacity") == "1")


def test_walls_the_goal_and_cut_off_states_are_drawn():
    figure = policy_map(cg.solve(cg.GridWorld(2, 3, walls=[1, 4]), goal=3, beta=1))
    cells = {path.get("fill"): path.get("d") for path in drawing(figure) if path.get("d")}
    assert re.findall(r"M\d+ \d+", cells["url(#cut-off)"]) == ["M200 0", "M200 100"]
    assert re.findall(r"M\d+ \d+", cells[overlay.WALL]) == ["M100 0", "M100 100"]
    assert re.findall(r"M\d+ \d+", cells[overlay.GOAL]) == ["M0 100"]
    assert sorted(arrows(figure, 3)) == [0]


def test_a_map_gives_the_page_its_own_start_and_the_place_of_each_label():
    world = cg.GridWorld(9, 10, walls=[5])
    figure = marks.pinned_start(policy_map(cg.solve(world, 0, 1), "live", "states"), 89, world)
    meta = go.Figure(figure).layout.meta
    assert [mark["places"] for mark in meta["pinned"]] == [[[9, 8]]]
    texts = drawing(figure).findall(".//{*}text")
    expected = np.array(meta["labels"]["texts"])
    found = [[int(t.get("x")) / 100 - 0.5, int(t.get("y")) / 100 - 0.5, len(t.text)] for t in texts]
    order = np.argsort([int(text.text) for text in texts])
    assert len(texts) == 89 and np.array(found)[order] == pytest.approx(expected, abs=0.011)


def test_numbers_in_words():
    written = [amount(value) for value in (-1e-9, 7.604, 9.999, 77.003, 12345.6, float("inf"))]
    assert written == ["0.00", "7.60", "10.0", "77.0", "12,346", "∞"]
    assert [percent(share) for share in (0, 1e-9, 0.0011, 0.053)] == [
        "0 %",
        "0 %",
        "0.11 %",
        "5.3 %",
    ]
    assert [saving(gap) for gap in (-0.86, 0, 0.2)] == ["86 % cheaper", "same cost", "20 % dearer"]


def test_a_rare_move_has_no_made_up_decimal():
    numbers = shown("state", world="communities", beta=1, start=2, goal=7).props["state", "numbers"]
    assert [text for *_, text in numbers["actions"][:3]] == ["0.3 %"] * 3
