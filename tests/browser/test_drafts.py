"""A large world's first shape, and a server that asks the page to wait."""

import threading

from components import compute
from components.compute import drafts
from components.compute.jobs import Pending

CARD = "[data-card=embedding]"
COUNT_DRAFTS = """
window.drafts = [];
document.addEventListener('cogeo:reply', ({detail}) => {
  if (detail.pending?.label === 'Held') drafts.push('draft' in detail);
});
"""


def test_a_draft_is_marked_sent_once_never_exported_and_then_replaced(page, monkeypatch):
    solved, shape = threading.Event(), compute.shape

    def held(*settings):
        if not solved.is_set():
            raise Pending("Held", 0.4, pause=0.05)
        return shape(*settings)

    page.open("/?rows=3&cols=3").run(COUNT_DRAFTS)
    monkeypatch.setattr(compute, "shape", held)
    monkeypatch.setattr(drafts, "is_slow", lambda world, agent: True)
    page.run("cogeo.view.set({rows: 8, cols: 8, beta: 7.25})")
    page.until(lambda: page.run("return drafts.length > 3"))
    assert page.run("return drafts.filter(Boolean).length") == 1
    assert page.text(f"{CARD}[data-draft] .status").startswith("Draft")
    assert page.text("#embedding-reading").startswith("A draft from 48 of the 64 goals")
    page.until(lambda: len(page.figure("embedding")["data"][0]["x"]) == 64)
    page.find(".export > summary").click()
    assert not page.find('[data-export="embedding"] button').is_enabled()

    solved.set()
    assert page.settle().text("#embedding-reading").startswith("Stress")
    assert not page.find_all("[data-draft]")
    assert page.find('[data-export="embedding"] button').is_enabled()
