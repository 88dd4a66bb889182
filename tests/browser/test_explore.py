import numpy as np
import pytest
from selenium.webdriver import Keys

import cogeo_core as cg
from components.pages.explore.options import OPENING

FIGURE_6 = "/?rows=7&cols=7&neighbourhood=moore&beta=0.01&start=0&goal=1"


def assert_shows(page, world, goal, beta):
    solution = cg.solve(world, goal, beta)
    shape = (world.rows, world.cols)
    assert page.values("information-map") == pytest.approx(
        solution.information.reshape(shape), abs=1e-5
    )
    assert page.values("free-energy-map") == pytest.approx(
        solution.free_energy.reshape(shape), abs=1e-5
    )


def points(page, name="states"):
    trace = next(t for t in page.figure("embedding")["data"] if t.get("name") == name)
    return np.array([trace[axis] for axis in "xyz"]).T


def highlighted(page):
    """The route in the list, the waypoints tagged on each map, and the embedding's marks."""
    tags = [
        [badge.text for badge in page.find_all(f"#{graph} .badge")]
        for graph in ("information-map", "free-energy-map")
    ]
    marks = page.find_all("#embedding .mark")
    route = [int(mark.get_attribute("data-state")) for mark in marks]
    return page.text(".routes [aria-pressed=true] span"), tags, sorted(route)


def test_the_first_screen_fits_and_shows_a_long_detour_that_wins(page):
    assert page.open().query == OPENING
    assert_shows(page, cg.GridWorld(7, 7), 34, 0.1)
    assert highlighted(page) == ("0 → 5 → 13 → 34", [["5", "13", "0"]] * 2, [0, 5, 13, 34])
    assert page.text("#routes-reading").endswith("29 % cheaper.")
    costs = cg.solve_all(cg.GridWorld(7, 7), 0.1).free_energy[[0, 0, 5, 13], [34, 5, 13, 34]]
    bars = np.array([bar.rect["width"] for bar in page.find_all(".costs i")])
    assert bars / bars[0] == pytest.approx(costs / costs[0], abs=0.01)
    assert not any(row.is_displayed() for row in page.find_all(".misses button"))
    assert "Stress 0.17" in page.text("#embedding-reading")
    assert page.run("return document.documentElement.scrollHeight") <= 900
    assert page.alerts() == ""
    fetched = page.run("return performance.getEntriesByType('resource').map(({name}) => name)")
    assert all(name.startswith(page.url) for name in fetched)
    page.resize(1280, 720)
    assert page.settle().run("return document.documentElement.scrollHeight") <= 720
    page.click(".routes summary").click(".misses button")
    assert page.text("#routes-reading").endswith("% dearer.")


def test_only_the_bare_address_and_the_logo_open_on_the_detour(page):
    assert page.open("/?beta=0.35").nudge("beta", -1).query == {}
    page.driver.refresh()
    assert_shows(page.settle(), cg.GridWorld(), 20, 0.3)
    assert page.click(".brand").query == OPENING


def test_each_slider_changes_the_view_and_the_link(page):
    page.open("/?v=1").nudge("beta", 3)
    assert page.query == {"beta": "0.45"}
    assert_shows(page, cg.GridWorld(), 20, 0.45)
    page.nudge("neighbourhood", -2).nudge("goal", 2)
    assert_shows(page, cg.GridWorld(neighbourhood="manhattan"), 22, 0.45)
    page.nudge("grid size", -5)
    assert page.query == {
        "beta": "0.45",
        "neighbourhood": "manhattan",
        "goal": "6",
        "rows": "6",
        "cols": "6",
    }
    assert_shows(page, cg.GridWorld(6, 6, "manhattan"), 6, 0.45)
    assert len(points(page)) == 36


def test_a_drag_ends_on_its_last_value_and_is_one_step_of_history(page):
    page.open("/?rows=5&cols=5&goal=0")
    box = page.slider("beta").rect
    page.drag(*[(box["x"] + box["width"] * x, box["y"] + 12) for x in np.linspace(0.37, 1, 20)])
    assert page.query["beta"] == "100"
    assert_shows(page, cg.GridWorld(5, 5), 0, 100)
    page.driver.back()
    assert "beta" not in page.settle().query
    assert_shows(page, cg.GridWorld(5, 5), 0, 0.3)
    page.driver.forward()
    page.driver.refresh()
    assert_shows(page.settle(), cg.GridWorld(5, 5), 0, 100)


def test_the_exact_box_keeps_the_last_good_value(page):
    page.open("/?rows=4&cols=6&goal=7").enter("beta", "0.0123")
    assert_shows(page, cg.GridWorld(4, 6), 7, 0.0123)
    for bad in ("5000", "abc", ""):
        page.enter("beta", bad)
        assert "β (beta) must be a number from 0.001 to 1,000" in page.alerts()
        assert page.query["beta"] == "0.0123"


def test_clicks_on_an_oblong_map_set_the_start_and_goal(page):
    page.open("/?rows=4&cols=7").click_cell("information-map", 22)
    assert page.text("#state-title") == "Start: state 22, edge"
    page.choose("click", "goal").click_cell("free-energy-map", 13)
    assert page.query == {"rows": "4", "cols": "7", "start": "22", "click": "goal", "goal": "13"}
    assert_shows(page, cg.GridWorld(4, 7), 13, 0.3)
    solution = cg.solve(cg.GridWorld(4, 7), 13, 0.3)
    cost, steps, bits, beta = (float(term.text) for term in page.find_all(".sum b"))
    assert cost == pytest.approx(solution.free_energy[22], abs=0.05)
    assert cost == pytest.approx(steps + bits / beta, abs=0.1)
    chances = [float(bar.text.split()[0]) / 100 for bar in page.find_all(".chances b")]
    assert chances == pytest.approx(solution.policy[22], abs=0.006)


