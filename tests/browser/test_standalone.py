import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from selenium.webdriver import Keys

import cogeo_core as cg
from tests.browser.test_shape import NO_WEBGL
from tests.components.panels import cell_labels

WORLD = cg.GridWorld(4, 6, walls=(9, 15))


def plotted(page, graph, trace=0, axis="z"):
    script = f"return document.getElementById('{graph}').data?.[{trace}].{axis}"
    return np.array(page.until(lambda: page.run(script)), dtype=float)


def check_file(page, path):
    page.driver.get(path.as_uri())
    slider = page.find("[role=slider]")
    shapes = []
    for keys, beta in (("", 0.45), (Keys.RIGHT, 0.5), (Keys.END, 100), (Keys.HOME, 0.01)):
        slider.send_keys(keys)
        assert page.text("#beta") == f"β = {beta}"
        solution = cg.solve(WORLD, 11, beta)
        for graph, values in (
            ("information", solution.information),
            ("free-energy", solution.free_energy),
        ):
            shown = plotted(page, f"{graph}-map").ravel()
            assert shown == pytest.approx(values, abs=1e-5, nan_ok=True)
        shapes.append(plotted(page, "embedding", 2))
    assert f"stress {cg.embed(cg.solve_all(WORLD, 0.01)).stress:.3f}" in page.text("#caption")
    assert not np.allclose(shapes[2], shapes[3], atol=0.05)
    assert page.find(".shape-overlay .mark").get_attribute("data-state") == "11"
    assert page.run("return performance.getEntriesByType('resource').length") == 0


def test_the_button_saves_a_page_that_works_from_disk(page):
    check_file(page, save(page, "beta=0.45&world_name=</title><b>x"))
    assert page.text("h1") == "</title><b>x, goal 11"
    assert page.find("#embedding canvas") and "rotate" in page.text("#shape-note")

    page.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": NO_WEBGL})
    page.driver.refresh()
    assert page.find("#embedding .scatterlayer .point") and page.find(".shape-overlay .mark")
    assert "seen from above" in page.text("#shape-note")


def save(page, query):
    page.open(f"/?rows=4&cols=6&walls=AEE&goal=11&{query}").press("Export")
    page.click('[data-export="file-page"] button')
    path = page.until(lambda: next(Path(page.downloads).glob("*.html"), None))
    page.until(lambda: path.read_bytes().rstrip().endswith(b"</html>"))
    return path


def test_the_page_has_the_views_maps_labels_and_dimensions_for_any_measure(page):
    path = save(page, "dimensions=2&left=steps&right=live&labels=states")
    page.driver.get(path.as_uri())
    solution = cg.solve(WORLD, 11, 0.3)
    for graph, values in (("information", -solution.value), ("free-energy", solution.live)):
        assert plotted(page, f"{graph}-map").ravel() == pytest.approx(values, abs=1e-5, nan_ok=True)
    assert page.text("h2").startswith("Steps to the goal")
    layout = page.run("return document.getElementById('information-map').layout")
    assert sorted(map(int, cell_labels({"layout": layout}))) == WORLD.states.tolist()
    assert page.find("#embedding .scatterlayer .point") and not page.find_all("#embedding canvas")
    path.unlink()

    page.driver.get(save(page, "measure=relevant&beta=2").as_uri())
    page.find("[role=slider]").send_keys(Keys.END)
    expected = cg.solve(WORLD, 11, 100, measure="relevant").information
    assert plotted(page, "information-map").ravel() == pytest.approx(
        expected, abs=1e-5, nan_ok=True
    )
    assert not page.find("#geometry").is_displayed() and "no geometry" in page.text("#caption")
    page.find("#play").click()
    page.until(lambda: float(page.text("#beta")[4:]) < 2)


def test_the_command_writes_one_too_and_it_plays(page, tmp_path):
    path = tmp_path / "page.html"
    options = "--size 4x6 --wall-states 9,15 --goal 11 --beta 0.45"
    app = Path(__file__).parents[2] / "app.py"
    subprocess.run([sys.executable, app, "export", *options.split(), "-o", path], check=True)
    check_file(page, path)
    page.find("#play").click()
    page.until(lambda: "Interpolated" in page.text("#caption"))
    page.find("#play").click()
    assert "Solved" in page.text("#caption")
