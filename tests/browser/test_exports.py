import csv
import json
import struct
import threading
import zlib
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from plotly.colors import sample_colorscale, unlabel_rgb

import cogeo_core as cg
from components.compute.jobs import Pending
from components.pages.export.downloads import DOWNLOADS

VIEW = "/?rows=4&cols=6&walls=AEE&start=0&goal=11&beta=0.5"
WORLD = cg.GridWorld(4, 6, walls=(9, 15))


def export(page, item, format):
    folder = Path(page.downloads)
    page.click(f'[data-export="{item}"] [aria-label$="{format.upper()}"]')
    path = page.until(lambda: next(folder.glob(f"cogeo-*.{format}"), None))
    data = page.until(path.read_bytes)
    path.unlink()
    return data


def vector(page, item):
    data = export(page, item, "svg")
    drawing = ElementTree.fromstring(data)
    assert b"data:image" not in data and drawing.find(".//{*}image") is None
    assert drawing.findtext(".//{*}source") == page.driver.current_url
    assert drawing.findtext(".//{*}creator") == f"cogeo {cg.__version__}"
    return drawing


def chunks(png):
    at = 8
    while at < len(png):
        end = at + 8 + int.from_bytes(png[at : at + 4], "big")
        assert zlib.crc32(png[at + 4 : end]) == int.from_bytes(png[end : end + 4], "big")
        yield png[at + 4 : at + 8], png[at + 8 : end]
        at = end + 4


def standard(points):
    centred = np.array(points, dtype=float) - np.mean(points, axis=0)
    return centred / np.abs(centred).max()


def test_figures_are_vectors_for_white_paper_and_say_what_made_them(page):
    page.prefer(color_scheme="dark")
    page.open(VIEW)
    x, y = page.point("embedding", 14)
    before = page.camera()
    page.drag((x, y), (x + 30, y + 10), (x + 70, y + 25))
    assert not np.allclose(page.camera(), before, atol=0.05)
    page.press("Export")

    drawing = vector(page, "free-energy-map")
    assert drawing.find("{*}rect").get("fill") == "#fff"
    assert (drawing.findtext("{*}text"), drawing.find("{*}text").get("fill")) == (
        "Free energy",
        "#1c2130",
    )
    assert drawing.find(".//{*}path[@class='arrows']").get("d")
    cells = drawing.findall(".//{*}g[@class='cells']/{*}rect")
    corners = [(float(cell.get("y")), float(cell.get("x"))) for cell in cells]
    places = np.column_stack(np.divmod(WORLD.states, WORLD.cols))
    assert standard(corners) == pytest.approx(standard(places), abs=1e-3)
    heatmap = page.figure("free-energy-map")["data"][0]
    shares = cg.solve(WORLD, 11, 0.5).free_energy[WORLD.states] / heatmap["zmax"]
    expected = sample_colorscale(heatmap["colorscale"], shares.clip(0, 1))
    fills = np.array([unlabel_rgb(cell.get("fill")) for cell in cells])
    assert fills == pytest.approx(np.array([unlabel_rgb(each) for each in expected]), abs=2)

    dots = vector(page, "embedding").findall(".//{*}svg[@class='scene']/{*}circle")
    centres = sorted({(float(dot.get("cx")), float(dot.get("cy"))) for dot in dots})
    on_screen = sorted(page.point("embedding", int(state)) for state in WORLD.states)
    assert standard(centres) == pytest.approx(standard(on_screen), abs=0.01)

    parts = list(chunks(export(page, "information-map", "png")))
    assert struct.unpack(">I", parts[0][1][:4])[0] > 2000
    notes = dict(data.decode().split("\0" * 5) for kind, data in parts if kind == b"iTXt")
    assert (notes["Title"], notes["Source"]) == ("Decision Information", page.driver.current_url)


def test_the_script_and_the_tables_give_the_numbers_on_the_page(page):
    page.open(VIEW + "&dimensions=2&world_name=%3Cb%3E%3D1%2B1").press("Export")
    shown = page.values("free-energy-map").ravel()
    for item, column in (("file-states", "free_energy"), ("free-energy-map", "Free energy, steps")):
        rows = list(csv.DictReader(export(page, item, "csv").decode().splitlines()))
        values = [float(row[column] or "nan") for row in rows]
        assert values == pytest.approx(shown, abs=1e-5, nan_ok=True)
        assert rows[0]["name"] == "<b>=1+1"

    script = page.press("Copy as Python").find("dialog textarea").get_attribute("value")
    exec(script, names := {})
    assert names["world"] == WORLD
    assert names["one"].free_energy == pytest.approx(shown, abs=1e-5, nan_ok=True)
    assert f"{names['shape'].stress:.3f}" in page.text("#embedding-reading")


def test_a_slow_export_shows_progress_can_be_cancelled_and_says_why_it_failed(page, monkeypatch):
    ready = threading.Event()

    def slow(view, order):
        if not ready.wait(0.1):
            raise Pending("Counting", 0.4)
        return b"counted"

    monkeypatch.setitem(DOWNLOADS, "states", replace(DOWNLOADS["states"], make=slow))
    page.open("/?rows=3&cols=3&measure=relevant&beta=5").press("Export")
    page.click('[data-export="file-states"] button')
    assert page.find(".job [aria-label=Counting]").get_attribute("value") == "0.4"
    page.click(".job button").until(lambda: not page.find_all(".job"))
    assert page.alerts() == "" and not list(Path(page.downloads).iterdir())
    threading.Timer(0.5, ready.set).start()
    assert export(page, "file-states", "csv") == b"counted"

    page.click('[aria-label="Distance matrix as CSV"]')
    assert "no distance" in page.find(".export [role=alert]").text


def test_an_export_during_a_sweep_is_of_the_frame_on_show(page):
    page.open("/geometry?rows=4&cols=5")
    page.find("[data-play]").click()
    page.find("[data-sweep=playing]")
    page.press("Export").until(lambda: "sweep" not in page.query)
    beta = float(page.settle().query.get("beta", 0.3))
    assert page.text(".sweep-beta") == f"β = {beta:g}"
    assert json.loads(export(page, "file-embedding", "json"))["settings"]["beta"] == beta
    vector(page, "geometry-shape")
