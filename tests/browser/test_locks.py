"""A teacher's link: what Share writes into it, and that its locks hold."""

from urllib.parse import parse_qsl, urlsplit

import segno
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from components.view import cells

SMALL = "/?rows=5&cols=5"
SET = {"rows": "5", "cols": "5", "walls": cells.encode((12,)), "goal": "4", "start": "20"}
SET |= {"beta": "0.5", "epsilon": "1"}
LINK = "/?" + "&".join(f"{key}={text}" for key, text in SET.items())
FREE = """
const free = document.querySelectorAll('main [data-control]:not(:disabled)');
return [...new Set([...free].map(({dataset}) => dataset.control))];
"""


def restrict(page, label, choice):
    """Choose from one of Share's menus, and return the keys of the link that it then gives."""
    menu = page.driver.find_element("xpath", f'//*[@id="share"]//label[text()="{label}"]/select')
    Select(page.reveal(menu)).select_by_visible_text(choice)
    return dict(parse_qsl(urlsplit(shared(page)).query))


def shared(page):
    return page.settle().find("#share .copy input").get_attribute("value")


def test_no_way_of_changing_a_locked_key_works(page):
    lock = "all,-picture,-experiment"

    def refuses(attempt, *arguments):
        """The attempt reaches the lock, and changes nothing."""
        before = page.query
        page.run("window.refused = 0; addEventListener('cogeo:refused', () => refused++, true)")
        attempt(*arguments)
        assert page.run("return refused") and page.query == before, arguments

    def click_plot(selector):
        area = page.reveal(page.find(f"{selector} .nsewdrag"))
        box = page.run("return arguments[0].getBoundingClientRect().toJSON()", area)
        page.drag((box["x"] + 0.3 * box["width"], box["y"] + 0.25 * box["height"]), hover=0.3)

    page.open(f"{LINK}&lock={lock}")
    assert page.run(FREE) == []
    refuses(page.click_cell, "free-energy-map", 17)
    assert "locked" in page.text(".lock-notice")
    refuses(page.click_point, "embedding", 0)
    refuses(page.click, ".routes .found button")
    refuses(page.press, "▶ Sweep β")
    for label in ("Draw", "Clear", "Import…"):
        assert not page.driver.find_element("xpath", f'//button[.="{label}"]').is_enabled()
    assert not page.find(".presets button").is_enabled()
    refuses(page.press("Present").keys, Keys.RIGHT, Keys.PAGE_DOWN)
    assert page.keys(Keys.ESCAPE).click(".brand").query == SET | {"lock": lock}
    assert "beta=0.5" in page.find(".brand").get_attribute("href"), "nor in a new tab"

    refuses(page.press("Geometry").click, "#neighbours-table button")
    assert page.run(FREE) == ["picture"] and not page.find("[data-play]").is_enabled()
    for picture in ("atlas", "matrix"):
        page.choose("picture", picture)
        refuses(click_plot, f".picture-{picture}")
    page.choose("picture", "shape").press("Trade-off")
    refuses(page.press, "Pin this view")
    refuses(page.press, "Go to this β")
    assert page.run(FREE) == []
    refuses(page.press("Thermodynamics").choose("experiment", "tree").press, "Minimax")
    refuses(click_plot, "#tree-plane")
    assert page.run(FREE) == ["experiment"] and not page.find(".lab-sheet input").is_enabled()
    refuses(page.choose("experiment", "risk").press, "Open this world in Explore")

    # A lesson shows its own views, under the same locks, and the link's come back after it.
    page.press("Lessons").click('main a[href*="lesson=bits"]').click(".guide-ask button")
    assert page.query["lock"] == lock and page.run(FREE) == []
    refuses(page.undo)
    refuses(page.click(".brand").undo)
    assert page.query == SET | {"lock": lock}


def test_a_links_locks_outlast_a_lesson_and_a_steps_do_not(page, tmp_path, monkeypatch):
    first = 'say = "a"\nquestion = "b"\nchoices = ["c", "d"]\ncorrect = 1\nanswer = "e"'
    steps = f'[[step]]\n{first}\nview = {{lock = "goal"}}\n[[step]]\nsay = "f"\nview = {{beta = 2}}'
    (tmp_path / "own.toml").write_text(f'title = "Own"\n{steps}')
    monkeypatch.setenv("COGEO_LESSONS_DIR", str(tmp_path))
    page.open("/?lesson=own&lesson_step=1&lock=goal,beta&only=free-energy-map")
    card = page.find("[data-alone]").rect
    assert (
        page.find(".guide-ask").is_displayed() and card["y"] >= page.find("#guide").rect["height"]
    )
    query = page.click(".guide-ask button").query
    assert (query["lock"], query["only"]) == ("beta,goal", "free-energy-map")
    assert "Restore" not in page.text(".guide header")
    query = page.click(".guide .onward").query
    assert (query["lock"], query["beta"]) == ("beta", "2")
    assert page.click(".guide .dismiss").query["lock"] == "beta"


def test_a_lock_covers_its_own_keys_only(page):
    page.open(LINK + "&via=0&lock=via,walls&hide=goal")
    assert not page.slider("goal").is_displayed()
    assert not page.slider("grid size").is_enabled(), "a smaller grid would lose walls"
    query = page.click_cell("free-energy-map", 17).nudge("beta", 1).query
    assert (query["start"], query["via"], query["beta"]) == ("17", "0", "0.55")
    query = page.click(".brand").query
    assert not {"beta", "start"} & set(query) and (query["goal"], query["rows"]) == ("4", "5")

    page.open(SMALL + "&goal=24&lock=goal").nudge("grid size", 1)
    assert page.query["goal"] == "35", "the goal keeps its corner"
    assert page.open(SMALL + "&hide=all").find("header > [data-control=right]").is_displayed()
    page.open("/thermodynamics?hide=outcomes")
    assert not page.find(".lab-sheet").is_displayed()


def test_share_writes_groups_and_exceptions_and_keeps_them(page):
    page.open(SMALL + "&start=0").press("Share").press("For teachers")
    restrict(page, "Start", "Locked")
    assert restrict(page, "Grid size", "Hidden").items() >= {("lock", "start"), ("hide", "rows")}
    assert restrict(page, "Every control", "Locked")["lock"] == "all"
    assert restrict(page, "β, bits worth one step", "Free")["lock"] == "all,-beta"
    assert restrict(page, "Start, goal and waypoints", "Free")["lock"] == "all,-beta,-all_states"
    restrict(page, "Goal", "Locked")
    address = page.url + SMALL + "&start=0&lock=all,-beta,-all_states,goal&hide=rows"
    assert shared(page) == address
    assert "lock" not in page.query, "the teacher's own view stays free"
    assert shared(page.keys(Keys.ESCAPE).press("Share")) == address
    assert shared(page.open(SMALL + "&start=0").press("Share")) == address
    code = segno.make_qr(address).svg_data_uri(light="#fff", border=3, omitsize=True)
    assert page.find("#share img").get_dom_attribute("src") == code

    page.open(address.removeprefix(page.url))
    assert sorted(page.run(FREE)) == ["beta", "start", "via"] and not page.alerts()
    assert not page.slider("grid size").is_displayed()
    assert page.click_cell("free-energy-map", 17).nudge("beta", 1).query["start"] == "17"

    page.resize(600, 600)
    page.open(SMALL + "&only=free-energy-map")
    shown = [c.get_attribute("data-card") for c in page.find_all(".card") if c.is_displayed()]
    assert shown == ["free-energy-map"]
    assert page.nudge("beta", 1).query["beta"] == "0.35"
