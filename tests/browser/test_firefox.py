"""A short run in a second browser."""

import io

import pytest
from PIL import Image

from components.pages import PAGES
from tests.browser import firefox
from tests.browser.dashboard import SETTLED
from tests.browser.firefox import until

pytestmark = pytest.mark.skipif(not firefox.PROGRAM, reason="Firefox is not installed")

FAULTS = "return [...document.querySelectorAll('[role=alert]')].map((alert) => alert.textContent)"
DRAWN = "return document.querySelectorAll('main .main-svg, main article, .board svg').length"


def test_firefox_opens_each_page_and_exports_a_figure(url, tmp_path):
    with firefox.started(tmp_path) as browser:
        browser.open(f"{url}/?rows=5&cols=5")
        for place, page in reversed(list(enumerate(PAGES, 1))):
            browser.click(f".top nav a:nth-child({place})")
            until(lambda page=page: browser.run("return document.title").startswith(page.title))
            until(lambda: browser.run(SETTLED) and browser.run(DRAWN))
            assert browser.run(FAULTS) == [], page.title

        browser.click("#free-energy-map .nsewdrag")
        until(lambda: browser.run("return cogeo.view.get('start')") == "12")
        until(lambda: browser.run(SETTLED))
        browser.click(".export > summary")
        browser.click('[aria-label="Cognitive geometry as PNG"]:enabled')

        def saved():
            files = [file.read_bytes() for file in browser.downloads.glob("*.png")]
            return next((data for data in files if data.endswith(b"IEND\xaeB`\x82")), None)

        picture = Image.open(io.BytesIO(until(saved))).convert("RGB")
        assert picture.width > 1000 and picture.getcolors(100) is None, "it is not blank"
        assert browser.errors == []
