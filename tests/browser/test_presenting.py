import segno
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

SMALL = "/?rows=5&cols=5"


def test_presenter_mode_has_large_type_keys_and_full_screen(page):
    size = "return parseFloat(getComputedStyle(document.querySelector('.reading')).fontSize)"
    usual = page.open(SMALL + "&closer=walkers").run(size)
    assert "beta" not in page.keys("]").query
    assert page.press("Present").run(size) > 1.2 * usual
    assert page.keys(Keys.RIGHT, Keys.RIGHT, Keys.LEFT).query["beta"] == "0.35"
    page.keys("p").until(lambda: "Move 0" not in page.text("#walkers"))
    page.click("[data-card=free-energy-map] .enlarge")
    page.until(lambda: page.figure("free-energy-map")["layout"]["width"] > 700)
    assert page.keys("]").query["beta"] == "0.4"
    page.click("[data-card=free-energy-map] .enlarge")
    assert "present" not in page.keys(Keys.ESCAPE).query


def test_a_teachers_link_locks_hides_and_shows_one_card(page):
    page.open(SMALL + "&start=0").press("Share").press("For teachers")
    for label, choice in (("Start", "Locked"), ("Grid size", "Hidden")):
        path = f'//*[@id="share"]//label[text()="{label}"]/select'
        Select(page.driver.find_element("xpath", path)).select_by_visible_text(choice)
    address = page.settle().find("#share .copy input").get_attribute("value")
    assert address == page.url + SMALL + "&start=0&lock=start&hide=rows"
    code = segno.make_qr(address).svg_data_uri(light="#fff", border=3, omitsize=True)
    assert page.find("#share img").get_dom_attribute("src") == code
    assert "lock" not in page.query, "the teacher's own view stays free"

    page.open(address.removeprefix(page.url))
    assert not page.slider("start").is_enabled()
    assert not page.slider("grid size").is_displayed()
    assert page.click_cell("free-energy-map", 17).query["start"] == "0"

    page.resize(600, 600)
    page.open(SMALL + "&only=free-energy-map")
    shown = [c.get_attribute("data-card") for c in page.find_all(".card") if c.is_displayed()]
    assert shown == ["free-energy-map"]
    assert page.nudge("beta", 1).query["beta"] == "0.35"


def test_a_map_has_a_table(page):
    page.open("/?rows=3&cols=4&goal=0").click("[data-card=free-energy-map] .as-table")
    cells = [cell.text.split(": ") for cell in page.find_all("dialog[open] tbody td")]
    assert [int(state) for state, _ in cells] == list(range(12))
    expected = page.values("free-energy-map").ravel()
    assert abs(expected - [float(value) for _, value in cells]).max() < 1e-3
    assert not page.keys(Keys.ESCAPE).find_all("dialog[open]")


def test_a_presenter_who_opens_a_lesson_is_still_presenting(page):
    query = page.open("/lessons?present=1").click('main a[href*="lesson="]').query
    assert query["present"] == "1" and "lesson" in query


def test_full_screen_enlarges_the_maps_of_a_card_with_several(page):
    page.open("/?rows=5&cols=5&closer=waypoints")
    before = page.find("#gap-map .nsewdrag").rect["width"]
    page.click('[data-card="closer"] .enlarge')
    assert page.until(lambda: page.find("#gap-map .nsewdrag").rect["width"] > 1.2 * before)


def test_the_closer_look_is_offered_where_there_are_no_infodesics(page):
    page.open("/?rows=5&cols=5&measure=relevant").choose("closer", "walkers")
    assert page.text("#closer-title").startswith("Walkers")
