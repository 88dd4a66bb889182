import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from cogeo_core.solver import ConvergenceError
from cogeo_core.world import GridWorld, World
from components.compute.jobs import (
    Busy,
    Pending,
    cache,
    calls,
    inline,
    job,
    pool,
    release,
    shut_down,
    store,
    watching,
)
from components.config import config
from tests.components.work_tasks import (
    counted,
    describe,
    fail,
    fitted,
    held,
    let_go,
    runs,
    wrapping,
    written,
)

ANOTHER_SERVER = """
import sys
from tests.components.test_jobs import answer, held
answer(held, sys.argv[1], heavy=True, token="elsewhere")
"""


@pytest.fixture(scope="module", autouse=True)
def settings(tmp_path_factory):
    """Most tests share one set of workers, since these take a second to start."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COGEO_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("COGEO_HEAVY_QUEUE", "2")
        patch.setenv("COGEO_HEAVY_WORKERS", "1")
        patch.setattr(pool, "SHORT_SECONDS", 100)
        patch.setattr(calls, "WAIT_SECONDS", 0.05)
        yield
        shut_down()


@pytest.fixture
def tally(tmp_path):
    yield str(tmp_path / "tally")
    for token in ("tab", "second", "third", "a/fit", "b/fit"):
        release(token)


@pytest.fixture
def another_server(tally):
    """A second process that asks for a heavy job until it has the result."""
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", ANOTHER_SERVER, tally], cwd=root) as server:
        until(lambda: runs(tally))
        yield server
        let_go(tally)
        server.wait(30)


def until(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def ask(function, *args, token="tab", **kwargs):
    """One request, as a browser makes it: the result, or the Pending."""
    try:
        with watching(token):
            return function(*args, **kwargs)
    except Pending as pending:
        return pending


def answer(*args, **kwargs):
    return until(lambda: [x for x in [ask(*args, **kwargs)] if not isinstance(x, Pending)])[0]


def start(tally, **kwargs):
    until(lambda: ask(held, tally, **kwargs) and runs(tally))


def ended(tally):
    return runs(f"{tally}.ended")


def gone(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def test_a_job_runs_in_a_low_priority_process_without_dash():
    world = GridWorld(3, 4, walls=[5])
    same_world, pid, nice, has_dash = answer(describe, world)
    assert same_world == world and pid != os.getpid() and not has_dash
    assert nice is None or nice >= 10
    assert describe(world)[1] == pid


@pytest.mark.skipif(sys.platform != "linux", reason="only there does a server keep to one core")
def test_a_worker_has_every_core_though_its_server_keeps_to_one():
    shut_down()
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        assert os.sched_getaffinity(answer(describe, "cores")[1]) == cores
    finally:
        shut_down()
        os.sched_setaffinity(0, cores)


def test_a_job_takes_and_returns_any_world():
    world = World([[[1]], [[0]]], chances=1, costs=2, names=["here", "there"])
    assert answer(describe, world)[0].costs.tolist() == [[[2.0]], [[2.0]]]


def test_a_huge_result_reaches_the_server_through_the_disk():
    found = answer(counted, store.MAPPED_BYTES // 4)
    assert found[-1] == len(found) - 1
    assert isinstance(found.base.base.obj, store.Mapped)


@pytest.mark.parametrize("size", [100, store.MAPPED_BYTES])
def test_each_caller_reads_a_file_from_its_start(tally, size):
    with answer(written, tally, size) as first, answer(written, tally, size) as second:
        assert first.read() == second.read() == b"0123456789" * (size // 10)
        assert hasattr(first, "name") == (size > 100)
    assert len(runs(tally)) == 1


def test_inline_runs_here():
    with inline():
        assert describe(GridWorld(2, 2))[1] == os.getpid()


def test_a_slow_job_shows_its_progress_and_runs_once(tally):
    until(lambda: ask(held, tally).fraction == 0.25)
    pending = ask(held, tally, token="second")
    assert (pending.label, pending.fraction, pending.queued) == ("Holding", 0.25, False)
    let_go(tally)
    assert answer(held, tally)[-1] == answer(held, tally, token="second")[-1] == 49_999
    assert len(runs(tally)) == 1


def test_two_jobs_share_the_work_they_have_in_common(tally):
    def both_started():
        ask(wrapping, tally, "a")
        ask(wrapping, tally, "b", token="second")
        return len(runs(f"{tally}.outer")) == 2

    until(both_started)
    let_go(tally)
    assert answer(wrapping, tally, "a")[1] == answer(wrapping, tally, "b", token="second")[1]
    assert len(runs(tally)) == 1


@pytest.mark.parametrize(
    ("kind", "error"), [("value", ValueError), ("solver", ConvergenceError), ("bug", RuntimeError)]
)
def test_errors_come_back_with_their_messages(kind, error):
    with pytest.raises(error, match=r"what went wrong$"):
        answer(fail, kind)


def test_heavy_jobs_queue_up_to_a_limit_and_let_quick_ones_by(tally):
    start(tally, heavy=True)
    assert ask(held, f"{tally}2", heavy=True, token="second").queued
    with pytest.raises(Busy, match="queue is full"):
        ask(held, f"{tally}3", heavy=True, token="third")
    assert answer(describe, GridWorld(5, 5), token="third")
    assert not ended(tally) and not runs(f"{tally}2")
    let_go(tally)
    start(f"{tally}2", heavy=True, token="second")


def test_long_jobs_make_room_for_short_ones_and_take_turns(tally, monkeypatch):
    first, second = tally, f"{tally}2"

    def both(condition):
        until(lambda: ask(held, first) and ask(held, second, token="second") and condition())

    monkeypatch.setattr(pool, "SHORT_SECONDS", 0.01)
    monkeypatch.setattr(pool, "TURN_SECONDS", 100)
    start(first)
    both(lambda: ended(second))  # there is one place for a long job
    assert ask(held, second, token="second").fraction == 0.25
    assert os.name != "posix" or psutil.Process(runs(first)[0]).nice() == 19
    monkeypatch.setattr(pool, "SHORT_SECONDS", 100)
    both(lambda: not isinstance(ask(describe, "short", token="third"), Pending))
    assert not ended(first) and len(runs(second)) == 1

    monkeypatch.setattr(pool, "TURN_SECONDS", 0.01)
    both(lambda: len(runs(first)) == 2)
    assert len(runs(second)) == 2
    let_go(first)
    assert answer(held, first)[-1] == 49_999
    assert until(lambda: gone(runs(first)[-1]))  # and its memory with it


def on_disk():
    files = Path(os.environ["COGEO_CACHE_DIR"]).rglob("*")
    return b"".join(file.read_bytes() for file in files if file.is_file()).lower()


def test_a_private_job_is_one_tabs_own_and_leaves_no_trace(tally):
    until(lambda: ask(fitted, tally, "Ada Private", token="a/fit").fraction == 0.25)
    until(lambda: ask(fitted, tally, "Ada Private", token="b/fit") and len(runs(tally)) == 2)
    release("b/fit")
    until(lambda: ask(fitted, tally, "Ada Private", token="a/fit") and ended(tally))
    let_go(tally)
    assert answer(fitted, tally, "Ada Private", token="a/fit") == ("ADA PRIVATE", "Ada Private")
    with inline():
        assert fitted(tally, "Ada Private")[0] == "ADA PRIVATE"
    until(lambda: not calls._pool().jobs)
    assert b"ada private" not in on_disk()
    assert not any(b"Ada Private" in blob for blob in cache.memory().kept.values())


def test_a_private_jobs_error_is_logged_without_its_data(tally, capfd):
    shut_down()  # so that the workers write to this test's standard error
    let_go(tally)
    with pytest.raises(RuntimeError, match=r"^KeyError$"):
        answer(fitted, tally, "Ada?")
    log = capfd.readouterr().err
    assert "in fitted" in log and "Ada" not in log


def test_a_job_goes_on_while_only_another_server_wants_it(tally):
    notices = store.Store(config().cache_dir / "cogeo-jobs", 10**6)

    def elsewhere():
        notice = json.dumps({cache.key_of(fitted, (tally, "Ada"), {}, "a"): (True, 0)})
        return notices.set("0", notice.encode(), 2)

    until(lambda: ask(fitted, tally, "Ada", token="a/fit") and runs(tally))
    until(
        lambda: (
            elsewhere()
            and ask(fitted, tally, "Ada", token="a/fit")
            and any(each.elsewhere for each in calls._pool().jobs.values())
        )
    )
    release("a/fit")
    let_go(tally)
    until(lambda: elsewhere() and ended(tally))
    assert answer(fitted, tally, "Ada", token="a/fit")[1] == "Ada" and len(runs(tally)) == 1


@pytest.mark.parametrize("way", ["cancel", "another job", "a cached result"])
def test_a_job_stops_when_its_watcher_moves_on(tally, monkeypatch, way):
    monkeypatch.setattr(job, "LAPSE_SECONDS", 100)
    answer(describe, GridWorld())
    start(tally)
    if way == "cancel":
        release("tab")
    else:
        ask(held, f"{tally}2") if way == "another job" else ask(describe, GridWorld())
    until(lambda: ended(tally))
    let_go(tally)
    answer(held, tally)
    assert len(runs(tally)) == 2


def test_a_job_goes_on_while_someone_else_watches(tally):
    start(tally)
    ask(held, tally, token="second")
    release("tab")
    time.sleep(0.4)
    assert not ended(tally)


def test_one_request_can_keep_several_jobs_going(tally):
    def panel():
        for name in (tally, f"{tally}2"):
            with suppress(Pending):
                held(name)

    until(lambda: ask(panel) is None and runs(tally) and runs(f"{tally}2"))
    for _ in range(4):
        ask(panel)
    assert not ended(tally) and not ended(f"{tally}2")


def test_a_request_that_ends_late_does_not_undo_a_newer_one(tally):
    with watching("tab"):
        start(tally)  # by requests that began later
    assert cache.key_of(held, (tally,), {}) in calls._pool().jobs


def test_a_killed_idle_worker_costs_a_job_no_attempt(monkeypatch):
    monkeypatch.setattr(pool, "_ATTEMPTS", 1)
    pid = answer(describe, "before")[1]
    psutil.Process(pid).kill()
    until(lambda: gone(pid))
    assert answer(describe, "after")[1] != pid


def test_a_job_is_refused_if_no_worker_can_start(monkeypatch, caplog):
    def no_memory(self):
        raise OSError(12, "Cannot allocate memory")

    monkeypatch.setattr(pool.Pool, "_worker", no_memory)
    with pytest.raises(Busy, match="lack of memory"):
        answer(describe, "no worker")
    assert until(lambda: "Cannot allocate memory" in caplog.text)


def test_a_job_that_nobody_asks_for_stops(tally, monkeypatch):
    start(tally)
    monkeypatch.setattr(job, "LAPSE_SECONDS", 0.3)
    assert until(lambda: ended(tally))


def test_an_abandoned_job_that_never_reports_is_killed(tally):
    start(tally, reporting=False)
    release("tab")
    assert until(lambda: gone(runs(tally)[0]))


def test_a_killed_worker_is_replaced_and_its_job_retried(tally):
    start(tally)
    psutil.Process(runs(tally)[0]).kill()
    let_go(tally)
    assert answer(held, tally)[-1] == 49_999
    assert len(set(runs(tally))) == 2


def test_a_job_that_keeps_killing_its_worker_is_given_up():
    with pytest.raises(Busy, match="cut short"):
        answer(fail, "crash")


def test_servers_share_a_job_and_its_progress(tally, another_server):
    until(lambda: ask(held, tally, heavy=True).fraction == 0.25)
    until(lambda: not ask(held, tally, heavy=True).queued)
    let_go(tally)
    assert answer(held, tally, heavy=True)[-1] == 49_999
    assert another_server.wait(30) == 0 and len(runs(tally)) == 1


def test_a_server_that_exits_does_not_finish_its_jobs(tally):
    script = (
        "import sys; from tests.components.test_jobs import job, start;"
        "start(sys.argv[1], reporting=False); job.LAPSE_SECONDS = 0.5"
    )
    command, root = [sys.executable, "-c", script, tally], Path(__file__).parents[2]
    server = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert (server.returncode, server.stderr, ended(tally)) == (0, "", [])
    assert until(lambda: gone(runs(tally)[0]))


def test_workers_die_with_their_server_and_another_takes_over(tally, another_server):
    workers = psutil.Process(another_server.pid).children()
    another_server.kill()
    assert workers and until(lambda: all(gone(worker.pid) for worker in workers))
    let_go(tally)
    assert answer(held, tally, heavy=True)[-1] == 49_999


@pytest.mark.skipif(os.name != "posix", reason="Windows does not delete open files")
def test_a_job_outlives_the_cache_folder(tally):
    start(tally)
    shutil.rmtree(os.environ["COGEO_CACHE_DIR"], ignore_errors=True)
    for _ in range(5):
        ask(held, tally)
    let_go(tally)
    assert answer(held, tally)[-1] == 49_999 and len(runs(tally)) == 1


def test_a_chain_of_jobs_finishes_with_no_cache_at_all(tally, tmp_path, monkeypatch):
    def panel():
        return held(tally)[-1], held(f"{tally}2")[-1]

    (tmp_path / "file").touch()
    monkeypatch.setenv("COGEO_CACHE_DIR", str(tmp_path / "file"))
    monkeypatch.setenv("COGEO_MEMORY_MB", "0")
    let_go(tally)
    until(lambda: ask(panel) and runs(f"{tally}2"))
    let_go(f"{tally}2")
    time.sleep(0.3)
    assert answer(panel) == (49_999, 49_999)
    assert len(runs(tally)) == len(runs(f"{tally}2")) == 1
