import csv
import json
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import psutil
import pytest
from filelock import FileLock

import cogeo_core as cg
from cogeo_core.maps import Map
from cogeo_core.sweeps import cluster as on_dask
from cogeo_core.sweeps import plan_sweep, run_sweep
from components.cli import main

ROOT = Path(__file__).parents[2]
SWEEP = ["sweep", "-q", "--size", "4", "3x5", "--betas", "0.1:10:3", "--goals", "all"]
TASKS = 3 * (16 + 15)
LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "threads_per_worker": 1,
    "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
}


def sweep(folder, *more):
    return main([*SWEEP, "-o", str(folder), *more])


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder): path.read_bytes() for path in found}


def summary(folder):
    with (folder / "summary.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    assert sweep(folder, "--workers", "2") == 0
    return folder


@pytest.fixture
def copy(plain, tmp_path):
    return shutil.copytree(plain, tmp_path / "copy")


def test_results_and_summary_equal_single_solves(plain):
    rows = summary(plain)
    assert len(rows) == TASKS and {row["beta"] for row in rows} == {"0.1", "1.0", "10.0"}
    for row in rows[::10]:
        world = cg.GridWorld(int(row["rows"]), int(row["cols"]))
        expected = cg.solve(world, int(row["goal"]), float(row["beta"])).free_energy
        with np.load(plain / row["file"]) as saved:
            assert saved["free_energy"] == pytest.approx(expected, rel=1e-12)
        assert float(row["mean_free_energy"]) == pytest.approx(expected.sum() / (world.size - 1))


def test_a_killed_sweep_resumes_without_repeating_work(plain, tmp_path, capsys):
    command = [sys.executable, "-m", "components.cli", *SWEEP, "-o", str(tmp_path)]
    with subprocess.Popen([*command, "--workers", "1"], cwd=ROOT) as process:
        try:
            wait_until(lambda: len(list(tmp_path.glob("*/*.npz"))) >= 3)
            children = psutil.Process(process.pid).children()
        finally:
            process.kill()

    def ended(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(ended, children)))
    before = {path: path.stat().st_mtime_ns for path in tmp_path.glob("*/*.npz")}
    assert 3 <= len(before) < TASKS
    assert sweep(tmp_path) == 0
    assert f"{TASKS - len(before)} solved, {len(before)} done before" in capsys.readouterr().out
    assert before == {path: path.stat().st_mtime_ns for path in before}
    assert files(tmp_path) == files(plain)


def test_a_dask_cluster_gives_the_same_files(plain, tmp_path):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=2, **LOOPBACK) as cluster:
        assert sweep(tmp_path / "all", "--scheduler", cluster.scheduler_address) == 0
        plan = plan_sweep(some_diverge(), [1], [0], environment_beta=-50)
        report = run_sweep(plan, tmp_path / "some", scheduler=cluster.scheduler_address)
    assert files(tmp_path / "all") == files(plain)
    assert report.solved == 1 and "infinite" in report.failures[plan.tasks[0]]


def started(folder, *more):
    """A long sweep in a process of its own, once it has finished a task."""
    options = ["--size", "15", "--betas", "0.1:1:30", "--goals", "all", "-o", str(folder), *more]
    command = [sys.executable, "-m", "components.cli", "sweep", "-q", *options]
    process = subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True)
    wait_until(lambda: list(folder.glob("*/*.npz")) or process.poll() is not None)
    return process


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
def test_a_terminated_sweep_writes_its_summary(tmp_path):
    with started(tmp_path, "--workers", "1") as process:
        process.terminate()
        assert "run the same command again" in process.communicate()[1]
    assert process.returncode == 143
    assert {row["status"] for row in summary(tmp_path)} == {"done", "waiting"}


def test_a_cluster_that_closes_gives_one_line(tmp_path):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1, processes=False, protocol="tcp", **LOOPBACK
    ) as cluster:
        process = started(tmp_path, "--scheduler", cluster.scheduler_address)
        cluster.close()
        said = process.communicate()[1]
    assert len(said.splitlines()) == 1, said
    assert "stopped the work" in said and process.returncode == 1
    assert "done" in {row["status"] for row in summary(tmp_path)}


