"""The panels of the Trade-off page, and those of Explore that follow the agent."""

import json

import numpy as np
import pytest
from plotly.graph_objects import Figure

import cogeo_core as cg
from cogeo_core.alternatives import find_alternatives
from cogeo_core.budget import beta_for
from cogeo_core.outcomes import outcome
from cogeo_core.pivots import pivots
from components.compute.jobs import inline
from components.view import View, cells
from components.wording import amount, short
from tests.components.panels import ask, cell_labels, shown, texts

SMALL = {"rows": 4, "cols": 4, "goal": 5, "start": 15}
AGENTS = [
    *({"measure": name} for name in ("decision", "inforl", "discounted", "mir", "to_go")),
    {"measure": "relevant"},
    {"weighting": "pooled"},
    {"slip": 0.1, "environment_beta": -0.1},
    {"slip": 0.1, "environment_beta": 2, "measure": "mir", "discount": 0.8},
    {"shared_prior": 1},
]


def heat(figure):
    return np.array(figure["data"][0]["z"], dtype=float).ravel()


@pytest.mark.parametrize("agent", AGENTS, ids=str)
def test_the_state_cards_sum_adds_up(agent):
    terms = shown("state", **SMALL, **agent).props["state", "numbers"]["terms"]
    cost, steps, bits, beta = (float(value) for _, value, _ in terms[:4])
    risk = sum(float(value) * (1 if sign == "+" else -1) for sign, value, _ in terms[4:])
    assert cost == pytest.approx(steps + bits / beta + risk, abs=0.15)
    assert np.sign(risk) == -np.sign(agent.get("environment_beta", 0))


@pytest.mark.parametrize("agent", AGENTS, ids=str)
def test_the_curves_and_their_marks_follow_the_agent(agent):
    query = SMALL | agent | {"goals": "5", "beta": 100}
    view = View(texts(query))
    figure = shown("curves", **query).layers["trade-off", "under"]
    Figure(figure)
    line = figure["data"][0]
    ring = shown("current_beta", **query).layers["trade-off", "over"]["data"][0]
    with inline():
        expected = outcome(view.solution)
    assert line["customdata"][-1] == 100
    for trace in (line, ring):
        assert (trace["x"][-1], trace["y"][-1]) == pytest.approx(
            (expected.information, expected.value), abs=1e-6
        )


def test_only_the_marks_read_beta():
    for name in ("curves", "prior_curve", "budget", "picker"):
        assert "beta" not in ask(name, **SMALL, shared_prior=1)["keys"]


def test_a_shared_prior_leaves_no_shortcut():
    query = {"rows": 7, "cols": 7, "beta": 0.01, "start": 0, "goal": 1}
    assert "cheaper" in json.dumps(shown("routes", **query).props["routes", "columns"])
    assert "cheaper" not in json.dumps(
        shown("routes", **query, shared_prior=1).props["routes", "columns"]
    )


def test_a_jump_is_not_joined():
    found = shown("prior_curve", rows=7, cols=7, goal=3, goals=3)
    figure = found.layers["prior-curve", "under"]
    Figure(figure)
    north, dots = figure["data"][:2]
    gap = north["x"].index(None)
    assert north["x"][gap - 1] == pytest.approx(north["x"][gap + 1], rel=2e-3)
    assert north["y"][gap - 1] - north["y"][gap + 1] > 0.4
    assert dots["y"][:2] == [north["y"][gap - 1], north["y"][gap + 1]]
    assert "It jumps at β = 0.1" in found.children["prior-curve-reading"]


def test_points_with_an_infinite_cost_are_counted():
    found = shown("curves", **SMALL, goals=0, slip=0.2, environment_beta=-0.5)
    assert "Left out" in found.children["trade-off-gaps"]


def test_a_budget_that_cannot_be_met_offers_no_beta():
    found = shown("budget", **SMALL, budget=1, budget_unit="steps")
    assert [part["props"]["children"] for part in found.children["budget-answer"]] == [
        "No β meets it"
    ]


