import json
from pathlib import Path

import numpy as np
import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

import cogeo_core as cg
from cogeo_core.presets import preset
from components.view import View, cells
from tests.browser.dashboard import Dashboard, chrome_options

MAP = "free-energy-map"
NASTY = "<b>=1+1"


def drawn(page):
    return cells.decode(page.query.get("walls", ""))


def assert_shows(page, world, goal, beta=0.3):
    expected = cg.solve(world, goal, beta).free_energy.reshape(world.rows, world.cols)
    expected = np.where(np.isfinite(expected), expected, np.nan)
    assert page.values(MAP) == pytest.approx(expected, abs=1e-5, nan_ok=True)


def stroke(page, *states):
    return page.drag(*(page.cell(MAP, state) for state in states))


def touch(page, kind, *places):
    event = {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in places]}
    page.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)


def upload(page, path):
    page.find("dialog [type=file]").send_keys(str(path))
    return read(page)


def read(page):
    page.until(lambda: "Reading" not in page.text("dialog [role=status]"))
    return page


def test_drawn_walls_undo_and_open_the_same_in_a_fresh_browser(page):
    page.open("/?rows=5&cols=7&start=0&goal=17&dimensions=2").choose("click", "wall")
    assert drawn(stroke(page, 3, 31)) == (3, 10, 24, 31)  # in one leap, sparing the goal
    assert drawn(page.click_cell(MAP, 0).click_cell(MAP, 8)) == (3, 8, 10, 24, 31)
    assert drawn(stroke(page, 31, 24)) == (3, 8, 10)  # begun on a wall, it erases
    assert drawn(page.press("Undo")) == (3, 8, 10, 24, 31)
    assert drawn(page.press("Undo")) == (3, 10, 24, 31)
    assert drawn(page.press("Undo")) == ()
    assert drawn(page.press("Redo")) == (3, 10, 24, 31)

    # A diagonal stroke is a wall that no diagonal move gets through.
    sealed = cg.GridWorld(5, 7, walls=drawn(stroke(page, 4, 20)))
    assert sealed.components[6] != sealed.components[17]
    assert "hatched" in page.text(f"#{MAP}-reading")

    page.press("Clear").press("Ring").enter("cols", 3)
    for _ in range(3):
        ActionChains(page.driver).key_down(Keys.CONTROL).send_keys("z").key_up(
            Keys.CONTROL
        ).perform()
        page.run("document.activeElement.blur()")
    page.settle()
    assert (View(page.query).world, page.query["goal"]) == (sealed, "17")

    assert_shows(page, sealed, 17)
    service = webdriver.ChromeService(page.driver.service.path)
    with webdriver.Chrome(options=chrome_options(), service=service) as driver:
        fresh = Dashboard(driver, page.url).open(page.driver.current_url.removeprefix(page.url))
        assert_shows(fresh, sealed, 17)
        assert fresh.alerts() == ""


def test_touch_and_keys_draw_and_a_wall_shows_before_the_server_answers(page):
    page.resize(390, 844)
    page.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
    page.open("/?rows=5&cols=5&start=0&goal=24&dimensions=2&click=wall")
    first, last = page.cell(MAP, 2), page.cell(MAP, 17)
    page.run(
        "window.seen = [];"
        "addEventListener('pointerdown', () => seen.push(cogeo.panels.get('maps').waiting,"
        "  ['x', 'y', 'width', 'height'].map((side) =>"
        "    document.querySelector('.paint-preview .wall:not(.erased)').getBBox()[side])))"
    )
    touch(page, "touchStart", first)
    touch(page, "touchMove", last)
    touch(page, "touchEnd")
    assert page.run("return seen") == [True, pytest.approx([2, 0, 1, 1], abs=1e-6)]
    assert drawn(page.settle()) == (2, 7, 12, 17)
    page.until(lambda: not page.find_all(".paint-preview"))
    touch(page, "touchStart", page.cell(MAP, 7))
    touch(page, "touchEnd")
    assert drawn(page.settle()) == (2, 12, 17)

    page.find(".graph.paintable").send_keys(Keys.SPACE, Keys.DOWN, Keys.RIGHT, Keys.SPACE)
    assert drawn(page.settle()) == (2, 6, 12, 17)
    page.reveal(page.find(".presets input")).send_keys(Keys.UP)
    assert drawn(page.settle()) == preset("maze", 5, 5, seed=1).walls


