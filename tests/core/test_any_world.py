"""What is made from a solution, on worlds that are directed, weighted and stochastic."""

from itertools import pairwise, permutations, product

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import smacof

from cogeo_core import GridWorld, World, embed, geometry, infodesics, passage, presets
from cogeo_core.alternatives import find_alternatives
from cogeo_core.budget import beta_for
from cogeo_core.embedding import shepard, sweep
from cogeo_core.outcomes import can_be_reached
from cogeo_core.passage import exact_passage
from cogeo_core.pivots import pivots
from cogeo_core.routes import price_route, value_geodesics, waypoint_gaps
from cogeo_core.solver import solve, solve_all
from cogeo_core.switching import held_free_energy, solve_shared, switching_cost
from cogeo_core.tradeoff import trade_off
from cogeo_core.walks import sample_walks

INF = np.inf


def drawn(*moves):
    """A world from (state, action, cost, {successor: chance}); any other action is forbidden."""
    names = list(dict.fromkeys(name for state, _, _, ends in moves for name in (state, *ends)))
    count = 1 + max(action for _, action, _, _ in moves)
    chances, costs = np.zeros((len(names), count, len(names))), np.full((len(names), count), INF)
    chances[np.arange(len(names)), :, np.arange(len(names))] = 1
    for state, action, cost, ends in moves:
        here = names.index(state)
        costs[here, action], chances[here, action] = cost, [ends.get(name, 0) for name in names]
    return World.from_arrays(chances, costs, names=names)


def random_world(seed, size=9):
    random = np.random.default_rng(seed)
    successors = random.integers(size, size=(size, 3, 2))
    chance = np.where(random.random((size, 3)) < 0.5, 1, random.uniform(0.2, 0.8, (size, 3)))
    costs = np.where(random.random((size, 3)) < 0.25, INF, random.uniform(0.2, 3, (size, 3)))
    costs[0] = INF  # a dead end
    return World(successors, np.stack([chance, 1 - chance], axis=2), costs[:, :, None])


# A one-way ring, with a one-way exit to a second ring.
RINGS = drawn(
    ("a", 0, 1, {"b": 1}),
    ("b", 0, 2, {"c": 1}),
    ("c", 0, 4, {"a": 1}),
    ("c", 1, 1, {"x": 1}),
    ("x", 0, 3, {"y": 1}),
    ("y", 0, 5, {"x": 1}),
)
# From home: a ferry that sails half the time, a dear road, or a jump that risks a pit.
CROSSING = drawn(
    ("home", 0, 1, {"home": 0.5, "town": 0.5}),
    ("home", 1, 3, {"town": 1}),
    ("home", 2, 0.1, {"town": 0.9, "pit": 0.1}),
    ("town", 0, 7, {"home": 1}),
)
FORK = drawn(
    ("start", 0, 1, {"left": 0.25, "right": 0.75}),
    ("left", 0, 1, {"right": 1}),
    ("right", 0, 9, {"end": 0.5, "start": 0.5}),
)


def test_shortest_paths_by_hand():
    costs = geometry.distances(solve_all(RINGS, 1), "shortest_path")
    assert costs[[0, 2, 3]].tolist() == [[0, 1, 3, 4, 7], [4, 5, 0, 1, 4], [INF, INF, INF, 0, 3]]
    costs = geometry.distances(solve_all(CROSSING, 1), "shortest_path")
    # The pit is reached by jumping until it happens: c = 0.1 + 0.9 (7 + c).
    np.testing.assert_allclose(costs, [[0, 2, 64], [7, 0, 71], [INF, INF, 0]])


@pytest.mark.parametrize("seed", range(6))
def test_shortest_paths_are_those_of_the_best_deterministic_policy(seed):
    world = random_world(seed, size=5)
    moves = (world.chances[..., None] * (world.successors[..., None] == np.arange(5))).sum(axis=2)
    best = np.full((5, 5), INF)
    for goal, actions in product(range(5), product(range(3), repeat=5)):
        chain, costs = moves[range(5), actions], world.expected_costs[range(5), actions]
        chain[np.isinf(costs)], chain[goal], costs[goal] = np.eye(5)[np.isinf(costs)], 0, 0
        sure = np.linalg.matrix_power(chain, 2**20).sum(axis=1) < 1e-12
        found = np.linalg.solve(np.eye(sure.sum()) - chain[np.ix_(sure, sure)], costs[sure])
        best[sure, goal] = np.minimum(best[sure, goal], found)
    found = geometry.distances(solve_all(world, 1), "shortest_path")
    np.testing.assert_allclose(found, best, atol=1e-12)


