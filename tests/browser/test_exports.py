import csv
import json
import re
import struct
import threading
import zlib
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import cogeo_core as cg
from cogeo_core.drawing.colours import ACCENT, sample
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
    assert f"cogeo {cg.__version__}" in "".join(drawing.find(".//{*}creator").itertext())
    return drawing


def chunks(png):
    at = 8
    while at < len(png):
        end = at + 8 + int.from_bytes(png[at : at + 4], "big")
        assert zlib.crc32(png[at + 4 : end]) == int.from_bytes(png[end : end + 4], "big")
        yield png[at + 4 : at + 8], png[at + 8 : end]
        at = end + 4


def shapes(drawing, group):
    """The middle and the fill, as red, green and blue, of each path in an SVG's group."""
    paths = drawing.findall(f".//{{*}}g[@id='{group}']/{{*}}path")
    corners = [np.array(re.findall(r"-?[\d.]+", p.get("d")), float).reshape(-1, 2) for p in paths]
    fills = [channels(re.search(r"fill: (#\w+)", path.get("style"))[1]) for path in paths]
    return np.array([(each.min(axis=0) + each.max(axis=0)) / 2 for each in corners]), fills


def channels(colour):
    return list(bytes.fromhex(colour[1:]))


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
    texts = {text.text: text.get("style") for text in drawing.iterfind(".//{*}text")}
    assert "fill" not in texts["Free energy"], "black, whatever the theme"
    assert "0" in texts, "the start is marked"
    assert drawing.find(".//{*}g[@id='arrows']/{*}path").get("d")
    middles, fills = shapes(drawing, "states")
    assert standard(middles) == pytest.approx(standard(WORLD.positions[WORLD.states] * [1, -1]))
    heatmap = page.figure("free-energy-map")["data"][0]
    shares = cg.solve(WORLD, 11, 0.5).free_energy[WORLD.states] / heatmap["zmax"]
    assert fills == pytest.approx(np.array(list(map(channels, sample("tempo", shares)))), abs=2)

    shape = vector(page, "embedding")
    printed = standard(shapes(shape, "states")[0])
    on_screen = standard([page.point("embedding", int(state)) for state in WORLD.states])
    gaps = np.linalg.norm(printed[:, None] - on_screen, axis=2)
    assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 0.005
    assert {"start", "goal", "corner"} <= {text.text for text in shape.iterfind(".//{*}text")}
    assert export(page, "embedding", "pdf").startswith(b"%PDF")

    parts = list(chunks(export(page, "information-map", "png")))
    assert struct.unpack(">I", parts[0][1][:4])[0] > 2000
    notes = dict(data.decode().split("\0") for kind, data in parts if kind == b"tEXt")
    assert (notes["Title"], notes["Source"]) == ("Decision Information", page.driver.current_url)


def test_other_charts_are_vectors_too(page):
    page.open("/geometry?rows=3&cols=4&picture=atlas").press("Export")
    assert len(vector(page, "goal-atlas").findall(".//{*}g[@id='goal']")) == 12
    page.open("/behaviour?rows=3&cols=4&paths=data").press("Try a simulated example")
    page.find("#files .summary")
    drawing = vector(page.settle().press("Export"), "data-paths")
    assert len(drawing.findall(".//{*}g[@class='cells']/{*}rect")) == 12
    parts = list(chunks(export(page, "data-paths", "png")))
    notes = dict(data.decode().split("\0" * 5) for kind, data in parts if kind == b"iTXt")
    assert notes["Source"] == page.driver.current_url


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


def test_behaviour_exports_its_paths_and_no_results_at_an_unseen_beta(page):
    page.open("/behaviour?rows=3&cols=3").press("Export")
    offered = [row.get_attribute("data-export") for row in page.find_all("[data-export]")]
    assert offered == ["file-world"] and "Python" not in page.text(".export")

    page.open("/behaviour?rows=3&cols=3&paths=data").press("Try a simulated example")
    page.find("#data-paths .shapelayer path")
    shapes = page.settle().figure("data-paths")["layout"]["shapes"]
    trials = [shape for shape in shapes if shape["line"]["color"] == ACCENT]
    drawing = vector(page.press("Export"), "data-paths")
    stroke = "stroke: rgb({}, {}, {})".format(*channels(ACCENT))
    drawn = [path for path in drawing.iterfind(".//{*}path") if stroke in path.get("style", "")]
    assert len(drawn) == len(trials) > 10
    assert "The paths, as read (simulated)" in drawing.itertext()
