"""Replies that are kept for the next user who asks the same."""

import flask
import pytest

from cogeo_core.solver import Agent
from cogeo_core.world import GridWorld
from components import compute
from components.compute import drafts
from components.compute.jobs import Pending, inline, turns
from components.server import route
from components.ui import panels
from components.ui.updates import Children
from components.view import keys


@pytest.fixture
def post(monkeypatch, tmp_path):
    monkeypatch.setenv("COGEO_CACHE_DIR", str(tmp_path))
    app = flask.Flask(__name__)
    app.add_url_rule("/panel", view_func=route.respond, methods=["POST"])

    def post(name, payload=None, **query):
        with inline():
            ask = {"name": name, "query": query, "payload": payload}
            return app.test_client().post("/panel", json=ask).json

    return post


@pytest.fixture
def runs():
    """Registers the panel `sample` and the action `echo`, and lists their runs."""
    runs = []

    @panels.Panels(cached=True).panel
    def sample(view):
        runs.append("sample")
        if view[keys.ROWS] == 1:
            raise ValueError("too small")
        return [Children("text", view.goal if view[keys.WRAP] else view[keys.BETA])]

    @panels.action
    def echo(view, payload):
        return [Children("text", payload)]

    yield runs
    del panels.HANDLERS["sample"], panels.HANDLERS["echo"]


def text(reply):
    return reply["updates"][0]["children"]


def test_a_reply_is_shared_by_links_that_agree_in_the_keys_it_read(post, runs):
    first = post("sample", beta="2", goal="3")
    assert post("sample", beta="2", goal="4") == first and len(runs) == 1
    assert text(post("sample", beta="3")) == 3
    assert [text(post("sample", beta="2", goal=goal, wrap="1")) for goal in "343"] == [3, 4, 3]
    assert post("sample", beta="2") == first and len(runs) == 4


def test_each_link_is_told_of_its_own_problems(post, runs):
    for _ in range(2):
        assert not post("sample")["problems"]
        assert list(post("sample", start="x")["problems"]) == ["start"]
        assert list(post("sample", wrap="1", goal="999")["problems"]) == ["goal"]
        assert not post("sample", wrap="1")["problems"]


def test_neither_errors_nor_actions_are_kept(post, runs):
    assert [post("sample", rows="1")["error"] for _ in range(2)] == ["too small"] * len(runs)
    assert [text(post("echo", name)) for name in ("mine", "yours")] == ["mine", "yours"]


def test_a_crowded_server_sends_the_maps_and_kept_replies_and_puts_off_the_rest(
    post, runs, monkeypatch
):
    kept = post("sample")
    monkeypatch.setattr(turns, "MOST_QUEUED", 0)
    assert post("sample") == kept and "updates" in post("maps", rows="3", cols="3")
    later = post("sample", beta="2")
    assert later["pending"]["queued"] and later["pause"] > 0


def test_an_edited_lesson_shows_at_once(post, monkeypatch, tmp_path):
    monkeypatch.setenv("COGEO_LESSONS_DIR", str(tmp_path))
    for title in ("Before", "After"):
        lesson = f'title = "{title}"\nsummary = "Mine."\n[[step]]\nsay = "Look."\n'
        (tmp_path / "mine.toml").write_text(lesson)
        assert post("guide", lesson="mine")["updates"][0]["value"]["title"] == title
        assert title in str(post("page", "lessons"))


def test_a_draft_is_only_for_a_slow_world_and_the_default_shape(post, monkeypatch):
    agent, walled = Agent(1), GridWorld(31, 31, walls=(40,))
    assert drafts.is_slow(walled, agent) and not drafts.is_slow(GridWorld(31, 31), agent)
    assert not drafts.is_slow(walled, Agent(1, measure="inforl"))

    def unsolved(*_):
        raise Pending("Solving")

    monkeypatch.setattr(compute, "shape", unsolved)
    assert "draft" not in post("geometry_shape", rows="5")
    monkeypatch.setattr(drafts, "is_slow", lambda *_: True)
    for _ in range(2):
        reply = post("geometry_shape", rows="5")
        assert "pending" in reply and "Stress" not in reply["draft"][1]["children"]
    assert "draft" not in post("geometry_shape", rows="5", distance="shortest_path")