def test_commute_time_is_the_resistance_distance_and_needs_a_sure_return():
    graph = nx.lollipop_graph(4, 3)
    space = solve_all(World.from_graph(graph, blocked="forbidden"), 1)
    resistance = [[nx.resistance_distance(graph, a, b) for a in graph] for b in graph]
    expected = 2 * graph.number_of_edges() * np.array(resistance)
    np.testing.assert_allclose(geometry.distances(space, "commute_time"), expected, atol=1e-9)
    times = geometry.distances(solve_all(RINGS, 1), "commute_time")
    assert times[3, 4] == pytest.approx(2) and np.isfinite(times).sum() == 5 + 2


def test_the_successor_distance_is_the_log_of_the_successor_representation():
    world, beta = presets.metro(), 0.3
    weights = np.zeros((world.size, world.size))
    shares = 2 ** (-beta * world.expected_costs) / len(world.actions)
    np.add.at(weights, (np.arange(world.size)[:, None], world.successors[..., 0]), shares)
    visits = np.linalg.inv(np.eye(world.size) - weights)
    found = geometry.distances(solve_all(world, beta, weighting="pooled"), "successor")
    np.testing.assert_allclose(found, -np.log2(visits / visits.diagonal()) / beta, atol=1e-9)


@pytest.mark.parametrize("distance", geometry.BASELINES)
def test_baselines_leave_walls_out(distance):
    space = solve_all(GridWorld(2, 4, walls=(1, 5), slip=0.1), 1)
    found = geometry.distances(space, distance)
    np.testing.assert_array_equal(np.isnan(found), np.isnan(space.free_energy))
    np.testing.assert_array_equal(np.isinf(found), np.isinf(space.free_energy))
    assert embed(space, distance=distance).pieces == 2


def test_geodesics_follow_costs_and_directions():
    world = drawn(
        ("a", 0, 0.1, {"b": 1}),
        ("b", 0, 0.2, {"c": 1}),
        ("a", 1, 0.3, {"c": 1}),  # as cheap, but for round-off
        ("a", 2, 5, {"b": 1}),
        ("c", 0, 9, {"a": 1}),
        ("c", 1, 1, {"d": 1}),
        ("d", 0, 1, {"a": 1}),
    )
    assert value_geodesics(world, "a", "c").tolist() == [0, 1, 2]
    assert value_geodesics(world, "c", "a").tolist() == [2, 3, 0]
    assert value_geodesics(RINGS, "x", "a").tolist() == []


def test_routes_go_by_name_and_one_way():
    space = solve_all(RINGS, 1)
    route = price_route(space, ["a", "c", "y"])
    assert route.states == (0, 2, 4) and route.legs[0].steps == pytest.approx(3)
    assert infodesics(space, "a", "y", epsilon=0)[0].gap < 0 and not infodesics(space, "y", "a")
    assert geometry.nearest_neighbours(space, "x")[0].tolist() == [4]
    with pytest.raises(ValueError, match="a is not from x"):
        switching_cost(space, ["c", "x", "a"])
    with pytest.raises(ValueError, match="at least two states"):
        price_route(space, "ab")


@pytest.mark.parametrize("seed", range(6))
def test_pivots_and_infodesics_equal_exhaustive_search(seed):
    space = solve_all(random_world(seed), 0.5)
    cost, found = space.free_energy, pivots(space, 0.1)
    triples = np.array([t for t in permutations(range(9), 3) if cost[t[0], t[2]] < INF])
    start, middle, goal = triples.T
    gaps = ((cost[start, middle] + cost[middle, goal]) / cost[start, goal] - 1).round(9)
    np.testing.assert_array_equal(found.counts, np.bincount(middle[gaps < 0.1], minlength=9))
    assert found.pairs == np.isfinite(cost).sum() - 9
    assert found.shortcuts == len({(s, g) for s, _, g in triples[gaps < 0]})
    for first, last in {(s, g) for s, _, g in triples.tolist()}:
        routes = infodesics(space, first, last, epsilon=0.1, max_states=3)
        expected = triples[(start == first) & (goal == last) & (gaps < 0.1)]
        assert sorted(route.states for route in routes) == list(map(tuple, expected.tolist()))