def test_a_world_is_previewed_imported_saved_and_loaded_again(page, tmp_path):
    page.open("/?rows=3&cols=3&walls=CA&slip=0.1&dimensions=2").press("Import…")
    before = page.query
    page.find("dialog textarea").send_keys("S..\n.#\n..G")
    assert "Line 2, column 3" in read(page).alerts()
    (tmp_path / "huge.txt").write_bytes(b"." * 1_000_001)
    assert page.asked(lambda: upload(page, tmp_path / "huge.txt")) == []
    assert "limit of 1,000,000 bytes" in page.alerts()
    assert not page.find("dialog .primary").is_enabled()
    assert page.press("Cancel").query == before

    mazes = {"first": ["S.", ".G"], NASTY: ["S.q.", "..q.", "...G"]}
    (tmp_path / f"{NASTY}.json").write_text(json.dumps(mazes))
    upload(page.press("Import…"), tmp_path / f"{NASTY}.json")
    read(page.click(f'dialog option[value="{NASTY}"]'))
    assert "Row 1, column 3: unknown symbol 'q'" in page.alerts()
    read(page.click('[aria-label="Role of q"] option:nth-child(3)'))
    assert page.text("dialog figcaption") == f"{NASTY} · 3 × 4 · 10 free cells"
    assert not page.find_all("dialog b") and page.query == before
    world = cg.GridWorld(3, 4, "manhattan", walls=(2, 6), slip=0.1)
    assert_shows(page.press("Apply"), world, 11)
    imported = page.query
    assert imported["world_name"] == NASTY
    assert page.press("Undo").query == before

    page.press("Redo").press("Save")
    saved = Path(page.downloads, "cogeo-world.json")
    page.until(saved.exists)
    assert cg.load_world(saved) == world
    page.open("/?rows=3&cols=3&cut_corners=0&wrap=1&dimensions=2").press("Import…")
    assert upload(page, saved).press("Apply").query == imported
    assert_shows(page, world, 11)


def test_the_dialog_sets_a_maps_layout_walls_and_moves(page, tmp_path):
    page.open("/?rows=3&cols=3&wrap=1&dimensions=2").press("Import…")
    page.find("dialog textarea").send_keys("7;7;7;7\nx;1;1;1\ny;0;0;1\nz;1;1;1")
    assert "unknown symbol '7'" in read(page).alerts()
    page.find('[aria-label="Lines to skip"]').send_keys("1")
    read(page.click('[aria-label="Index column"] [value=yes]'))
    read(page.click('[aria-label="Separator"] [value=semicolon]'))
    assert "two ways" in page.alerts()
    read(page.press("0 is the wall"))
    assert page.find('[aria-label="Moves"]').get_attribute("value") == "Four"
    assert "no longer be joined" in page.text("dialog .notices")
    read(page.click('[aria-label="Moves"] [value="Eight, no cut corners"]'))
    world = cg.GridWorld(3, 3, walls=(3, 4), cut_corners=False)
    assert_shows(page.press("Apply"), world, 6)

    page.click('[data-control="cut_corners"] input').settle()
    assert_shows(page, cg.GridWorld(3, 3, walls=(3, 4)), 6)
    assert page.press("Undo").query["cut_corners"] == "0"

    (tmp_path / "room.pbm").write_text("P1 4 2 1 1 0 0 1 1 0 0")
    upload(page.press("Import…"), tmp_path / "room.pbm")
    assert "1 × 2" in page.text("dialog figcaption")
    page.find('[aria-label="Cell size, in pixels"]').send_keys("1")
    assert "2 × 4" in read(page).text("dialog figcaption")


def test_a_resize_keeps_chosen_states_in_proportion_and_undo_brings_them_back(page):
    before = page.open("/?rows=5&cols=5&start=0&goal=24&via=4,12&goals=0,12,24").query
    after = page.nudge("grid size", 2).query
    assert [after[key] for key in ("goal", "via", "goals")] == ["48", "6,24", "0,24,48"]
    assert page.press("Undo").query == before
