"""Graphs, tasks, hexagons, mud and doors, as a person meets them."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from selenium.webdriver import Keys

import cogeo_core as cg
from cogeo_core.presets import TASKS
from components.view import View
from components.wording import amount
from tests.browser.test_world import MAP, assert_shows, read, stroke, upload

NASTY = "<i>Old</i> Town, east"
TOWN = f'''from,to,line,minutes
Home,Park,red,2
Park,"{NASTY}",red,1
"{NASTY}",Work,blue,1
Home,Work,green,9
Work,Gym,red,1
'''


def world(page):
    return View(page.run("return cogeo.view.query()")).world


def box(page, key):
    return page.find(f'[data-control="{key}"] [type=text]').get_attribute("value")


def test_a_graph_is_imported_and_two_clicks_give_its_infodesic(page, tmp_path):
    (file := tmp_path / "town.csv").write_text(TOWN)
    before = page.open("/?rows=3&cols=3&beta=1&dimensions=2").query
    upload(page.press("Import…"), file)
    assert "5 edges · 5 states · 5 actions: Home, Park" in page.text("dialog figcaption")
    read(page.click('[aria-label="Name each action by"] [value=line]'))
    assert "Two edges leave node 'Park' under the name 'red'" in page.alerts()
    assert not page.find("dialog .primary").is_enabled() and page.query == before
    read(page.click('[aria-label="Name each action by"] [value=destination]'))
    read(page.click('[aria-label="An edge costs"] [value=minutes]'))
    read(page.click('[aria-label="A move with no edge"] [value=forbidden]'))
    rules = {"cost": "minutes", "blocked": "forbidden"}
    town = cg.load_map(file, **rules).world
    assert world(page.press("Apply")) == town
    assert not page.find('[data-control="rows"]').is_displayed()
    assert not page.find_all('[data-control="click"] [value=wall]')

    page.click_cell(MAP, 1).choose("click", "goal").click_cell(MAP, 3)
    best = cg.infodesics(cg.solve_all(town, 1), 1, 3)[0]
    assert best.states == (1, 2, 3) and (box(page, "start"), box(page, "goal")) == ("Park", "Work")
    assert page.text("#routes-title") == "Infodesics from Park to Work"
    assert f"Park → {NASTY} → Work costs {amount(best.cost)}" in page.text("#routes-reading")
    assert not page.find_all("main i:not(:empty, .sum *)")

    read(page.press("Change its rules…"))
    read(page.click('[aria-label="Name each action by"] [value=order]')).press("Apply")
    assert world(page) == cg.load_map(file, actions="order", **rules).world != town
    assert (box(page, "start"), box(page, "goal")) == ("Park", "Work")
    assert world(page.press("Undo")) == town

    assert page.enter("goal", "gym").enter("via", f"Work; {NASTY}").query["via"] == "3,2"
    assert "not Moon" in page.enter("goal", "Moon").alerts() and page.query["goal"] == "4"
    page.driver.refresh()
    assert box(page.settle(), "via") == f"Work; {NASTY}" and page.alerts() == ""

    assert page.press("Metro").query["world"] == "metro" and box(page, "goal") == "Airport"
    assert world(page.nudge("share of actions scrambled", 10)) == TASKS["metro"].build().scrambled(
        0.5
    )
    assert world(page.press("Undo").press("Undo")) == town and box(page, "goal") == "Gym"
    assert world(page.press("Back to a grid")) == cg.GridWorld()


def test_mud_doors_and_thin_walls_are_painted_undone_and_kept_through_a_resize(page):
    page.open("/?rows=4&cols=4&neighbourhood=manhattan&start=0&goal=15&dimensions=2").press("Draw")
    stroke(page.choose("brush", "mud"), 4, 6)
    assert page.text('[data-control="click"] label:has(:checked)') == "Mud"
    stroke(page.choose("brush", "door"), 2, 3)
    corner = np.mean([page.cell(MAP, state) for state in (8, 9, 12, 13)], axis=0)
    across = np.subtract(page.cell(MAP, 10), page.cell(MAP, 8))
    page.choose("brush", "thin").drag(corner, corner + across)
    thin = [(9, 13), (13, 9), (10, 14), (14, 10)]
    mud = dict.fromkeys((4, 5, 6), 3)
    drawn = cg.GridWorld(4, 4, "manhattan", terrain=mud, barriers=[(3, 2), *thin])
    assert world(page) == drawn
    assert_shows(page, drawn, 15)
    assert world(page.press("Undo")) == replace(drawn, barriers=[(3, 2)])

    page.choose("brush", "door").find(".graph.paintable").send_keys(" ", Keys.DOWN, " ")
    assert world(page.settle()).barriers == ((3, 2), (4, 0))
    page.choose("brush", "mud").find(".graph.paintable").send_keys(" ")
    grown = cg.GridWorld(5, 5, "manhattan", terrain={6: 3, 7: 3}, barriers=[(3, 2), (5, 0)])
    assert world(page.nudge("grid size", 1)) == grown

    page.nudge("neighbourhood", 1)
    stroke(page.choose("brush", "door"), 6, 12)  # a side that only hexagons have
    stroke(page.choose("brush", "wall"), 15, 16)
    barriers = [*grown.barriers, (12, 6)]
    assert world(page) == replace(grown, neighbourhood="hex", walls=[15, 16], barriers=barriers)
    assert world(page.press("Clear")) == cg.GridWorld(5, 5, "hex") and page.alerts() == ""

    # The brushes and the tasks go with the walls' lock.
    locked = page.open("/?rows=4&cols=4&terrain=2x3&click=wall&brush=mud&lock=walls").query
    assert stroke(page, 4, 6).query == locked
    assert not any(page.find(each).is_enabled() for each in (".tasks button", "[aria-label=rows]"))
    page.open("/?rows=4&cols=4&click=wall&lock=all,-walls").choose("brush", "mud")
    assert stroke(page, 4, 5).query["terrain"] == "4x1,2x3"
    assert not page.find(".tasks button").is_enabled()


def test_a_world_too_large_for_a_link_survives_a_reload_and_is_shared_as_a_file(page, tmp_path):
    chance = np.random.default_rng(0)
    names = [chance.bytes(200).hex() for _ in range(40)]
    large = cg.World(chance.integers(40, size=(40, 4, 1)), 1, 1, names=names)
    cg.save_world(large, tmp_path / "large.json")
    page.open("/?rows=3&cols=3&beta=5&dimensions=2").press("Import…")
    upload(page, tmp_path / "large.json").press("Apply")
    assert page.query["world"].startswith("kept.")
    page.driver.refresh()
    assert world(page.settle()) == large and page.alerts() == ""
    page.press("Trade-off").press("Pin this view").driver.refresh()
    assert "The two views agree" in page.settle().text("#comparison-reading")

    assert "cannot be shared as a link" in page.press("Share").alerts()
    page.press("Save the world as a file")
    page.until((saved := Path(page.downloads, "cogeo-world.json")).exists)
    assert cg.load_world(saved) == large

    page.run("localStorage.clear()")  # as in someone else's browser
    page.driver.refresh()
    assert "The world (world) was too large for this link" in page.settle().alerts()