def test_the_best_waypoints_of_schapiros_graph_are_its_bottlenecks():
    world = presets.communities()
    graph = nx.Graph(world.graph)
    joining = [node for node in graph if nx.triangles(graph, node) == 3]
    space = solve_all(world, 1)
    gaps = np.array([waypoint_gaps(space, *ends) for ends in permutations(graph, 2)])
    least = np.nanmin(gaps, axis=1, keepdims=True)
    best = ((gaps < least + 1e-7) & (least < 0)).sum(axis=0)  # of the shortcuts, ties included
    assert len(joining) == 6 and set(best[joining]) == {21}
    assert set(np.delete(best, joining)) == {8}
    counts = pivots(space).counts
    assert np.flatnonzero(counts == counts.max()).tolist() == joining


@pytest.mark.parametrize("seed", range(3))
def test_switching_restores_the_triangle_inequality(seed):
    space = solve_all(random_world(seed), 0.5)
    cost, shared = space.free_energy, solve_shared(space).free_energy
    for waypoint, goal in permutations(range(9), 2):
        restored = held_free_energy(space, waypoint, goal) + cost[waypoint, goal]
        assert (cost[:, goal] <= restored * (1 + 1e-7)).all()
    assert (shared <= (shared[:, :, None] + shared).min(axis=1) * (1 + 1e-9)).all()


def test_passage_by_hand():
    # Each try takes 2.25 steps and half of them end. Left is missed with chance m = ¾ (½ + ½ m).
    direct = exact_passage(solve(FORK, "end", 1), "start")
    assert direct.length == pytest.approx(4.5)
    np.testing.assert_allclose(direct.visit_shares, [1, 0.4, 1, 1])
    # The same walks, in two legs of which the first ends at either side.
    legs = [solve(FORK, ["left", "right"], 1), solve(FORK, "end", 1)]
    split = exact_passage(legs, "start")
    assert split.leg_lengths == pytest.approx((1, 3.5))
    np.testing.assert_allclose(split.visit_shares, direct.visit_shares)


def test_only_a_goal_state_that_can_be_arrived_at_starts_the_next_leg():
    home = solve(RINGS, "a", 1)
    assert exact_passage([solve(RINGS, ["b", "y"], 1), home], "a").leg_lengths[0] == pytest.approx(
        1
    )
    with pytest.raises(ValueError, match="a is not from y"):
        sample_walks([solve(RINGS, ["b", "y"], 1), home], "x")


@pytest.mark.parametrize("seed", range(4))
def test_walks_are_legal_and_agree_with_the_absorbing_chain(seed):
    world, count = random_world(seed, size=14), 10_000
    reach = np.isfinite(solve_all(world, 1).free_energy)
    start, *others = max((np.flatnonzero(row) for row in reach & reach.T), key=len).tolist()
    legs = [solve(world, goal, 1) for goal in (others[:2], others[1:3], start)]
    walks, exact = (
        sample_walks(legs, start, count=count, max_steps=2000),
        exact_passage(legs, start),
    )
    assert not walks.cut_off.any()
    edges = world.graph.toarray() | np.eye(14, dtype=bool)
    assert all(edges[here, there].all() for here, there in pairwise(walks.states.T))
    assert walks.lengths.mean() == pytest.approx(
        exact.length, abs=0.04 * walks.lengths.std() + 1e-9
    )
    np.testing.assert_allclose(walks.visit_shares, exact.visit_shares, atol=0.02)


