import base64
import re

from selenium.webdriver import Keys

SMALL = "/?rows=5&cols=5"
ROUTES = "/?rows=7&cols=7&beta=0.1&start=0&goal=34"
# [size, text] for each piece of text that can be seen, in the page and in its figures.
TYPE = """
const root = document.fullscreenElement ?? document.querySelector('.shell');
return [...root.querySelectorAll('*')].flatMap((element) => {
  const own = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
  const text = element.matches('input, select') ? element.value : own.map((n) => n.data).join('');
  const seen = text.trim() && element.checkVisibility({visibilityProperty: true});
  return seen ? [[parseFloat(getComputedStyle(element).fontSize), text]] : [];
});
"""
# A map's cells are labelled inside an image.
IMAGES = """
const root = document.fullscreenElement ?? document;
return [...root.querySelectorAll('.imagelayer image')]
  .map((image) => [image.href.baseVal, image.width.baseVal.value]);
"""


def type_sizes(page):
    sizes = page.run(TYPE)
    for source, width in page.run(IMAGES):
        svg = base64.b64decode(source.partition(",")[2]).decode()
        scale = width / float(re.search(r'viewBox="0 0 (\d+)', svg)[1])
        labels = re.findall(r'font-size="([\d.]+)"[^>]*><text[^>]*>([^<]*)', svg)
        sizes += [[float(size) * scale, f"cell label {text}"] for size, text in labels]
    return sorted(sizes)


def enlarge(page, card):
    page.click(f"[data-card={card}] .enlarge").find(":fullscreen.card")
    page.frames()
    return page.settle()


def shrink(page):
    page.click(":fullscreen .enlarge").until(lambda: not page.find_all(":fullscreen"))


def test_no_text_is_under_16_px_in_present(page):
    page.resize(1280, 720)
    page.open(ROUTES + "&closer=legs&lesson=bits").press("Present")
    for name in ("Explore", "Geometry", "Trade-off", "Thermodynamics", "Decision trees", "Lessons"):
        page.choose("experiment", "tree") if name == "Decision trees" else page.press(name)
        sizes = type_sizes(page)
        assert sizes[0][0] >= 16 and len(sizes) > 30, (name, sizes[:5])
        assert page.run("return document.documentElement.scrollWidth") <= 1280, name
    graphs = {
        "/?world=communities": "cell label",
        "/?world=metro": "Hill",
        "/geometry?world=metro&picture=atlas": "cell label Westgate",
    }
    for link, label in graphs.items():
        sizes = type_sizes(page.open(f"{link}&present=1"))
        assert sizes[0][0] >= 16 and label in str(sizes), (link, sizes[:5])


def test_a_full_screen_card_is_filled_with_text_of_18_px_or_more(page):
    cards = {
        ROUTES: {"free-energy-map": ".graph", "embedding": ".graph", "infodesics": ".routes"},
        "/thermodynamics?experiment=tree": {"tree": ".graph"},
    }
    page.resize(1280, 720)
    for link, contents in cards.items():
        page.open(link)
        for card, content in contents.items():
            sizes = type_sizes(enlarge(page, card))
            assert sizes[0][0] >= 18, (card, sizes[:5])
            assert any("cell label" in text for _, text in sizes) == (card == "free-energy-map")
            box = page.find(f":fullscreen {content}").rect
            assert box["width"] * box["height"] > 0.55 * 1280 * 720, card
            shrink(page)


def test_a_presenters_keys_work_wherever_the_focus_is(page):
    page.open(SMALL + "&closer=walkers&start=20&beta=0.01")
    assert page.keys("]").query["beta"] == "0.01"
    assert page.press("Present").keys(Keys.RIGHT, Keys.RIGHT, Keys.LEFT).query["beta"] == "0.011"
    assert page.nudge("beta", 1).query["beta"] == "0.0125", "one stop, with the slider focused"
    assert page.keys(Keys.PAGE_DOWN, "]").query["beta"] == "0.016"
    assert page.keys(Keys.PAGE_UP).query["beta"] == "0.014"
    page.keys("P").until(lambda: "Move 0" not in page.text("#walkers"))

    enlarge(page.press("Reset"), "closer")
    assert "Move 0" in page.text("#walkers")
    page.keys(Keys.SPACE).until(lambda: "Move 0" not in page.text("#walkers"))
    assert page.find_all(":fullscreen.card")
    assert page.keys("]").query["beta"] == "0.016"
    shrink(page)
    assert "present" not in page.keys(Keys.ESCAPE).query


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