def test_the_manuals_cluster_listens_on_loopback_only(tmp_path):
    pytest.importorskip("distributed")
    manual = (ROOT / "docs" / "sweeps.md").read_text("utf-8")
    scheduler, worker = re.findall(r"^\$ (dask .*) &$", manual, re.MULTILINE)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with ExitStack() as stack:
        processes = []
        for line in (f"{scheduler} --port {port}", worker.replace("8786", str(port))):
            command = [sys.executable, "-m", *line.split()]
            process = psutil.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.send_signal, signal.SIGINT)
            processes.append(process)
        client = stack.enter_context(
            pytest.importorskip("distributed").Client(f"127.0.0.1:{port}", timeout=60)
        )
        client.wait_for_workers(2, timeout=60)
        family = [each for one in processes for each in (one, *one.children(recursive=True))]
        sockets = [found for each in family for found in each.net_connections()]
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_scheduler_that_does_not_answer(tmp_path, monkeypatch, capsys):
    pytest.importorskip("distributed")
    monkeypatch.setattr(on_dask, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        assert sweep(tmp_path, "--scheduler", f"tcp://127.0.0.1:{unheard.getsockname()[1]}") == 1
    assert "no Dask scheduler answers" in capsys.readouterr().err


def test_damaged_results_are_solved_again(plain, copy, capsys):
    first, second, third, *_ = sorted(copy.glob("*/*.npz"))
    first.write_bytes(b"")
    second.write_bytes(second.read_bytes()[:500])
    third.write_bytes(third.read_bytes().replace(b"\0" * 8, b"\1" * 8))
    assert sweep(copy, "--workers", "1") == 0
    assert capsys.readouterr().out.startswith("3 solved") and files(copy) == files(plain)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("--slip 0.1", "slip: 0.0 there, 0.1 now"),
        ("--weighting pooled", "weighting: 'live' there"),
        ("--betas 5", "betas"),
        ("--size 6", "worlds"),
    ],
)
def test_other_settings_are_refused(plain, copy, capsys, change, named):
    assert sweep(copy, *change.split()) == 2
    assert named in capsys.readouterr().err and files(copy) == files(plain)


def test_a_folder_in_use_or_of_other_files_is_refused(copy, tmp_path, capsys):
    with FileLock(copy / ".lock"):
        assert sweep(copy) == 2
    assert "another sweep" in capsys.readouterr().err
    assert sweep(tmp_path) == 2
    assert "other files" in capsys.readouterr().err and list(tmp_path.iterdir()) == [copy]


def some_diverge():
    return [Map(cg.GridWorld(3, 3, slip=0.5), name="icy"), Map(cg.GridWorld(3, 3), name="plain")]


def test_a_failed_task_does_not_lose_the_rest(tmp_path, capsys):
    paths = [str(tmp_path / f"{each.name}.json") for each in some_diverge()]
    for each, path in zip(some_diverge(), paths, strict=True):
        cg.save_world(each.world, path, goal=0)
    options = ["--beta", "1", "--environment-beta", "-50", "--workers", "1"]
    assert main(["sweep", *paths, *options, "-o", str(tmp_path / "out")]) == 1
    failed, done = summary(tmp_path / "out")
    assert (failed["status"], done["status"]) == ("failed", "done")
    assert "infinite" in failed["error"] and "1 failed" in capsys.readouterr().err


def test_a_killed_worker_or_an_interruption_loses_only_unfinished_work(tmp_path):
    plan = plan_sweep([Map(cg.GridWorld(15, 15))], [0.1], range(8))
    others = set(psutil.Process().children())

    def disturb(finished, _):
        if finished == 1:
            mine = set(psutil.Process().children()) - others
            (worker,) = (child for child in mine if "popen_loky" in " ".join(child.cmdline()))
            worker.kill()
        if finished == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_sweep(plan, tmp_path, workers=1, progress=disturb)
    statuses = [row["status"] for row in summary(tmp_path)]
    assert statuses.count("done") >= 4 and statuses[5:] == ["waiting"] * 3
    report = run_sweep(plan, tmp_path, workers=1)
    assert (report.kept, report.solved + report.kept) == (statuses.count("done"), 8)


def test_every_maze_of_a_file_is_swept_and_names_stay_text(tmp_path):
    names = ["../up", "<b>=1+1", "=1+1"]
    (tmp_path / "mazes.json").write_text(json.dumps({name: ["S.#", "..G"] for name in names}))
    out, options = tmp_path / "out", ["--beta", "1", "--geometry", "--workers", "1"]
    assert main(["sweep", str(tmp_path / "mazes.json"), *options, "-o", str(out)]) == 0
    assert [row["world"] for row in summary(out)] == ["../up", "<b>=1+1", "'=1+1"]
    assert len(list(out.glob("*/*_geometry.npz"))) == 3


def test_a_bad_goal_is_refused_before_any_work(tmp_path, capsys):
    arguments = ["sweep", "--size", "9", "3", "--beta", "1", "--goals", "0", "20"]
    assert main([*arguments, "-o", str(tmp_path / "out")]) == 2
    assert "'open 3x3', goal" in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_a_comma_is_part_of_a_goal_and_never_parts_two(tmp_path, capsys):
    (tmp_path / "towns.csv").write_text('from,to\nLille,"Paris, Nord"\n')
    options = ["-q", "--betas", "1", "--workers", "1", "-o", str(tmp_path / "out"), "--goals"]
    assert main(["sweep", *options, "2,2"]) == 2  # a cell, to `cogeo solve`
    assert "not '2,2'" in capsys.readouterr().err
    assert main(["sweep", str(tmp_path / "towns.csv"), *options, "Paris, Nord"]) == 0
    rows = summary(tmp_path / "out")
    assert [(row["goal"], row["goal_name"]) for row in rows] == [("1", "Paris, Nord")]
