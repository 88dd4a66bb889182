import base64
import re

import numpy as np
import pytest
from selenium.webdriver import Keys

from cogeo_core.solver import solve
from cogeo_core.world import GridWorld
from components.compute.jobs import inline
from components.content import glossary
from components.pages.lessons.library import gallery, library
from components.pages.lessons.placeholders import plain

STYLE = """
const found = document.querySelector(`[data-card="${arguments[0]}"] ${arguments[1]}`)
  ?? document.querySelector(`[data-control="${arguments[0]}"]`);
return getComputedStyle(found)[arguments[2]];
"""
IN_SIGHT = """
const {top, bottom} = arguments[0].getBoundingClientRect();
const bar = document.getElementById('guide')?.getBoundingClientRect().bottom ?? 0;
const enlarged = arguments[0].querySelector('[data-control="enlarge"] :checked');
return top >= bar - 1 && bottom > top && (enlarged ? top < bar + 100 : bottom <= innerHeight + 1);
"""
# Whether a finger would reach an element's top edge, and its bottom edge.
UNCOVERED = """
const {top, bottom, left, width} = arguments[0].getBoundingClientRect();
const at = (y) => document.elementFromPoint(left + width / 2, y);
return [top + 2, bottom - 2].map((y) => arguments[0].contains(at(y)));
"""


def check_bar(page, text, query, look):
    with inline():
        expected = plain(text, query)
    page.until(lambda: page.text(".guide-text p").endswith(expected))
    assert [page.run(STYLE, name, "", "outlineStyle") for name in look] == ["solid"] * len(look)
    if look:
        cards = page.find_all(f'[data-card="{look[0]}"]')
        target = cards[0] if cards else page.find(f'[data-control="{look[0]}"]')
        page.until(lambda: page.run(IN_SIGHT, target), timeout=10)
    sweeps = "sweep" in query
    if sweeps:  # It plays to its last β, which becomes the view's. Restore then plays it again.
        page.until(lambda: page.query.get("beta") == "0.01")
        page.settle()
    assert not page.alerts() and ("Restore" in page.text(".guide header")) == sweeps


def test_every_lesson_can_be_walked_through(page):
    lessons = library().lessons
    assert len(lessons) == 7
    page.open("/lessons").click(".shelf-lessons a")
    for name, lesson in lessons.items():
        for number, step in enumerate(lesson.step, 1):
            assert (page.query["lesson"], page.query["lesson_step"]) == (name, str(number))
            assert page.run("return cogeo.view.page()") == lesson.path(step)
            check_bar(page, step.say, lesson.query(step), step.look)
            if step.choices:
                covered = [(card, "> .card-body", "visibility") for card in step.cover]
                assert all(page.run(STYLE, *card) == "hidden" for card in covered)
                page.click(".guide-ask button")
                look = step.reveal_look or step.look
                check_bar(page, step.answer, lesson.query(step, revealed=True), look)
                assert page.text(".verdict") == ("Yes. " if step.correct == 1 else "Not quite. ")
                assert page.text("[data-mark=right]").endswith(step.choices[step.correct - 1])
                assert all(page.run(STYLE, *card) == "visible" for card in covered)
            page.click(".guide .onward")
    assert page.driver.current_url.endswith("/lessons") and not page.find_all("#guide")


def test_a_step_survives_the_slider_a_reload_and_back(page):
    page.open("/?lesson=bits&present=1").press("Begin")
    assert page.query["present"] == "1"
    page.press("Present")
    assert page.run("return document.documentElement.scrollHeight") == 900
    page.find(".guide-ask button:nth-child(2)").send_keys(Keys.ENTER)
    page.settle()
    assert page.driver.switch_to.active_element.get_attribute("data-mark") == "right"
    said = page.text(".guide-text")
    assert said.startswith("Yes. 2.00 bits")
    assert page.values("information-map")[2, 1] == pytest.approx(2)

    asked = page.asked(lambda: page.nudge("beta", -30))
    assert "maps" in asked and "guide" not in asked
    page.driver.refresh()
    assert page.settle().text(".guide-text") == said and page.query["beta"] != "100"
    assert page.press("↺ Restore this view").query["beta"] == "100"

    assert page.press("Next").text(".guide header p") == "Step 2 of 4"
    page.driver.back()
    page.until(lambda: page.text(".guide-text") == said)
    page.click('[aria-label="Leave the guide"]')
    assert not {"lesson", "lesson_step", "guess"} & set(page.query) and page.query["rows"] == "5"
    assert not page.find_all("#guide")


def test_a_teachers_text_stays_text_and_faults_are_shown(page, tmp_path, monkeypatch):
    markup = "<img src=x onerror=alert(1)> ![a](b)"
    steps = f'[[step]]\nsay = "{markup}"\nlook = ["slip", "nowhere"]\nview = {{lock = "all"}}'
    (tmp_path / "own.toml").write_text(f'title = "{markup}"\n{steps}')
    (tmp_path / "bad.toml").write_text("title = ")
    monkeypatch.setenv("COGEO_LESSONS_DIR", str(tmp_path))
    assert "bad.toml: it is not valid TOML" in page.open("/lessons").alerts()
    assert not page.find_all(".shelf-lessons img")
    page.click(".shelf-lessons article:last-child a")
    assert page.text(".guide h2") == page.text(".guide-text") == markup
    page.until(lambda: "“nowhere”" in page.alerts())
    assert page.find('[data-control="slip"]').is_displayed()
    assert page.click('[aria-label="Leave the guide"]').query == {}


