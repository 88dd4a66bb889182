import gc
import os
import shutil
import sqlite3
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
import pytest

from cogeo_core.processes import Cancelled
from cogeo_core.solver import solve, solve_all
from cogeo_core.world import GridWorld, World
from components.compute.jobs import cache, sharing, store
from components.compute.jobs.codec import decode, encode
from components.compute.jobs.signals import reporting_to
from tests.components.work_tasks import held_here, let_go, noise, runs

SMALL, LARGE, HUGE = 10, 10_000, 100_000  # the last is mapped from its file


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty cache with no memory layer, so that every call goes to the disk."""
    monkeypatch.setenv("COGEO_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("COGEO_MEMORY_MB", "0")
    monkeypatch.setattr(store, "MAPPED_BYTES", 8 * HUGE)
    return tmp_path / "cache"


@pytest.fixture
def tally(tmp_path):
    return str(tmp_path / "tally")


def expected(seed=0, size=SMALL):
    return np.random.default_rng(seed).random(size)


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    "value",
    [None, True, 2**70, -0.0, float("inf"), "β\n", b"\0\n", (), (1, (2.0, "a", b"b"), None)],
)
def test_plain_values_come_back_with_their_types(value):
    assert repr(decode(encode(value))) == repr(value)


@pytest.mark.parametrize(
    "array",
    [
        np.arange(12.0).reshape(3, 4).T,
        np.arange(9)[::2],
        np.array([True, False, True]),
        np.array([np.nan, -np.inf], dtype=np.float32),
        np.empty((0, 3)),
        np.array(2.5),
    ],
)
def test_arrays_come_back_aligned_and_read_only(array):
    _, back = decode(encode((b"odd", array)))
    np.testing.assert_array_equal(back, array, strict=True)
    assert back.flags.aligned and not back.flags.writeable


def test_a_space_keeps_its_layout_in_memory_but_a_key_ignores_it():
    table = solve_all(GridWorld(2, 3), 1).free_energy
    assert decode(encode(table)).strides == table.strides != table.copy().strides
    assert encode(table, as_key=True) == encode(table.copy(), as_key=True)


def test_memory_is_given_back_without_waiting_for_the_garbage_collector():
    gc.disable()
    tracemalloc.start()
    try:
        decode(encode((np.zeros(10**6),)))
        assert tracemalloc.get_traced_memory()[0] < 10**5
    finally:
        tracemalloc.stop()
        gc.enable()


def test_a_solution_comes_back_whole():
    solution = solve(GridWorld(4, 5, walls=[7]), 3, 0.5)
    back = decode(encode(solution))
    assert (type(back), back.world, back.agent) == (type(solution), solution.world, solution.agent)
    np.testing.assert_array_equal(back.policy, solution.policy)
    np.testing.assert_array_equal(back.world.move_successors, solution.world.move_successors)


def test_any_world_comes_back_whole_and_is_keyed_by_its_digest():
    def ring(cost):
        ends = np.roll(np.arange(5000), 1).reshape(-1, 1, 1)
        return World(ends, 1, cost, names=[f"s{n}" for n in range(5000)], actions=["on"])

    world = ring(1)
    before = encode(world)
    assert world.graph.nnz == 5000 and encode(world) == before
    back = decode(before)
    assert type(back) is World and back == world and back.check_state("goal", "s7") == 7
    assert World.digest.func(back) == world.digest
    assert len(encode(world, as_key=True)) < 200
    assert encode(ring(1), as_key=True) == encode(back, as_key=True) != encode(ring(2), as_key=True)


@pytest.mark.parametrize("value", [[1], {"a": 1}, np.array([None]), object()])
def test_other_values_are_refused(value):
    with pytest.raises(TypeError, match="cannot be cached"):
        encode(value)


def test_only_our_own_classes_are_rebuilt():
    with pytest.raises(TypeError, match="not one of cogeo's classes"):
        decode(b'\0cogeo{"class": ["fractions", "Fraction"], "fields": {}}\n')


def test_a_call_is_computed_once_however_it_is_spelt(tally):
    for result in (noise(tally), noise(tally, 0), noise(size=10, tally=tally)):
        np.testing.assert_array_equal(result, expected())
    assert len(runs(tally)) == 1


def test_large_worlds_that_differ_in_one_cell_have_different_keys():
    def key(walls):
        return cache.key_of(solve, (GridWorld(128, 128, walls=walls), 0, 1.0), {})

    walls = set(range(1, 16_000, 2))
    assert key(walls) == key(sorted(walls, reverse=True)) != key(walls - {8001} | {8002})


def test_new_code_does_not_use_old_results(tally, monkeypatch):
    noise(tally)
    monkeypatch.setattr(cache, "CODE_VERSION", "another")
    noise(tally)
    assert len(runs(tally)) == 2


UPGRADED_WHILE_RUNNING = """
import pathlib, time
from components.compute.jobs import Busy, Pending
import answers

