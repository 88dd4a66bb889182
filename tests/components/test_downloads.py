import csv
import io
import json

import numpy as np
import plotly.graph_objects as go
import pytest

import cogeo_core as cg
from cogeo_core.switching import solve_shared
from components.compute import tradeoff
from components.compute.jobs import inline
from components.figures.maps import policy_map
from components.figures.shapes import shape_figure
from components.pages.export.downloads import DOWNLOADS
from components.pages.tradeoff.curves import chosen_goals, chosen_worlds
from components.server.application import create_app
from components.view import View

NASTY = "<b>=1+1"
QUERY = {"rows": "4", "cols": "5", "walls": "Ag", "start": "0", "goal": "8", "epsilon": "0.5"}
WORLD = cg.GridWorld(4, 5, walls=(6,))


@pytest.fixture(scope="module")
def client():
    return create_app().server.test_client()


@pytest.fixture
def fetch(client):
    def fetch(file, format, page="", content=None, **query):
        payload = {"file": file, "format": format, "page": page, "content": content}
        with inline():
            ask = {"name": "download", "query": QUERY | query, "payload": payload}
            response = client.post("/panel", json=ask)
        return response.json if response.is_json else response.data

    return fetch


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def numbers(data, *names):
    return np.array([[float(row[name] or "nan") for name in names] for row in rows(data)])


def same(found, expected):
    np.testing.assert_allclose(np.array(found, dtype=float), expected, atol=1e-9)


def test_the_tables_hold_the_cores_numbers(fetch):
    one, space = cg.solve(WORLD, 8, 0.3), cg.solve_all(WORLD, 0.3)
    same(numbers(fetch("states", "csv"), "free_energy")[:, 0], one.free_energy)
    same(np.load(io.BytesIO(fetch("states", "npz")))["policy"], one.policy)
    same(numbers(fetch("distances", "csv"), *(f"to_{g}" for g in range(20))), space.free_energy)
    same(numbers(fetch("embedding", "csv"), *"xyz"), cg.embed(space).points)
    routes = json.loads(fetch("infodesics", "json"))["routes"]
    expected = cg.infodesics(space, 0, 8, epsilon=0.5, limit=10)
    same([route["gap"] for route in routes[:10]], [route.gap for route in expected])
    assert len(expected) == 10


def test_the_routes_file_has_the_near_misses_and_the_readers_own_route(fetch):
    space, via = cg.solve_all(WORLD, 0.3), "19,15,4,16"
    best = cg.infodesics(space, 0, 8, epsilon=10, max_states=3)
    epsilon = (best[0].gap + best[1].gap) / 2
    query = {"epsilon": str(epsilon), "max_states": "3", "via": via}
    routes = json.loads(fetch("infodesics", "json", **query))["routes"]
    expected = [*(list(route.states) for route in best[:5]), [0, 19, 15, 4, 16, 8]]
    assert [route["states"] for route in routes] == expected
    assert [route["within_epsilon"] for route in routes] == [True, *[False] * 5]
    assert "within_epsilon" in rows(fetch("infodesics", "csv", **query))[0]


def test_only_the_geometry_page_follows_the_distance_key(fetch):
    space = cg.solve_all(WORLD, 0.3)
    for page, distance in (("", "free_energy"), ("geometry", "steps")):
        saved = json.loads(fetch("embedding", "json", page, distance="steps", dimensions="2"))
        same(saved["points"], cg.embed(space, 2, distance=distance).points)


@pytest.mark.parametrize("file", ["states", "infodesics", "distances", "embedding"])
def test_every_format_records_the_settings_and_a_name_stays_text(fetch, file):
    assert DOWNLOADS[file].formats == ("csv", "npz", "json")
    for name, written in ((NASTY, NASTY), ("=1+1", "'=1+1")):
        first = rows(fetch(file, "csv", world_name=name))[0]
        assert (first["name"], first["beta"]) == (written, "0.3")
        assert first["cogeo_version"] == cg.__version__
    saved = json.loads(fetch(file, "json"))
    packed = np.load(io.BytesIO(fetch(file, "npz")))
    assert saved["settings"] == json.loads(str(packed["settings"]))
    assert saved["settings"]["walls"] == [6] and saved["cogeo_version"] == cg.__version__


def test_a_charts_labels_stay_text(fetch):
    chart = {"title": "+t", "link": "http://localhost/", "columns": {"=x": ["@a"], "y": [-1.5]}}
    (row,) = rows(fetch("chart", "csv", content=chart))
    assert (row["'=x"], row["y"], row["title"]) == ("'@a", "-1.5", "'+t")