@pytest.mark.parametrize("world", [presets.hanoi(5), GridWorld(17, 13, wrap=True)])
@pytest.mark.parametrize("largest", [2048, 1])
def test_passage_in_several_blocks_equals_the_dense_inverse(world, largest, monkeypatch):
    monkeypatch.setattr(passage, "_LARGEST_BLOCK", largest)
    solution, chain = solve(world, 0, 0.2), np.zeros((world.size, world.size))
    np.add.at(chain, (np.arange(world.size)[:, None], world.successors[..., 0]), solution.policy)
    visits = np.linalg.inv(np.eye(world.size - 1) - chain[1:, 1:])
    shares = exact_passage(solution, 100).visit_shares
    np.testing.assert_allclose(shares[1:], visits[99] / visits.diagonal(), atol=1e-8)


def test_each_strongly_connected_component_is_embedded_alone():
    space = solve_all(RINGS, 1)
    shape, true = embed(space, 2), geometry.symmetrised(space)
    assert shape.pieces == 2 and shape.stress < 1e-3 and shepard(space, shape).total == 4
    np.testing.assert_allclose(pdist(shape.points[:3]), squareform(true[:3, :3]), rtol=1e-3)
    assert shape.points[:3, 0].max() < shape.points[3:, 0].min()
    assert sweep(RINGS, [1, 10]).frames.shape == (2, 5, 3)
    # Start and right are strongly connected, but right risks the end on its way back.
    assert embed(solve_all(FORK, 1)).pieces == 4


@pytest.mark.parametrize(
    "world", [presets.hanoi(), presets.heading(3, 3), presets.labyrinth(3), random_world(1, 30)]
)
def test_stress_is_within_2_percent_of_20_random_starts(world):
    space = solve_all(world, 1)
    true = geometry.symmetrised(space)
    states = np.isfinite(true[np.isfinite(true).sum(axis=1).argmax()])
    true = true[np.ix_(states, states)]
    _, best = smacof(true, n_components=3, n_init=20, normalized_stress=True, random_state=0)
    assert embed(space).stress < 1.02 * best


def test_a_default_policy_has_a_shape_and_pivots():
    world = GridWorld(3, 3, "manhattan")
    space = solve_all(world, 1, prior=np.random.default_rng(0).dirichlet(np.ones(4), 9))
    assert embed(space).pieces == 1 and pivots(space).shortcuts == 0
    assert switching_cost(space, [0, 4, 8]).cost == 0 and solve_shared(space) is space


def test_the_trade_off_counts_the_starts_that_are_sure_to_arrive():
    assert [can_be_reached(FORK, name) for name in FORK.names] == [False, False, True, True]
    assert not can_be_reached(drawn(("a", 0, 1, {"b": 1})), "a")
    left, either = trade_off(FORK, ["left", ["left", "right"]], [1, 10])
    assert left.goal == 1 and not len(left.betas)
    assert either.goals == (1, 2) and either.value == pytest.approx(-1)
    (curve,) = trade_off(CROSSING, "town", [100])
    assert curve.value == pytest.approx(-2) and curve.information == pytest.approx(0, abs=1e-6)
    with pytest.raises(ValueError, match="some other state can reach, not 'left'"):
        beta_for(FORK, "left", bits=1)


def test_budgets_and_alternatives_take_names_and_several_goal_states():
    world = presets.hanoi()
    goals = [world.names[0], world.names[-1]]
    budget = beta_for(world, goals, bits=2)
    assert budget.status == "met"
    assert solve(world, goals, budget.beta).information.sum() / 25 == pytest.approx(2, rel=1e-3)
    for each in find_alternatives(world, goals, 0.1, starts=6).solutions:
        again = solve(world, goals, 0.1, initial_prior=each.initial_prior)
        assert again.free_energy.sum() / 25 == pytest.approx(each.mean_free_energy)


def test_a_graph_in_place_of_a_world_is_told_how_to_become_one():
    graph = nx.path_graph(3)
    for call in (
        lambda: sweep(graph),
        lambda: trade_off(graph, 0),
        lambda: beta_for(graph, 0, bits=1),
        lambda: find_alternatives(graph, 0, 1),
        lambda: value_geodesics(graph, 0, 1),
    ):
        with pytest.raises(ValueError, match="from_graph"):
            call()
