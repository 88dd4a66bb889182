"""The Behaviour page's walks, fits and previews, and that recorded paths stay private."""

import base64
import gzip
import io
import logging
import subprocess
import sys
import tempfile
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import cogeo_core as cg
from cogeo_core import presets
from cogeo_core.behaviour import Upload, frame_csv
from cogeo_core.behaviour.played import Walk, played_csv
from components.compute.behaviour.analysis import Comparison
from components.compute.behaviour.course import course
from components.compute.behaviour.estimates import Estimate
from components.compute.jobs import cache, shut_down
from components.figures.estimates import intervals_figure
from components.pages.behaviour import fits
from components.pages.behaviour.conditions import COLOURS
from components.pages.behaviour.readings import stated, verdict
from components.server.application import create_app
from components.view import View
from tests.components.panels import ask, shown, texts

QUERY = {"rows": 5, "cols": 5, "neighbourhood": "manhattan"}
WORLD = cg.GridWorld(5, 5, "manhattan")
WALKS = [
    Walk("leisure", 0, (7, 2, 1, 0), (0, 3, 3)),
    Walk("clock", 0, (7, 2, 2, 2, 3, 2, 1, 0), (0, 0, 0, 1, 3, 3, 3)),
    Walk("clock", 18, (2, 7, 12, 17, 22), (2, 2, 2, 2)),
] * 6
GAME = {"subject": "MARKER", "digest": WORLD.digest, "walks": [each._asdict() for each in WALKS]}


def upload(files, **options):
    packed = {name: base64.b64encode(gzip.compress(data)).decode() for name, data in files.items()}
    return {"files": [{"name": name, "data": data} for name, data in packed.items()], **options}


def simulated(model="decision", beta=0.3, subjects=4):
    paths = cg.simulate(WORLD, [1, 18], beta, trials=20, subjects=subjects, model=model, lapse=0.05)
    return paths.to_frame()


def previewed(frame, **options):
    payload = upload({"a.csv": frame.to_csv(index=False).encode()}, **options)
    return shown("data_preview", payload, **QUERY)


def table(text):
    return pd.read_csv(io.StringIO(text))


@pytest.mark.parametrize(
    "world",
    [
        cg.GridWorld(1, 2),
        cg.GridWorld(128, 128, slip=0.2),
        cg.GridWorld(6, 6, "hex", wrap=True),
        cg.GridWorld(5, 5, "manhattan", walls=[1, 6, 11, 16, 21]),
        presets.preset("maze", 15, 15),
        cg.World.from_graph(nx.path_graph(4, nx.DiGraph), blocked="forbidden"),
        cg.World.from_graph(nx.florentine_families_graph()),
    ],
    ids=repr,
)
def test_any_world_gets_walks_that_can_be_made(world):
    walks = course(world)
    steps = np.take_along_axis(world.shortest_paths(walks.goals), walks.starts, axis=1)
    assert (steps == walks.fewest).all() and (steps >= 1).all() and len(walks.region) <= 625
    assert len(set(walks.goals)) == len(walks.goals) == (3 if len(world.states) > 4 else 2)
    assert np.isin([*walks.goals, *walks.starts.flat], walks.region).all()


def test_the_board_has_the_worlds_own_chances():
    world = replace(WORLD, slip=0.3)
    board = shown("board", **QUERY, slip=0.3).props["play", "board"]
    assert dict(board["states"]["0"]["outcomes"][1]) == {1: 0.7, 0: 0.2, 5: 0.1}
    assert board["digest"] == world.digest and "A move may go astray here." in board["warnings"]
    calm, timed = np.array_split(board["rounds"][0], 2)
    trips = [sorted((task["start"], task["goal"]) for task in each) for each in (calm, timed)]
    assert trips[0] == trips[1] and all(t["seconds"] for t in timed) and not calm[0]["seconds"]
    assert "nothing to walk" in ask("board", rows=1, cols=1)["note"]


def test_a_rounds_file_gives_the_same_fit_and_is_refused_in_another_world():
    page = shown("your_fit", GAME, **QUERY)
    order = {"file": "paths", "format": "csv", "content": GAME}
    (file,) = ask("download", order, **QUERY)["updates"]
    paths = cg.read_paths(Upload("mine.csv", file.content), WORLD)
    each = cg.fit(paths, by="condition").set_index("condition")
    assert (paths.bumps, paths.steps, [*each.steps]) == ("recorded", 84, [66, 18])
    assert page.events["fitted"] == {
        "betas": {"leisure": each.beta_low["leisure"], "clock": each.beta["clock"]},
        "bounds": ["leisure"],
    }
    assert "β ≥ " in str(page.children["your-numbers"][0])
    assert "A few steps give a wide interval" in page.children["your-beta-reading"]

    files = {"mine.csv": file.content, "mine (1).csv": file.content}
    brought = shown("data_groups", upload(files, by="condition"), **QUERY)
    assert [*table(brought.props["groups-file", "text"]).beta] == [*each.beta], "counted once"
    error = shown("data_preview", upload(files), **QUERY, slip=0.1).events["previewed"]["error"]
    assert error.startswith("mine.csv: recorded in another world (a manhattan grid of 5 by 5), and")
    with pytest.raises(ValueError, match="another world"):
        cg.read_paths(Upload("resaved.csv", file.content.upper()), replace(WORLD, wrap=True))
    assert "another world" in ask("your_fit", GAME, **QUERY, slip=0.1)["note"]