@pytest.mark.parametrize(
    "query",
    [
        {"initial_prior": "1,0,0,0", "neighbourhood": "manhattan"},
        {"measure": "discounted", "slip": "0.1", "environment_beta": "-0.1", "via": "4"},
        {"shared_prior": "1"},
    ],
)
def test_the_script_reproduces_the_solution_on_show(fetch, query):
    script = fetch("script", "py", **query).decode()
    exec(script, names := {})
    with inline():
        shown = View(QUERY | query).solution
    same(names["one"].free_energy, shown.free_energy)
    same(names["one"].policy, shown.policy)
    assert ("initial_prior=(1.0, 0.0, 0.0, 0.0)" in script) == ("initial_prior" in query)


@pytest.mark.parametrize(
    "query", [{}, {"both_neighbourhoods": "1", "goals": "0,8", "measure": "discounted"}]
)
def test_the_trade_off_script_reproduces_the_curves_on_show(fetch, query):
    exec(fetch("script", "py", page="trade-off", **query).decode(), names := {})
    view = View(QUERY | query)
    assert list(names["curves"]) == (["manhattan", "moore"] if query else ["moore"])
    for world in chosen_worlds(view):
        with inline():
            shown = tradeoff.curves(world, view.any_agent, chosen_goals(view))
        for ours, theirs in zip(names["curves"][world.neighbourhood], shown, strict=True):
            same(ours.information, theirs.information)
            same(ours.value, theirs.value)


def test_the_standalone_page_opens_on_the_chosen_solution(fetch):
    query = {"rows": "5", "cols": "5", "walls": "", "goal": "12", "beta": "0.01"}
    chosen = query | {"initial_prior": "0.5,0.1,0.1,0.1,0.1,0.1,0.1,0.2"}
    with inline():
        shown, usual = (View(each).solution.free_energy for each in (chosen, query))
    assert np.abs(shown - usual).max() > 1
    page = fetch("page", "html", **chosen)
    data = frames_of(page)
    assert np.ravel(data["maps"][data["opening"]][1]["data"][0]["z"]) == pytest.approx(shown)
    assert b"another solution" in page and b"initial_prior" in page


def frames_of(page):
    return json.loads(page.decode().split('type="application/json">')[1].split("</script>")[0])


def test_a_standalone_page_finds_the_shared_habit_at_each_beta(fetch):
    data = frames_of(fetch("page", "html", shared_prior="1"))
    for frame in (0, data["opening"], -1):
        space = solve_shared(cg.solve_all(WORLD, data["sweep"]["betas"][frame]))
        shown = np.array(data["maps"][frame][1]["data"][0]["z"], dtype=float).ravel()
        assert shown == pytest.approx(space.free_energy[:, 8], rel=1e-5, nan_ok=True)
        assert data["sweep"]["stresses"][frame] == pytest.approx(cg.embed(space).stress, abs=1e-4)


def test_a_long_name_is_saved_whole(fetch):
    name = "A long name, " * 20 + "to its end"
    assert name.encode() in fetch("states", "csv", world_name=name)
    assert json.loads(fetch("world", "json", world_name=name))["name"] == name


def test_refusals_say_why(fetch, client, monkeypatch):
    assert "format must be" in fetch("states", "xlsx")["error"]
    assert "no distance" in fetch("distances", "csv", measure="relevant")["note"]
    monkeypatch.setenv("COGEO_MAX_GEOMETRY_STATES", "10")
    assert "up to 10 free cells" in fetch("distances", "npz")["error"]
    for request in ([], {"name": "nothing"}, {"name": "download", "query": 1}):
        assert client.post("/panel", json=request).status_code == 400


@pytest.mark.parametrize(
    ("picture", "graph", "maps"), [("atlas", "goal-atlas", 19), ("matrix", "distance-matrix", 0)]
)
def test_atlases_and_matrices_are_drawn_for_print(fetch, picture, graph, maps):
    content = {"panel": "study", "graph": graph, "title": "All pairs", "link": ""}
    drawing = fetch("figure", "svg", content=content, picture=picture).decode()
    assert drawing.count('id="goal"') == maps and ">Free energy (steps)<" in drawing
    assert (">Start<" in drawing) == (not maps)


def test_the_figure_functions_work_outside_the_dashboard():
    one, space = cg.solve(WORLD, 8, 0.3), cg.solve_all(WORLD, 0.3)
    heatmap = go.Figure(policy_map(one)).data[0]
    assert np.array(heatmap.z, dtype=float).ravel() == pytest.approx(
        one.free_energy, abs=1e-6, nan_ok=True
    )
    for dimensions, kind in ((2, "scatter"), (3, "scatter3d")):
        figure = go.Figure(shape_figure(WORLD, cg.embed(space, dimensions)))
        (dots,) = figure.select_traces({"name": "states"})
        assert (dots.type, len(dots.x)) == (kind, 19)
