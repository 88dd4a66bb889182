"""The page outlives its server, the server's workers and the cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import cogeo_core as cg
from components.wording import amount
from tests.browser.dashboard import Dashboard

APP = Path(__file__).parents[2] / "app.py"


@pytest.fixture
def serve(tmp_path):
    started = []

    def start(port=0):
        command = [sys.executable, APP, "--no-browser", "--port", str(port)]
        environment = os.environ | {"COGEO_CACHE_DIR": str(tmp_path / "cache")}
        started.append(
            subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        )
        url = next(w for w in started[-1].stdout.readline().split() if w.startswith("http"))
        return started[-1], url

    yield start
    for process in started:
        process.kill()
        process.communicate()


def test_the_view_survives_faults(dash_br, serve, tmp_path):
    process, url = serve()
    page = Dashboard(dash_br.driver, url).open("/?rows=5&cols=6&goal=7&start=28&beta=1")
    dash_br.driver.implicitly_wait(0)

    def check(beta):
        expected = cg.solve(cg.GridWorld(5, 6), 7, beta).free_energy
        assert page.values("free-energy-map").ravel() == pytest.approx(expected, abs=1e-5)
        assert f"Going direct costs {amount(expected[28])}." in page.text("#routes-reading")
        assert page.query == {
            "rows": "5",
            "cols": "6",
            "goal": "7",
            "start": "28",
            "beta": str(beta),
        }
        assert page.alerts() == ""

    for worker in psutil.Process(process.pid).children():
        worker.kill()
    page.enter("beta", 2)
    check(2)

    for file in (tmp_path / "cache").rglob("*"):
        if file.is_file():
            with file.open("r+b") as damaged:
                damaged.write(b"damaged" * 600)
    page.enter("beta", 3)
    check(3)

    shutil.rmtree(tmp_path / "cache", ignore_errors=True)
    page.enter("beta", 4)
    check(4)

    process.kill()
    process.wait()
    page.run("cogeo.view.set({beta: 5})")
    page.until(lambda: "not answering" in page.alerts())
    serve(url.rstrip("/").rsplit(":", 1)[1])
    page.settle()
    check(5)