def test_the_clock_can_come_first():
    usual, swapped = (
        shown("board", **QUERY, clock_first=flag).props["play", "board"]["rounds"][0]
        for flag in (0, 1)
    )
    assert [walk["condition"] for walk in swapped] == ["clock"] * 6 + ["leisure"] * 6
    assert [bool(walk["seconds"]) for walk in swapped] == [True] * 6 + [False] * 6
    assert [walk["start"] for walk in swapped] == [walk["start"] for walk in usual]


def test_downloads_from_several_worlds_each_find_their_own():
    worlds = {"plain": WORLD, "torus": replace(WORLD, wrap=True)}
    walks = {"plain": Walk("leisure", 0, (1, 0), (3,)), "torus": Walk("clock", 0, (4, 0), (1,))}
    files = [Upload(key, played_csv(worlds[key], "BCDFGH", [walks[key]])) for key in walks]
    paths = cg.read_paths(files[::-1], worlds)
    each = cg.fit(paths, "random", by=["world", "first_condition"])
    assert [*zip(each.world, each.first_condition, each.steps, strict=True)] == [
        ("plain", "leisure", 1),
        ("torus", "clock", 1),
    ]
    with pytest.raises(ValueError, match=r"^torus: .*wrap True\), and not in any of the 2 given"):
        cg.read_paths(files, worlds | {"torus": replace(WORLD, slip=0.1)})


def test_odd_names_and_traps_survive_the_file():
    graph = nx.DiGraph([("-1", "007"), ("007", "=goal"), ("007", "a, trap")])
    world = cg.World.from_graph(graph, blocked="forbidden")
    walks = [Walk("clock", 2, (0, 1, end), (0, end - 1)) for end in (2, 3, 3, 3)]
    file = played_csv(world, "BCDFGH", walks)
    paths = cg.read_paths(Upload("a.csv", file), world)
    assert b",=goal" not in file and [*paths.table.state[:6]] == [0, 1, 2, 0, 1, 3]
    assert [*paths.left_out.reason] == ["the goal is out of reach"] * 3


def test_a_failed_reading_can_be_corrected_from_its_preview():
    frame = simulated()
    clean = previewed(frame).events["previewed"]
    assert clean["summary"].startswith("4 subjects, 80 trials") and "subject" in clean["groupings"]

    odd = frame.assign(state=frame.state + 1, goal=frame.goal + 1, action="left hand")
    odd = odd.rename(columns={"state": "position"})
    failed = previewed(odd).events["previewed"]
    assert "has no column state" in failed["error"] and "position" in failed["headings"]
    assert failed["columns"]["trial"] == "trial"
    columns = {"state": "position", "action": ""}
    page = previewed(odd, columns=columns)
    assert page.events["previewed"]["numbering"] == [1, False, False]
    assert page.events["previewed"]["error"].endswith("the numbers start from 1")
    assert "Impossible steps are pink" in page.children["data-paths-reading"]
    assert (
        previewed(odd, columns=columns, first=1).events["previewed"]["summary"] == clean["summary"]
    )


@pytest.mark.parametrize(
    ("model", "beta", "said"), [("decision", 0.3, "wins"), ("shortest", 1, "loses: Noisy")]
)
def test_a_loss_is_said_as_plainly_as_a_win(model, beta, said):
    payload = upload({"a.csv": frame_csv(simulated(model, beta, 8), "paths")})
    page = shown("data_models", payload, **QUERY)
    assert f"The paper’s model, Decision Information, {said}" in page.children["models-verdict"]
    assert "across 8 subjects" in page.children["models-reading"]
    assert len(table(page.props["models-file", "text"])) == 8 * 5


@pytest.mark.parametrize("low", [0.001, 0.0011, 0.02, 0.21, 1.3, 40])
@pytest.mark.parametrize("ratio", [1.01, 1.5, 2.2, 10, 24, 300, 1e4, 9e5])
def test_betas_ticks_are_few_and_far_enough_apart_to_read(low, ratio):
    estimate = Estimate("", low, low, min(low * ratio, 1000), 0, 1, None, None)
    axis = intervals_figure([estimate], [""], [""], ["red"])["layout"]["xaxis"]
    places = (np.log10(axis["tickvals"]) - axis["range"][0]) / np.ptp(axis["range"])
    assert 2 <= len(places) <= 5 and np.diff([0, *places, 1]).min() >= 0
    assert np.diff(places).min() > 0.15 and [*map(float, axis["ticktext"])] == axis["tickvals"]