@pytest.mark.parametrize(
    ("query", "bits"),
    [({"shared_prior": 1}, 2), ({"slip": 0.2, "environment_beta": -0.5}, 4.7)],
    ids=str,
)
def test_the_beta_that_is_offered_uses_the_budget(query, bits):
    query = {"rows": 7, "cols": 7} | query
    _, go = shown("budget", **query, budget=bits).children["budget-answer"]
    changes = json.loads(go["props"]["data-payload"])
    with inline():
        used = outcome(View(texts(query) | changes).solution).information
    assert 0.998 * bits < used <= bits


def test_the_ring_and_its_reading_follow_a_chosen_solution():
    query = {"rows": 7, "cols": 7, "goal": 24, "beta": 0.01}
    other = find_alternatives(cg.GridWorld(7, 7), 24, 0.01).solutions[1]
    query["initial_prior"] = ",".join(map(str, other.initial_prior))
    bits = outcome(View(texts(query)).solution).information
    assert bits != pytest.approx(outcome(cg.solve(cg.GridWorld(7, 7), 24, 0.01)).information, 0.01)
    found = shown("current_beta", **query)
    assert found.layers["trade-off", "over"]["data"][0]["x"][0] == pytest.approx(bits)
    assert "the solution chosen in Explore" in found.children["trade-off-reading"]


def test_a_difference_leaves_out_what_either_view_lacks():
    pinned = f"rows=4&cols=4&goal=5&measure=inforl&walls={cells.encode([2, 7])}"
    found = shown("compare", **SMALL, pinned=pinned)
    before = cg.solve(cg.GridWorld(4, 4, walls=[2, 7]), 5, 0.3, measure="inforl").free_energy
    now = cg.solve(cg.GridWorld(4, 4), 5, 0.3).free_energy
    assert heat(found.figures["difference-map"]) == pytest.approx(
        now - before, abs=1e-5, nan_ok=True
    )
    assert found.children["pinned-map-title"] == "Free energy, pinned (2 walls, measure: InfoRL)"
    assert "Free energy, current minus pinned" in str(found.children["comparison"])
    assert found.figures["difference-map"]["data"][0]["name"] == "Free energy difference"
    bits = shown("compare", **SMALL, pinned=pinned, compared="information")
    assert bits.figures["difference-map"]["data"][0]["name"] == "Information difference"
    assert "Left blank: 2 cells" in found.children["comparison-reading"]


@pytest.mark.parametrize(
    ("panel", "key", "value", "cause"),
    [
        ("compare", "pinned", "rows=99999", "In the pinned view: rows must be"),
        ("compare", "pinned", "goal=500", "In the pinned view: goal must be"),
        ("curves", "goals", "3,99", "(goals) must be states from 0 to 15, not 99"),
        ("curves", "goals", "1,2,3,4,5,6,7", "up to 6"),
        ("maps", "initial_prior", "1,0,0,0", "8 weights"),
        ("maps", "initial_prior", "0,0,0,0,0,0,0,0", "not all 0"),
    ],
)
def test_a_bad_key_is_named_and_the_panel_still_answers(panel, key, value, cause):
    reply = ask(panel, **SMALL, **{key: value})
    assert cause in reply["problems"][key] and reply["updates"]


def test_the_hosts_limit_holds(monkeypatch):
    monkeypatch.setenv("COGEO_MAX_GEOMETRY_STATES", "10")
    for name in ("curves", "prior_curve", "budget", "closer"):
        assert "up to 10 free cells" in ask(name, **SMALL, closer="solutions")["error"]


def test_a_starting_prior_that_leads_to_the_default_is_not_called_another_solution():
    found = shown("state", **SMALL, neighbourhood="manhattan", initial_prior="0.7,0.1,0.1,0.1")
    assert found.props["state", "numbers"]["standing"] == {
        "text": "Stable: small changes to the habit die away."
    }


def test_a_goal_that_no_state_can_reach_is_named_and_left_out():
    query = {"rows": 7, "cols": 7, "goal": 24, "walls": "AgDhQ4A", "goals": "24,0"}
    words = "No state can reach goal 24"
    found = shown("curves", **query)
    walled, _, corner, _ = found.layers["trade-off", "under"]["data"]
    assert words in found.children["trade-off-gaps"] and not walled["x"] and corner["x"]
    marked = shown("current_beta", **query)
    assert len(marked.layers["trade-off", "over"]["data"][0]["x"]) == 1
    assert "24:" not in marked.children["trade-off-reading"]
    assert words in shown("prior_curve", **query).children["prior-curve-reading"]
    budget = shown("budget", **query)
    assert words in budget.children["budget-reading"] and not budget.children["budget-answer"]
    assert words in str(shown("closer", **query, closer="solutions"))
    assert shown("routes", **query, start=0, via=1).marks["route"] == []
    assert shown("state", **query).props["state", "numbers"]["standing"] == {}
    with pytest.raises(ValueError, match="goal must be a state that some other state can reach"):
        beta_for(View(texts(query)).world, 24, bits=2)


