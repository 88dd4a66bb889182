"""The order of requests. Turns never run out here, unless a test says so."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from components.compute.jobs import Pending, calls, inline, job, shut_down, turns, watching
from components.compute.jobs.turns import Turn, Turns


@pytest.fixture(autouse=True)
def endless_turns(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 60)
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 60)
    yield
    shut_down()


@contextmanager
def taken(order, turn):
    order.take(turn)
    yield
    order.leave(turn)


def queue_up(pool, order, turn, work):
    """Start a request, and return its future once it is in the queue."""

    def request():
        with taken(order, turn):
            return work()

    future = pool.submit(request)
    while turn not in order._queue and not future.done():
        time.sleep(0.001)
    return future


def test_urgent_requests_go_first_and_each_kind_in_order():
    order, done = Turns(), []
    with ThreadPoolExecutor(4) as pool, taken(order, Turn(urgent=True)):
        for name in ("shape 1", "maps 1", "shape 2", "maps 2"):
            queue_up(pool, order, Turn("maps" in name), lambda name=name: done.append(name))
        assert done == []
    assert done == ["maps 1", "maps 2", "shape 1", "shape 2"]


def test_a_request_that_has_queued_for_long_is_not_passed(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0)
    order, shape, maps = Turns(), Turn(urgent=False), Turn(urgent=True)
    with ThreadPoolExecutor(2) as pool, taken(order, Turn(urgent=True)):
        queue_up(pool, order, shape, lambda: None)
        passed = queue_up(pool, order, maps, lambda: shape in order._queue)
    assert passed.result() is False


def test_an_urgent_request_does_not_wait_for_one_that_is_not():
    order = Turns()
    with ThreadPoolExecutor(1) as pool, taken(order, Turn(urgent=False)):
        assert queue_up(pool, order, Turn(urgent=True), lambda: "maps").result(30) == "maps"


def test_a_slow_request_holds_up_the_next_for_one_turn_only(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.01)
    order = Turns()
    with ThreadPoolExecutor(1) as pool, taken(order, Turn(urgent=True)):
        assert queue_up(pool, order, Turn(urgent=False), lambda: "shape").result(30) == "shape"


def test_waiting_for_a_job_lets_others_compute_but_only_so_many_wait(monkeypatch):
    monkeypatch.setattr(turns, "MOST_WAITING", 1)
    monkeypatch.setattr(calls, "WAIT_SECONDS", 60)
    monkeypatch.setattr(calls, "_turns", order := Turns())
    awaited, first, second = job.Job("key", b"", False, False), Turn(True), Turn(True)

    def also_wait():
        waited = calls._wait(awaited, second)
        awaited.end(b"result")
        return waited

    with ThreadPoolExecutor(1) as pool, taken(order, first):
        other = queue_up(pool, order, second, also_wait)
        assert calls._wait(awaited, first) and awaited.outcome
    assert other.result() is False


def test_in_a_crowd_only_urgent_requests_are_taken_and_the_rest_stay_away_for_longer(monkeypatch):
    monkeypatch.setattr(turns, "MOST_QUEUED", 0)
    monkeypatch.setattr(calls, "_turns", Turns())
    pauses = []
    for _ in range(300):
        with pytest.raises(Pending) as refusal, watching("tab/shape", urgent=False):
            pytest.fail("it was taken")
        pauses.append(refusal.value.pause)
    assert 0 < pauses[0] < max(pauses) <= 10
    with inline(), watching("tab/maps", urgent=True):
        pass


@pytest.mark.parametrize("repeat", [True, False])
def test_a_request_that_is_put_off_keeps_its_job_unless_its_view_has_changed(monkeypatch, repeat):
    monkeypatch.setattr(turns, "MOST_QUEUED", 0)
    now = time.monotonic()
    monkeypatch.setattr(job, "time", SimpleNamespace(monotonic=lambda: now))
    watched = job.Job("key", b"", False, False)
    watched.watch("tab/shape", -1)
    calls._pool().jobs = {"key": watched}
    for _ in range(3):
        with pytest.raises(Pending) as refusal, watching("tab/shape", False, repeat):
            pass
        now += refusal.value.pause + job.LAPSE_SECONDS - 0.1
        assert watched.watched == repeat