def test_paths_on_a_graph_have_their_conditions_colour():
    world = View({"world": "hanoi3"}).world
    walks = course(world)
    start, goal = int(walks.starts.flat[0]), int(walks.goals[0])
    action = int((world.successors[start, :, 0] != start).argmax())
    states = (start, int(world.successors[start, action, 0]))
    made = [Walk(condition, goal, states, (action,))._asdict() for condition in COLOURS]
    page = shown("your_fit", GAME | {"digest": world.digest, "walks": made}, world="hanoi3")
    for condition, colour in COLOURS.items():
        shapes = page.figures[f"your-{condition}-0"]["layout"]["shapes"]
        assert {each["line"]["color"] for each in shapes if "path" in each} == {"#fff", colour}


def test_unclear_results_and_bounds_are_said_to_be_so():
    def compared(scores):
        scores = np.array(scores)
        errors = 0.1 * (scores < scores.max())
        gaps = scores - scores.max()
        return verdict(Comparison(("decision", "inforl"), scores, gaps, errors, "trials", 3, b""))

    assert "cannot tell it from InfoRL" in compared([-1, -1.3])  # t is 4.3 for three units
    assert "not the best, nor clearly worse: InfoRL leads it by 0.3 ± 0.43" in compared([-1.3, -1])
    cases = {
        (0.5, 0.2, 1.3): "β = 0.5 (95 % interval 0.2 to 1.3)",
        (1000, 2, 1000): "β ≥ 2 (only a lower bound: no higher β is ruled out)",
        (
            0.02,
            0.001,
            0.1,
        ): "β ≤ 0.1 (only an upper bound: 0.02 fits best, but no lower β is ruled out)",
        (1000, 0.001, 1000): "β unknown (every β fits these steps)",
    }
    assert {key: stated(Estimate("", *key, 0, 1, None, None)) for key in cases} == cases


def test_the_pooled_cards_show_the_librarys_numbers():
    frame = simulated()
    page = shown("data_pooled", upload({"a.csv": frame_csv(frame, "paths")}), **QUERY)
    fit = cg.fit(cg.read_paths(frame, WORLD))
    assert table(page.props["pooled-file", "text"]).beta[0] == fit.beta
    curve = page.figures["likelihood"]["data"][0]
    assert curve["x"][np.argmax(curve["y"])] == pytest.approx(fit.beta, abs=1e-6)
    assert np.sum(page.figures["observed-visits"]["data"][0]["z"]) == fit.steps


def test_names_from_files_stay_text():
    frame = simulated(subjects=2).replace({"subject": {1: "<b>$x$</b>", 2: "=1+1"}})
    page = shown("data_groups", upload({"a.csv": frame.to_csv().encode()}, by="subject"), **QUERY)
    assert "<b>" not in str(page.figures) and "$" not in str(page.figures)
    assert "\n'=1+1," in page.props["groups-file", "text"]


def test_files_past_the_limit_are_refused_before_they_are_unpacked():
    error = shown("data_preview", upload({"a.csv": bytes(10_000_001)})).events["previewed"]["error"]
    assert error == "the files are over the limit of 10 MB in all, and 1 MB once compressed"


def test_the_server_starts_without_pandas():
    check = "import sys, components.server.route; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_paths_and_their_beta_reach_no_cache_log_or_other_tab(tmp_path, monkeypatch, capfd, caplog):
    """With real workers. Their output is captured, and temporary files would go to `tmp_path`."""
    monkeypatch.setenv("COGEO_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    caplog.set_level(logging.DEBUG)
    client = create_app().server.test_client()

    def post(name, payload, tab="mine"):
        request = {"name": name, "query": texts(QUERY), "payload": payload, "tab": tab}
        while (reply := client.post("/panel", json=request)).is_json and "pending" in reply.json:
            pass
        return reply.text

    def cached():
        return sorted(cache.disk().use(list, []))

    try:
        post("board", None)
        before = cached()
        good = upload({"MARKER.csv": played_csv(WORLD, "MARKER", WALKS)}, by="subject")
        bad = upload({"MARKER.csv": b"trial,goal,state\n1,MARKER,MARKER"})
        assert "MARKER" in post("data_groups", good) and "MARKER" in post("data_pooled", bad)
        assert "MARKER" in post("download", {"file": "paths", "format": "csv", "content": GAME})
        for name in ("data_preview", "data_pooled", "data_models"):
            assert '"updates"' in post(name, good)
        assert '"updates"' in post("your_fit", GAME)
        assert '"updates"' in post("your_geometry", {"betas": {"clock": 0.4217}})
        for name in ("your_fit", "your_geometry", "data_groups"):
            assert "MARKER" not in (reply := post(name, None, "another")) and '"error"' in reply
        monkeypatch.setattr(fits, "stated", lambda estimate: {}[estimate.label])
        assert "cogeo failed here" in post("data_groups", good)
        assert before and cached() == before, "not even the geometry at a person's β is kept"
    finally:
        shut_down()
    log = caplog.text + "".join(capfd.readouterr())
    assert "KeyError" in log and "MARKER" not in log and "0.4217" not in log
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert stored and b"MARKER" not in stored and b"0.4217" not in stored
