"""axe-core on every page and in both themes, and the parts that it cannot judge."""

from importlib.metadata import distribution

import pytest
from selenium.webdriver import Keys

AXE = distribution("axe-playwright-python").locate_file("axe_playwright_python/axe.min.js")
SMALL = "rows=4&cols=4&start=0&goal=5&beta=0.1"
EXPERIMENTS = "bit lottery satisficing tree risk ellsberg allais diffusion"
VIEWS = {
    "": [
        f"closer={way}&via=10" for way in ("legs", "waypoints", "walkers", "switching", "solutions")
    ],
    "geometry": [
        f"picture={p}" for p in ("shape", "matrix", "asymmetry", "reach", "atlas", "pivots")
    ],
    "trade-off": ["pinned=rows%3D4%26cols%3D4"],
    "behaviour": ["paths=play", "paths=data"],
    "thermodynamics": [f"experiment={name}" for name in EXPERIMENTS.split()],
    "lessons": ["slip=x"],
}


def faults(page):
    found = []
    for theme in ("light", "dark"):
        page.run("document.documentElement.dataset.theme = arguments[0]", theme)
        violations = page.driver.execute_async_script(
            "axe.run({resultTypes: ['violations']})"
            ".then(({violations}) => arguments[0](violations))"
        )
        found += [
            (theme, fault["id"], node["target"], node["failureSummary"])
            for fault in violations
            for node in fault["nodes"]
            if fault["impact"] in ("serious", "critical")
        ]
    return found


@pytest.mark.parametrize("path", VIEWS)
def test_axe_finds_no_serious_fault(page, path):
    page.driver.set_script_timeout(120)
    page.prefer(reduced_motion="reduce")
    first, *rest = VIEWS[path]
    page.open(f"/{path}?{SMALL}&{first}").run(AXE.read_text("utf-8"))
    page.run("document.querySelectorAll('.section').forEach((each) => each.open = true)")
    assert faults(page) == []
    for view in rest:
        page.run("cogeo.view.set(Object.fromEntries(new URLSearchParams(arguments[0])))", view)
        assert faults(page.settle()) == [], view
        assert page.run("return document.getAnimations().length") == 0, "motion is reduced"
    if not path:
        for menu in ("Share", "Export"):
            assert faults(page.press(menu)) == [], menu
        assert faults(page.keys(Keys.ESCAPE).click(".as-table")) == []


def test_start_goal_and_waypoints_by_keyboard_alone(page):
    page.open("/?rows=4&cols=4&start=0&goal=15")

    def tab_to(selector):
        for _ in range(120):
            if page.run("return document.activeElement.matches(arguments[0])", selector):
                return page
            page.driver.switch_to.active_element.send_keys(Keys.TAB)
        pytest.fail(f"the Tab key never reaches {selector}")

    tab_to("[aria-label=goal]").keys(Keys.LEFT)
    tab_to("[aria-label=start]").keys(Keys.RIGHT)
    tab_to("[data-control=via] input").keys("6 9", Keys.ENTER)
    assert "1 → 6 → 9 → 14 costs" in page.text("#routes-reading")