def test_the_mean_change_leaves_out_the_goal():
    found = shown("compare", rows=7, cols=7, goal=12, beta=5, pinned="rows=7&cols=7&goal=12")
    assert "the mean change is −7.13 steps" in found.children["comparison-reading"]


def test_a_budget_with_room_to_spare_is_no_failure():
    text = shown("budget", **SMALL, budget=50).children["budget-reading"]
    assert text.startswith("Any β fits: even β = 1000")


def test_the_cost_of_dear_bumps_is_not_called_steps():
    query = SMALL | {"bump_cost": 3}
    assert shown("state", **query).props["state", "numbers"]["terms"][1][2] == "move cost"
    assert "Move cost" in str(shown("closer", **query, closer="legs", via=0).children["legs-table"])
    bar = shown("maps", **query, left="steps").figures["information-map"]["data"][0]["colorbar"]
    assert "a bump counting as 3" in bar["title"]["text"]
    assert "a bump counts as 3" in shown("current_beta", **query).children["trade-off-reading"]


def test_detours_are_called_cheaper_only_if_some_are():
    query = {"rows": 7, "cols": 7, "goal": 12, "start": 0, "closer": "switching"}
    assert (
        "No detour" in shown("closer", **query, measure="discounted").children["own-shape-reading"]
    )
    found, counts = shown("closer", **query), pivots(cg.solve_all(cg.GridWorld(7, 7), 0.3))
    assert f"cheaper on {counts.shortcuts:,} of 2,352 trips" in found.children["own-shape-reading"]
    assert "No detour" in found.children["shared-shape-reading"]


def test_walkers_are_drawn_with_the_route_only_if_they_take_it():
    query = {"rows": 7, "cols": 7, "beta": 0.01, "start": 0, "goal": 1, "closer": "walkers"}
    for follow, marked in (("direct", False), ("subgoals", True)):
        layout = shown("closer", **query, follow=follow).figures["walk-map"]["layout"]
        assert (layout["meta"]["marks"], layout["meta"]["click"]) == (marked, None)


@pytest.mark.parametrize(("goal", "beta"), [(12, 0.01), (8, 0.01), (8, 0.002)])
def test_small_values_can_be_told_apart_in_their_cells(goal, beta):
    figure = shown("maps", rows=5, cols=5, goal=goal, beta=beta).figures["information-map"]
    labels = [float(label.replace("−", "-")) for label in cell_labels(figure)]
    assert len(set(labels)) > 3
    assert sorted(labels) == pytest.approx(sorted(heat(figure)), rel=0.05)


def test_the_solvers_errors_use_the_screens_words():
    error = ask("maps", **SMALL, slip=0.2, environment_beta=-0.5)["error"]
    assert error.startswith("The environment’s β of -0.5 makes") and "beta" not in error


def test_the_goal_as_the_only_waypoint_draws_no_route():
    query = {"rows": 7, "cols": 7, "beta": 0.01, "start": 0, "goal": 1}
    assert shown("routes", **query).marks["route"]
    assert shown("routes", **query, via=1).marks["route"] == []
    assert (
        "next to the goal"
        in shown("closer", **query, closer="waypoints").children["geodesic-map-reading"]
    )


@pytest.mark.parametrize(
    ("value", "written", "in_a_cell"),
    [
        (0.0996, "0.10", "0.10"),
        (0.03, "0.030", "0.03"),
        (-0.00314, "−0.0031", "0.00"),
        (1.23e-5, "1.2 × 10⁻⁵", "0.00"),
        (-1e-12, "0.00", "0.00"),
    ],
)
def test_a_small_amount_keeps_two_figures_unless_it_is_round_off(value, written, in_a_cell):
    assert (amount(value), short(value)) == (written, in_a_cell)
