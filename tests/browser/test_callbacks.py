"""The manual's card made of ordinary Dash callbacks, run as it is written."""

import re
from pathlib import Path

import numpy as np
import pytest

import cogeo_core as cg
from components.pages import shell
from components.ui import panels

MANUAL = Path(__file__).parents[2] / "docs" / "architecture.md"
BARS = "return document.querySelector('#prior-bars .js-plotly-plot')?.calcdata?.[0]?.map(b => b.s)"


@pytest.fixture(autouse=True)
def example(monkeypatch):
    section = MANUAL.read_text("utf-8").split("## Add a card with ordinary Dash")[1]
    monkeypatch.setattr(panels, "PAGE_PATHS", {})
    names = {}
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], names)
    monkeypatch.setattr(shell, "PAGES", (*shell.PAGES, names["PAGE"]))


def shows_prior(page, beta):
    prior = cg.solve(cg.GridWorld(4, 4), goal=5, beta=beta).prior
    return page.until(lambda: len(bars := page.run(BARS) or []) == 8 and np.allclose(bars, prior))


def test_a_callback_follows_the_view_and_changes_it(page):
    page.open("/?rows=4&cols=4&goal=5&beta=2").nudge("beta", 1)  # where the card is not laid out
    assert shows_prior(page.press("Prior"), 2.25)
    assert shows_prior(page.nudge("beta", -1), 2)
    assert shows_prior(page.press("Halve β"), 1)
    assert page.query["beta"] == "1" == page.slider("beta").get_attribute("aria-valuetext")
    page.driver.back()
    assert shows_prior(page, 2)
    assert shows_prior(page.press("Halve β"), 1), "the same change can be sent twice"

    assert shows_prior(page.open("/prior?rows=4&cols=4&goal=5&beta=2&lock=beta"), 2)
    page.press("Halve β").find(".lock-notice p")
    assert page.query["beta"] == "2"
