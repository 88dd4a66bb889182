"""Pointing at a shape: its dots, the marks over them, and its camera."""

import json
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.browser.test_exports import export

BALL = "/?rows=7&cols=7&beta=0.01&start=0&goal=1"
HEAR_STARTS = """
window.starts = [];
addEventListener('pointerup', () => starts.push(+cogeo.view.get('start')));
"""


def turn(page, graph, *places):
    """Drag, wait for the camera to rest, and return it."""
    page.drag(*places)
    page.until(lambda: np.allclose(page.camera(graph), page.frames(5) or page.camera(graph)))
    return page.camera(graph)


def tap(page, places, kind="mouse"):
    """The start after a quick press at each place."""
    page.run("starts.length = 0")
    builder = ActionBuilder(page.driver, mouse=PointerInput(kind, kind), duration=0)
    for x, y in places:
        builder.pointer_action.move_to_location(round(x), round(y)).pointer_down().pointer_up()
    builder.perform()
    return page.settle().run("return starts")


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_every_dot_of_a_turned_ball_can_be_clicked_and_blank_space_cannot(page):
    page.open("/geometry?rows=7&cols=7&beta=0.1&colour=to_reach").run(HEAR_STARTS)
    graph = "geometry-shape"
    x, y = page.point(graph, 24)
    box = page.find(f"#{graph}").rect
    blank = box["x"] + 30, y
    before = page.camera(graph)
    assert np.linalg.norm(turn(page, graph, (x, y), (x - 90, y + 40), blank) - before) > 0.5
    tap(page, [blank])
    turn(page, graph, (x, y), (x + 40, y), (x, y))
    assert "start" not in page.query, "neither a drag nor a click on nothing chooses a state"

    places = np.array([page.point(graph, state) for state in range(49)])
    # A pointer moves by whole pixels, so it cannot tell apart two dots that nearly coincide.
    apart = np.flatnonzero(np.sort(cdist(places, places))[:, 1] > 2.5)
    assert len(apart) >= 45
    assert tap(page, places[apart]) == apart.tolist()
    assert tap(page, places[apart[::12]], "touch") == apart[::12].tolist()

    builder = ActionBuilder(page.driver)
    builder.pointer_action.move_to_location(*places[24].round().tolist())
    builder.perform()
    shown = page.figure(graph)["data"][-1]["marker"]["color"][24]
    assert page.text(".shape-overlay span") == f"State 24: {shown:.5g} steps"


def test_marks_stay_on_top_and_the_camera_survives_a_new_beta_and_2d(page):
    def assert_marked():
        page.frames()
        for mark in page.find_all("#embedding .mark"):
            state = int(mark.get_attribute("data-state"))
            assert page.point("embedding", state) == pytest.approx(centre(mark.rect), abs=1.5)
        labels = page.find_all("#embedding .name")
        assert sorted(label.text for label in labels) == ["8", "goal", "start"]
        for a, b in combinations([label.rect for label in labels], 2):
            gap = np.abs(np.subtract(centre(a), centre(b)))
            assert gap[0] >= (a["width"] + b["width"]) / 2 - 2 or gap[1] >= 12

    page.open(BALL + "&via=8")
    assert_marked()
    before, (x, y) = page.camera(), page.point("embedding", 24)
    turned = turn(page, "embedding", (x, y), (x + 30, y), (x + 120, y + 60))
    assert np.linalg.norm(turned - before) > 0.3
    assert_marked()
    assert page.nudge("beta", 1).camera() == pytest.approx(turned, abs=1e-3)

    page.choose("dimensions", "2")
    dots = page.find_all("#embedding .point")
    assert page.drag(centre(dots[24].rect)).query["start"] == "24"
    assert page.choose("dimensions", "3").camera() == pytest.approx(turned, abs=1e-3)


NO_WEBGL = """
const {getContext} = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  return kind.includes('webgl') ? null : getContext.call(this, kind, ...rest);
};
"""


def test_without_webgl_the_shape_is_flat_and_says_why(page):
    assert not page.open("/?rows=4&cols=4").find(".webgl-note").is_displayed()
    page.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": NO_WEBGL})
    for path, graph in (("/", "embedding"), ("/geometry", "geometry-shape")):
        page.open(f"{path}?rows=4&cols=4&lock=dimensions")
        assert "3D needs WebGL" in page.find(".webgl-note").text
        dots = page.find_all(f"#{graph} .point")
        assert page.drag(centre(dots[9].rect)).query["start"] == "9"
    page.click(".brand")  # under a lock it opens the default grid, and not the opening view
    assert len(page.find_all("#embedding .point")) == 121
    assert not page.find('[data-control="dimensions"] [value="3"]').is_enabled()
    page.press("Export")
    assert b"goal" in export(page, "embedding", "svg")
    assert json.loads(export(page, "file-embedding", "json"))["settings"]["dimensions"] == 2
