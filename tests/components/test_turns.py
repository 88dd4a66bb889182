"""The order of requests. Turns never run out here, unless a test says so."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from components.compute.jobs import Pending, calls, inline, shut_down, turns, watches, watching
from components.compute.jobs.turns import Turn, Turns
from components.compute.jobs.watches import LAPSE_SECONDS


@pytest.fixture(autouse=True)
def endless_turns(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 60)
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 60)


def queue_up(pool, order, turn, work):
    """Start a request, and return its future once it is in the queue."""

    def request():
        with order.taken(turn):
            return work()

    future = pool.submit(request)
    while turn not in order._queues[turn.urgent] and not future.done():
        time.sleep(0.001)
    return future


def test_urgent_requests_go_first_and_each_kind_in_order():
    order, done = Turns(), []
    with ThreadPoolExecutor(4) as pool, order.taken(Turn(urgent=True)):
        for name in ("shape 1", "maps 1", "shape 2", "maps 2"):
            queue_up(pool, order, Turn("maps" in name), lambda name=name: done.append(name))
        assert done == []
    assert done == ["maps 1", "maps 2", "shape 1", "shape 2"]


def test_a_request_that_has_queued_for_long_is_not_passed(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", -1)
    order, shape, maps = Turns(), Turn(urgent=False), Turn(urgent=True)
    with ThreadPoolExecutor(2) as pool, order.taken(Turn(urgent=True)):
        queue_up(pool, order, shape, lambda: None)
        passed = queue_up(pool, order, maps, lambda: shape in order._queues[False])
    assert passed.result() is False


def test_an_urgent_request_does_not_wait_for_one_that_is_not():
    order = Turns()
    with ThreadPoolExecutor(1) as pool, order.taken(Turn(urgent=False)):
        assert queue_up(pool, order, Turn(urgent=True), lambda: "maps").result(30) == "maps"


def test_a_slow_request_holds_up_the_next_for_one_turn_only(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.01)
    order = Turns()
    with ThreadPoolExecutor(1) as pool, order.taken(Turn(urgent=True)):
        assert queue_up(pool, order, Turn(urgent=False), lambda: "shape").result(30) == "shape"


def test_waiting_for_a_job_lets_others_compute_but_only_so_many_wait(monkeypatch):
    monkeypatch.setattr(turns, "MOST_WAITING", 1)
    order, ended, first, second = Turns(), threading.Event(), Turn(True), Turn(True)

    def also_wait():
        waited = order.wait(second, ended, 60)
        ended.set()
        return waited

    with ThreadPoolExecutor(1) as pool, order.taken(first):
        other = queue_up(pool, order, second, also_wait)
        assert order.wait(first, ended, 60) and ended.is_set()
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
    scheduler, now = calls._scheduler(), time.monotonic()
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(watches, "time", clock)
    scheduler.finish("tab/shape", now, ["job"])
    for _ in range(3):
        with pytest.raises(Pending) as refusal, watching("tab/shape", False, repeat):
            pass
        now += refusal.value.pause + LAPSE_SECONDS - 0.1
        with scheduler._lock:
            assert ("job" in scheduler._watches.wanted()) == repeat
    shut_down()
