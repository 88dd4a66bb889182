from itertools import combinations

import gymnasium
import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist

import cogeo_core as cg
from cogeo_core import presets
from cogeo_core.drawing import arrows, labels, mesh
from cogeo_core.drawing.diagram import diagram
from cogeo_core.drawing.edges import MAX_EDGES, NODE_RADIUS
from cogeo_core.drawing.positions import positions


def by_rank(graph):
    """A world whose nth action takes a node's nth edge."""
    graph = nx.DiGraph(graph)
    for node in graph:
        for rank, edge in enumerate(graph[node].values()):
            edge["rank"] = rank
    return cg.World.from_graph(graph, actions="rank")


@pytest.mark.parametrize("neighbourhood", ["manhattan", "hex", "moore"])
def test_an_arrow_points_at_the_cell_entered_however_actions_are_labelled(neighbourhood):
    world = cg.GridWorld(5, 5, neighbourhood).scrambled(1)
    drawn, inner = diagram(world), np.isin(np.arange(25), [6, 7, 12, 13, 18])
    for action, policy in enumerate(np.eye(len(world.actions))):
        found = arrows.fans(drawn, np.tile(policy, (25, 1)), inner, False, 5)
        steps = drawn.centres[world.successors[inner, action, 0]] - drawn.centres[inner]
        pointing = arrows.directions(world)[found.lengths.argmax(axis=1)]
        assert pointing == pytest.approx(steps / np.linalg.norm(steps, axis=1, keepdims=True))


def test_walls_doors_and_terrain_lie_where_they_act():
    barriers = [(0, 1), (1, 0), (1, 4), (3, 5)]
    costs = {0: 0.5, 1: 2, 2: 5, 3: 50}
    drawn = diagram(cg.GridWorld(3, 3, wrap=True, barriers=barriers, terrain=costs))
    assert sorted(drawn.thin_walls[0].tolist()) == [[1, 0], [1, 1]]
    sides, pointers = drawn.doors
    assert sides.mean(axis=1).tolist() == [[1.5, 1], [0, 1.5], [3, 1.5]]
    # 4 → 1 is open, upwards, and so is 5 → 3, round the torus to the right.
    assert np.sign(pointers[:, 0] - sides.mean(axis=1)).tolist() == [[0, -1], [1, 0], [1, 0]]
    assert drawn.terrain[:5].tolist() == [-1, 1, 2, 3, 0]


def test_arrows_on_edges_follow_the_chances_of_the_next_state():
    world = cg.World.from_gymnasium(gymnasium.make("FrozenLake-v1"))
    policy, edges = cg.solve(world, 15, beta=2).policy, diagram(world).edges
    moves = np.zeros((16, 16))
    flows = policy[..., None] * world.chances
    np.add.at(moves, (np.arange(16)[:, None, None], world.successors), flows)
    np.fill_diagonal(moves, 0)
    found = arrows.along_edges(edges, policy, world.free, 4)
    drawn = np.zeros((16, 16))
    drawn[edges.starts[found.edges], edges.ends[found.edges]] = found.shares
    shares = moves / moves.max(axis=1, keepdims=True)
    assert drawn == pytest.approx(shares * (shares >= arrows.UNLIKELY))
    assert edges.starts[edges.jumps].tolist() == [7, 11, 12, 15], "the returns from afar"


def test_parallel_edges_part_and_a_long_one_goes_round_the_node_between():
    lines = [(0, 1, {"line": "bus"}), (0, 1, {"line": "tram"}), (1, 2, {"line": "walk"})]
    graph, places = nx.MultiGraph([*lines, (0, 2, {"line": "fast"})]), {n: (n, 0) for n in range(3)}
    drawn = diagram(cg.World.from_graph(graph, "line", positions=places))
    middles = drawn.edges.at(0.5)[drawn.edges.distinct]
    assert len(middles) == 4 and not drawn.edges.one_way.any()
    assert pdist(middles).min() > 0.2
    assert np.linalg.norm(middles - drawn.centres[1], axis=1).min() > NODE_RADIUS


def test_a_tree_is_laid_out_without_crossings_and_the_same_each_time():
    world = by_rank(nx.balanced_tree(3, 3))
    points = diagram(world).centres @ [1, 1j]
    assert np.array_equal(positions(world), positions.__wrapped__(world))
    assert pdist(diagram(world).centres).min() > 2 * NODE_RADIUS

    def parts(a, b, c, d):
        return ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag < -1e-9

    for one, other in combinations(points[mesh.mesh_edges(world)], 2):
        assert not (parts(*one, *other) and parts(*other, *one))


@pytest.mark.parametrize(
    "graph",
    [
        nx.path_graph(2),
        nx.path_graph(40),
        nx.star_graph(30),
        nx.complete_graph(12),
        nx.disjoint_union(nx.cycle_graph(5), nx.empty_graph(3)),
        nx.gnm_random_graph(60, 120, seed=0),
        nx.random_regular_graph(3, 2000, seed=0),
    ],
    ids=str,
)
def test_any_graph_has_its_nodes_apart_and_in_the_picture(graph):
    drawn = diagram(by_rank(graph))
    assert (drawn.centres > 0).all() and (drawn.centres < [drawn.width, drawn.height]).all()
    assert (pdist(drawn.centres) < 2 * NODE_RADIUS).sum() <= len(graph) // 20


def test_a_dense_world_keeps_each_states_likeliest_edges():
    chances = np.random.default_rng(0).dirichlet(np.ones(200), (200, 1))
    edges = diagram(cg.World.from_arrays(chances)).edges
    assert len(edges.starts) == MAX_EDGES
    assert chances[0, 0, 1:].argmax() + 1 in edges.ends[edges.starts == 0]


def test_the_mesh_joins_neighbours_but_not_across_a_thin_wall_or_a_jump():
    world = cg.GridWorld(2, 3, barriers=[(0, 1), (1, 0)])
    assert mesh.mesh_lines(world).tolist() == [1, 2, -1, 3, 4, 5, -1, 0, 3, -1, 1, 4, -1, 2, 5]
    assert set(mesh.triangles(world).flat) == {1, 2, 4, 5}
    assert [34, 36] not in mesh.mesh_edges(presets.cliff()).tolist()
    assert len(mesh.mesh_edges(presets.hanoi(3))) == 39


def test_hexagons_have_a_triangle_between_each_three_that_touch():
    world = cg.GridWorld(4, 5, "hex", walls=[7])
    cliques = nx.enumerate_all_cliques(nx.Graph(world.graph))
    assert sorted(np.sort(mesh.triangles(world)).tolist()) == sorted(
        sorted(clique) for clique in cliques if len(clique) == 3
    )


def test_a_hanoi_state_is_described_by_its_pegs():
    assert labels.described(presets.hanoi(3), 1) == "32/1/_ (peg A: 3 2; B: 1; C: empty)"
    assert labels.described(presets.metro(), 0) == "Westgate"
