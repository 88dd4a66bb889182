"""The address and the alerts, when the browser, a proxy or the server sets a limit."""

from selenium.webdriver import Keys

SMALL = "/?rows=5&cols=5"
# As WebKit does after 100 writes in 10 s.
LIMIT_HISTORY = """
window.limited = true;
for (const name of ['pushState', 'replaceState']) {
  const write = history[name].bind(history);
  history[name] = (...all) => {
    if (limited) throw new DOMException('', 'SecurityError');
    write(...all);
  };
}
"""
ON_TOP = """
const {x, y, width, height} = arguments[0].getBoundingClientRect();
return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2));
"""


def test_the_view_goes_on_while_history_cannot_be_written(page):
    page.open(SMALL).run(LIMIT_HISTORY)
    before = page.values("free-energy-map")
    assert page.nudge("beta", 2).values("free-energy-map").sum() < before.sum()
    page.press("Thermodynamics").find(".lab")
    assert page.driver.current_url == page.url + SMALL
    page.run("limited = false")
    assert page.query["beta"] == "0.4" and "/thermodynamics?" in page.driver.current_url
    page.driver.back()
    page.find(".explore")
    assert "beta" not in page.query


def test_undo_after_the_logo_brings_back_every_stroke(page):
    page.open(SMALL + "&click=wall")
    for first, last in ((10, 12), (20, 22)):
        x, y = page.cell("free-energy-map", last)
        page.drag(page.cell("free-energy-map", first), (x, y), (x + 3, y))
    drawn = page.query["walls"]
    assert "walls" not in page.click(".brand").query
    assert page.undo().query["walls"] == drawn
    assert page.undo().query["walls"] != drawn


def test_alerts_stay_in_sight_and_stale_headings_fade(page):
    page.resize(1280, 500)
    page.open(SMALL + "&beta=many").run("scrollTo(0, 9999)")
    assert page.run("return scrollY") > 100
    assert page.run(ON_TOP, page.find(".alerts [role=alert]"))

    page.click("[data-card=state] .enlarge")
    assert page.run(ON_TOP, page.find(":fullscreen [role=alert]"))
    page.run("window.fetch = () => Promise.reject(new TypeError('offline'))")
    page.find("body").send_keys(Keys.RIGHT)
    page.until(lambda: "not answering" in page.alerts())
    heading = page.find("[data-card=state] h2")
    page.until(lambda: float(heading.value_of_css_property("opacity")) < 0.5)


def test_share_refuses_a_link_too_long_for_a_proxy(page):
    page.open(f"{SMALL}&tree={'a' * 3990}&outcomes={'b' * 3990}").press("Share")
    assert "many servers refuse more than 8,000" in page.alerts()
    assert not page.find_all("#share :is(input, img)")