def test_every_figure_opens_from_the_gallery(page):
    def cell(graph, state):
        return lambda: page.values(graph).flat[state]

    def read(name, pattern):
        return lambda: float(re.search(pattern, page.text(f"#{name}"))[1])

    stress = read("geometry-shape-reading", r"Stress (0\.\d+)")
    saving = read("routes-reading", r"([\d.]+) % cheaper")
    dearest = read("goal-atlas-reading", r"goal 12 the dearest, at ([\d.]+\d)")
    one_sided = read("asymmetry-atlas-reading", r"(\d+) % over")
    small = GridWorld(5, 5, "manhattan")
    mean_cost = {beta: solve(small, 12, beta).free_energy.sum() / 24 for beta in (0.1, 0.01)}
    checks = {
        "1a": (cell("free-energy-map", 0), 5.415),
        "1c": (cell("free-energy-map", 0), 4.054),
        "1d": (stress, 0.115),
        "2a": (cell("information-map", 20), 4),
        "2b": (cell("information-map", 23), 3.22),
        "2c": (cell("information-map", 0), solve(small, 24, 0.1).information[0]),
        "2d": (cell("information-map", 23), solve(small, 18, 0.1).information[23]),
        "3a": (stress, 0.070),
        "3b": (stress, 0.057),
        "3c": (stress, 0.174),
        "3d": (stress, 0.175),
        "4a": (lambda: np.nanargmax(page.values("information-map")), 12),
        "4b": (cell("walk-map", 12), 0.6),
        "4c": (saving, 0.11),
        "4d": (cell("walk-map", 12), 1),
        "5a": (read("routes-reading", r"([\d.]+) % dearer"), 1.9),
        "5b": (saving, 5.3),
        "5c": (cell("pivot-map", 6), 124),
        "6a": (cell("free-energy-map", 0), 77),
        "6d": (cell("leg-1", 0), 7.604),
        "s1": (read("trade-off-reading", r"12: ([\d.]+) bits"), 3.87),
        "s2": (dearest, mean_cost[0.1]),
        "s3": (dearest, mean_cost[0.01]),
        "s4": (one_sided, 64),
        "s5": (one_sided, 71),
    }
    page.open("/lessons")
    assert page.text("#gallery-6-0") == "86 % cheaper"
    pictures = page.find_all(".shelf-picture img")
    assert len(pictures) == 11 and all(image.get_property("naturalWidth") for image in pictures)
    for exhibit in gallery().values():
        for key, part in exhibit.part.items():
            page.click(f'.shelf-links a[href$="figure={key}"]')
            check_bar(page, part.caption, exhibit.view | part.view, part.look)
            number, expected = checks.pop(key)
            assert number() == pytest.approx(expected, rel=3e-3), key
            page.driver.back()
    assert not checks


def test_the_gallerys_checks_are_links_and_its_atlases_can_be_read_on_a_laptop(page):
    page.resize(1366, 768)
    page.open("/lessons")
    box = page.run(
        "return arguments[0].getClientRects()[0].toJSON()",
        page.reveal(page.find('td a[href*="matrix"]')),
    )
    page.drag((box["left"] + 5, box["top"] + 5))
    assert (page.query["picture"], page.query["start"]) == ("matrix", "60")
    page.driver.back()
    page.settle().click('.shelf-links a[href$="figure=s2"]')
    for graph in ("goal-atlas", "goal-atlas", "asymmetry-atlas"):
        (image,) = page.figure(graph)["layout"]["images"]
        svg = base64.b64decode(image["source"].partition(",")[2]).decode()
        width, font = (int(re.search(name, svg)[1]) for name in (r'"0 0 (\d+)', r'size="(\d+)'))
        assert font * page.find(f"#{graph} .imagelayer image").rect["width"] / width >= 10
        page.press("Next")


def test_on_a_phone_nothing_covers_the_card_that_was_asked_for(page):
    def uncovered(card):
        return page.run(UNCOVERED, page.find(f'[data-card="{card}"]'))

    page.resize(390, 844)
    page.open("/?rows=5&cols=5&start=0&goal=1&via=6&dimensions=2").choose("closer", "legs")
    page.until(lambda: uncovered("closer") == [True, False], timeout=10)
    for height in (844, 664):  # without the browser's own bars, and with them
        page.resize(390, height)
        page.open("/?lesson=bits").press("Begin")
        page.until(lambda: all(uncovered("free-energy-map")), timeout=10)
        page.click(".guide-ask button")
        page.until(lambda: all(uncovered("information-map")), timeout=10)
        assert page.run("return document.body.scrollWidth <= document.body.clientWidth")


def test_the_hint_leads_to_the_lessons_and_help_to_the_glossary(page):
    for query in ("present=1", "only=state"):
        assert not page.open(f"/?rows=3&cols=3&{query}").find_all(".hint")
    hint, slider, below = (
        page.open("/").find(".hint").rect,
        page.find('[data-control="beta"]').rect,
        page.find('[data-control="rows"]').rect,
    )
    assert slider["y"] + slider["height"] <= hint["y"] <= below["y"] - hint["height"]
    assert page.run("return document.documentElement.scrollHeight") == 900 and not page.alerts()
    assert page.find(".hint a").get_property("pathname") == "/lessons"
    page.click('[aria-label="Dismiss the hint"]')
    assert not page.find_all(".hint") and not page.open("/").find_all(".hint")

    page.open("/lessons?term=stress&beta=2")
    assert len(page.find_all(".shelf-glossary article")) == len(glossary())
    page.until(lambda: page.run(IN_SIGHT, page.find("#term-stress[aria-current]")))
    page.click('#term-stress a[href*="term=embedding"]')
    page.until(lambda: page.driver.switch_to.active_element.get_attribute("id") == "term-embedding")
    assert page.press("Thermodynamics").query == {"beta": "2"}
    page.driver.back()
    page.find("#term-embedding[aria-current]")