def test_figure_6_has_its_shortcut(page):
    page.open(FIGURE_6)
    assert "Going direct costs 77.0." in page.text("#routes-reading")
    rows = {
        " ".join(row.text.split()): row
        for row in page.find_all(".routes > :first-child .found button")
    }
    rows["0 → 8 → 1 86 % cheaper"].click()
    assert highlighted(page.settle()) == ("0 → 8 → 1", [["8", "0"]] * 2, [0, 1, 8])


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("rows=99999", "rows must be a whole number from 1 to 128"),
        ("beta=nan&goal=-3", "goal must be"),
        ("v=99", "version v='99'"),
    ],
)
def test_a_bad_link_gets_an_alert_and_a_working_page(page, query, cause):
    page.open(f"/?{query}")
    assert cause in page.alerts()
    assert all(key in page.alerts() for key in page.query)
    assert_shows(page.nudge("neighbourhood", -2), cg.GridWorld(neighbourhood="manhattan"), 20, 0.3)
    while page.alerts():
        page.press("Dismiss")
    assert page.query == {"neighbourhood": "manhattan"}


def test_shrinking_the_grid_keeps_the_goal_and_start_in_proportion(page):
    page.open("/?goal=120&start=60").slider("grid size").send_keys(Keys.HOME)
    assert page.settle().query == {"goal": "8", "start": "4", "rows": "3", "cols": "3"}
    assert page.alerts() == ""


def test_among_walls_states_keep_their_row_and_column(page):
    page.open("/?walls=BACAEAIAQAABACAEAIAQ&goal=26&start=96").nudge("grid size", 4)
    assert (page.query["goal"], page.query["start"]) == (str(2 * 15 + 4), str(8 * 15 + 8))
    page.open("/?rows=5&cols=5&walls=IQg").nudge("grid size", 2)
    assert (page.query["goal"], page.query["start"]) == (str(7 + 3), "3"), "the defaults too"


def test_growing_back_restores_the_drawing_and_a_box_refuses_a_wall(page):
    drawn = page.open("/?rows=7&cols=7&goal=24&start=0&walls=AADhQ4A").query
    assert page.enter("rows", 3).enter("cols", 4).query["walls"] != drawn["walls"]
    assert page.enter("cols", 7).enter("rows", 7).query == drawn
    for bad in (16, 49, 2.5):
        assert "goal must be a free cell from 0 to 48" in page.enter("goal", bad).alerts()
        assert page.query == drawn


def test_an_interaction_asks_only_for_what_it_changes(page):
    page.open("/?rows=5&cols=5")
    assert page.asked(lambda: page.nudge("beta", 1)) == ["embedding", "maps", "routes", "state"]
    assert page.asked(lambda: page.nudge("goal", 1)) == ["maps", "routes", "state"]
    assert page.asked(lambda: page.nudge("start", -1)) == ["routes", "state"]
    assert page.asked(lambda: page.choose("left", "live")) == ["maps"]
    assert page.asked(lambda: page.choose("dimensions", "2")) == ["embedding"]
    assert page.asked(lambda: page.choose("click", "goal")) == []
    assert page.asked(lambda: page.click("[data-command=theme]")) == []
    assert page.values("information-map").sum() == pytest.approx(1, abs=1e-4)


def test_slow_geometry_shows_progress_and_can_be_cancelled_while_the_maps_work(page):
    page.driver.get(page.url + "/?rows=51&cols=51&beta=0.05&slip=0.1")
    page.find("[data-card=embedding] progress")
    page.until(lambda: page.text("#free-energy-map-reading"))
    page.press("Cancel")
    assert page.values("free-energy-map").shape == (51, 51)
    assert "Cancelled" in page.text("[data-card=embedding] .status")
    assert "Cancelled" in page.text("[data-card=infodesics] .status")
    page.find("[data-card=embedding] .status button").click()
    page.find("[data-card=infodesics] progress")
    assert not page.find_all(".status.cancelled"), "Resume restarts all that Cancel stopped"
    page.run("cogeo.view.set({rows: 4, cols: 4})")
    assert len(points(page.settle())) == 16


def test_dark_and_phone(page):
    page.prefer(color_scheme="dark")
    page.resize(390, 844)
    page.open("/?rows=5&cols=5")
    assert page.run("return document.documentElement.scrollWidth") <= 390
    assert len({card.rect["x"] for card in page.find_all(".explore > .card")}) == 1
    page.run("scrollTo(0, 1200)")
    assert (
        page.run("return document.querySelector('[data-control=beta]').getBoundingClientRect().top")
        == 0
    )
    background = "return getComputedStyle(document.body).backgroundColor"
    dark = page.run(background)
    page.click("[data-command=theme]").driver.refresh()
    assert page.settle().run(background) != dark


def test_a_route_breaks_off_where_it_would_cover_a_value(page):
    page.open("/?rows=7&cols=7&start=0&via=48&goal=42&dimensions=2")
    page.run("document.querySelector('#free-energy-map .route').style.pointerEvents = 'stroke'")
    corners = [np.array(page.cell("free-energy-map", state)) for state in (16, 24)]
    hit = "return document.elementFromPoint(...arguments).matches('.route')"
    # The first leg runs along the diagonal, and so through the end of each value.
    on_route = [
        page.run(hit, *(corners[0] + t * (corners[1] - corners[0]))) for t in (0, 0.26, 0.6)
    ]
    assert on_route == [True, False, True]