for name in ("release", "late"):
    pathlib.Path(f"cogeo_core/{name}.py").write_text("NUMBER = 'new'")
print(answers.here())
answers.here_later()
while True:
    try:
        print(answers.in_worker())
    except Pending:
        continue
    except Busy as error:
        print(error)
    break
"""
ANSWERS = """
from cogeo_core.release import NUMBER
from components.compute.jobs import background, cached

@cached
def here():
    return NUMBER

@cached
def here_later():
    from cogeo_core.late import NUMBER
    return NUMBER

@background(label="")
def in_worker():
    return NUMBER
"""


def test_an_upgrade_under_a_running_server_mixes_no_results(tmp_path):
    def run(script):
        command = [sys.executable, "-B", "-c", script]
        return subprocess.check_output(command, cwd=tmp_path, text=True, timeout=120).splitlines()

    def install(release):
        for name in ("release", "late"):
            (tmp_path / f"cogeo_core/{name}.py").write_text(f"NUMBER = {release!r}")

    for package in ("cogeo_core", "components"):
        shutil.copytree(Path(__file__).parents[2] / package, tmp_path / package)
    (tmp_path / "answers.py").write_text(ANSWERS)
    install("old")
    here, in_worker = run(UPGRADED_WHILE_RUNNING)
    assert here == "old" and "Restart" in in_worker
    for release in ("new", "old"):
        install(release)
        assert run("from answers import *; print(here(), here_later())") == [f"{release} {release}"]


@pytest.mark.parametrize(("on_disk", "in_memory"), ["01", "10"])
def test_identical_calls_in_flight_are_computed_once(tally, monkeypatch, on_disk, in_memory):
    monkeypatch.setenv("COGEO_CACHE_MB", on_disk)
    monkeypatch.setenv("COGEO_MEMORY_MB", in_memory)
    cache.memory()
    with ThreadPoolExecutor(8) as pool:
        calls = [pool.submit(held_here, tally) for _ in range(8)]
        time.sleep(0.3)
        let_go(tally)
    assert [call.result() for call in calls] == ["here"] * 8
    assert len(runs(tally)) == 1


def test_a_job_that_waits_for_a_lock_can_be_cancelled_and_no_lock_is_left_behind(folder):
    def cancel(fraction):
        raise Cancelled

    def job():
        with reporting_to(cancel), sharing.locked("key"):
            pass

    with ThreadPoolExecutor(1) as pool, sharing.locked("key"):
        assert isinstance(pool.submit(job).exception(30), Cancelled)
    assert not files(folder)


def test_a_request_waits_only_briefly_for_a_lock(tally, monkeypatch):
    monkeypatch.setattr(sharing, "_COURTESY_SECONDS", 0.05)
    with ThreadPoolExecutor(1) as pool, sharing.locked(cache.key_of(noise, (tally,), {})):
        np.testing.assert_array_equal(pool.submit(noise, tally).result(30), expected())


def test_the_memory_layer_is_bounded(tally, monkeypatch):
    monkeypatch.setenv("COGEO_CACHE_MB", "0")
    monkeypatch.setenv("COGEO_MEMORY_MB", "1")
    for seed in (0, 1, 0, 2, 0):  # two fit
        noise(tally, seed, 50_000)
    assert len(runs(tally)) == 3
    noise(tally, 1, 50_000)
    assert len(runs(tally)) == 4


def test_the_folder_is_bounded_and_keeps_the_newest(tally, folder, monkeypatch):
    monkeypatch.setenv("COGEO_CACHE_MB", "1")
    for seed in (*range(8), 7, 6):
        noise(tally, seed, 40_000)
    assert len(runs(tally)) == 8
    assert sum(path.stat().st_size for path in files(folder)) < 1_100_000


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps a user's folders private itself")
def test_the_folders_are_private(tally, folder):
    noise(tally)
    assert {path.stat().st_mode & 0o777 for path in folder.iterdir()} == {0o700}


def edit(statement):
    def damage(folder):
        with closing(sqlite3.connect(folder / "cogeo-results/cache.db")) as database, database:
            database.execute(statement)

    return damage


def rewrite(change):
    return lambda folder: [path.write_bytes(change(path.read_bytes())) for path in files(folder)]


DAMAGE = {
    "deleted": shutil.rmtree,
    "overwritten": rewrite(lambda data: b"rubbish" * 1000),
    "emptied": rewrite(lambda data: b""),
    "cut short": rewrite(lambda data: data[: len(data) // 2]),
    "one number changed": rewrite(lambda data: data.replace(expected()[3].tobytes(), bytes(8))),
    "marked as a pickle": edit("UPDATE Cache SET mode = 4"),
    "table dropped": edit("DROP TABLE Cache"),
}


@pytest.mark.skipif(os.name != "posix", reason="Windows does not delete open files")
@pytest.mark.parametrize("size", [SMALL, LARGE, HUGE])
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_in_use_costs_time_only_and_heals(tally, folder, damage, size):
    for _ in range(2):
        noise(tally, size=size)
    DAMAGE[damage](folder)
    for _ in range(3):
        np.testing.assert_array_equal(noise(tally, size=size), expected(size=size))
    assert len(runs(tally)) <= 2


def test_a_huge_result_is_neither_copied_nor_checked_again(tally):
    size = 5 * HUGE  # far above a file's buffer, which is 128 kB from Python 3.14
    for _ in range(2):
        noise(tally, size=size)
    checks = store._checksum.cache_info().misses
    tracemalloc.start()
    found, peak = noise(tally, size=size), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    np.testing.assert_array_equal(found, expected(size=size))
    assert peak < found.nbytes / 10 and store._checksum.cache_info().misses == checks


def test_a_large_result_evicts_as_many_small_ones_as_it_must(tally, folder, monkeypatch):
    monkeypatch.setenv("COGEO_CACHE_MB", "1")
    for seed in range(20):
        noise(tally, seed, 5000)
    for seed, size in [(0, HUGE), (0, HUGE), (19, 5000)]:
        noise(tally, seed, size)
    assert len(runs(tally)) == 21
    assert sum(path.stat().st_size for path in files(folder)) < 1_100_000


def test_a_damaged_database_is_closed_before_it_is_removed(tally, folder, monkeypatch):
    def rmtree(path, **options):
        held = [file.path for file in psutil.Process().open_files()]
        open_then.append([name for name in held if name.startswith(str(path))])
        remove(path, **options)

    remove, open_then = shutil.rmtree, []
    with ThreadPoolExecutor(1) as other_thread:
        other_thread.submit(noise, tally).result()
        DAMAGE["overwritten"](folder)
        monkeypatch.setattr(shutil, "rmtree", rmtree)
        noise(tally)
    assert open_then and not any(open_then)


def test_healing_leaves_other_files_alone(tally, folder):
    noise(tally)
    (folder / "thesis.tex").touch()
    DAMAGE["overwritten"](folder)
    noise(tally)
    assert (folder / "thesis.tex").exists()


def test_a_folder_that_cannot_be_made_is_tried_again(tally, folder):
    folder.touch()
    np.testing.assert_array_equal(noise(tally), expected())
    folder.unlink()
    for _ in range(3):
        noise(tally)
    assert len(runs(tally)) == 2


def test_a_full_disk_keeps_what_it_has(tally, monkeypatch):
    def no_space(*args, **kwargs):
        raise OSError(28, "No space left on device")

    noise(tally, 0, LARGE)
    monkeypatch.setattr(store._BytesOnly, "store", no_space)
    np.testing.assert_array_equal(noise(tally, 1, LARGE), expected(1, LARGE))
    noise(tally, 0, LARGE)
    assert len(runs(tally)) == 2
