import pickle
from dataclasses import FrozenInstanceError

import gymnasium
import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from cogeo_core import GridWorld, World
from cogeo_core.world import check_world


def dense(world):
    transitions = np.zeros((world.size, len(world.actions), world.size))
    states, actions, _ = np.indices(world.successors.shape)
    np.add.at(transitions, (states, actions, world.successors), world.chances)
    return transitions


GRID = GridWorld(2, 3, "manhattan", slip=0.2)
TRANSITIONS = dense(GRID)


def test_dense_and_sparse_arrays_give_one_world():
    costs = np.arange(1, 25).reshape(6, 4)
    world = World.from_arrays(TRANSITIONS, costs)
    np.testing.assert_allclose(dense(world), TRANSITIONS)
    np.testing.assert_allclose(world.expected_costs, costs)
    for kind in (sparse.csr_array, sparse.csc_matrix, sparse.coo_array):
        same = World.from_arrays([kind(each) for each in TRANSITIONS.swapaxes(0, 1)], costs)
        assert same == world and hash(same) == hash(world)
    assert World.from_arrays(TRANSITIONS, costs + 1) != world
    assert pickle.loads(pickle.dumps(world)) == world


def test_a_world_is_immutable_and_does_not_share_its_inputs():
    successors = np.array([[[1]], [[0]]])
    world = World(successors, 1, 1)
    successors[0] = 0
    assert world.successors[0, 0, 0] == 1
    with pytest.raises(FrozenInstanceError):
        world.costs = 2
    with pytest.raises(ValueError, match="read-only"):
        world.costs[0] = 2


def test_a_forbidden_action_needs_no_chances():
    transitions, costs = TRANSITIONS.copy(), np.ones((6, 4))
    transitions[2, 1], costs[2, 1] = 0, np.inf
    assert np.argwhere(~World.from_arrays(transitions, costs).allowed).tolist() == [[2, 1]]


def changed(array, index, value):
    array = np.array(array, dtype=float)
    array[index] = value
    return array


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            {"transitions": changed(TRANSITIONS, (4, 2, 0), 0.5)},
            "sum to 1.*'2' in state 'e' has 1.5",
        ),
        ({"transitions": changed(TRANSITIONS, (4, 2, 0), np.nan)}, "'2' in state 'e' has nan"),
        ({"transitions": TRANSITIONS.swapaxes(0, 1)}, r"transpose\(1, 0, 2\)"),
        ({"transitions": TRANSITIONS.swapaxes(1, 2)}, r"transpose\(0, 2, 1\)"),
        ({"transitions": TRANSITIONS.swapaxes(0, 2)}, r"transpose\(2, 1, 0\)"),
        ({"transitions": TRANSITIONS[:, 0]}, "transitions must be an array"),
        ({"transitions": np.ones((1, 65, 1))}, "64 actions"),
        ({"transitions": [sparse.eye_array(10**6)]}, "65,536 states"),
        ({"costs": changed(np.ones((6, 4)), (1, 3), 0)}, "positive.*'3' in state 'b' has 0"),
        ({"costs": -1}, "a reward is minus a cost"),
        ({"costs": np.ones((4, 6))}, "another order"),
        ({"costs": np.ones(4)}, "costs must have the shape"),
        ({"names": "aabcde"}, "'a' is used 2 times"),
        ({"actions": "xy"}, "actions must have 4 entries"),
        ({"positions": changed(np.ones((6, 2)), 3, np.inf)}, "position of state d"),
    ],
)
def test_bad_arrays_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        World.from_arrays(**{"transitions": TRANSITIONS, "names": "abcdef", **arguments})


@pytest.mark.parametrize("blocked", ["bump", "forbidden"])
def test_a_lattice_named_by_direction_is_the_grid(blocked):
    graph = nx.grid_2d_graph(3, 4)
    positions = {(row, col): (col, -row) for row, col in graph}
    world = World.from_graph(graph, "direction", blocked=blocked, positions=positions)
    grid = GridWorld(3, 4, "manhattan", blocked=blocked)
    assert world.actions == grid.actions and world.check_state("goal", (1, 2)) == 6
    assert np.array_equal(world.successors, grid.successors)
    assert np.array_equal(world.costs, grid.costs)


def test_edges_give_their_names_and_costs():
    graph = nx.MultiDiGraph()
    graph.add_edge("home", "work", by="bus", minutes=9)
    graph.add_edge("home", "work", by="foot", minutes=30)
    graph.add_edge("work", "home", by="foot", minutes=25)
    world = World.from_graph(graph, "by", "minutes", bump_cost=2)
    assert world.actions == ("bus", "foot")
    assert world.expected_costs.tolist() == [[9, 30], [2, 25]]
    assert world.successors[:, :, 0].tolist() == [[1, 1], [1, 0]]
    with pytest.raises(ValueError, match=r"name \('home', 'work'\) or number.*not 'shop'"):
        world.check_state("goal", "shop")


def test_numbered_nodes_keep_their_numbers():
    world = World.from_graph(nx.Graph([(3, 1), (1, 2)]))
    assert world.states.tolist() == [1, 2, 3] and world.shortest_paths([3])[0, 2] == 2
    with pytest.raises(ValueError, match="no state 0"):
        world.check_state("goal", 0)
    assert World.from_graph(nx.Graph([(70_001, 70_002)])).check_state("goal", 70_002) == 1


def labelled(graph, **attributes):
    for name, value in attributes.items():
        nx.set_edge_attributes(graph, value, name)
    return graph


@pytest.mark.parametrize(
    ("graph", "options", "message"),
    [
        (labelled(nx.path_graph(3), line="red"), {"actions": "line"}, "two edges leave node 1 "),
        (nx.path_graph(3), {"actions": "line"}, "from 0 to 1 has no 'line'"),
        (nx.path_graph(3), {"actions": "direction"}, "need positions"),
        (nx.path_graph(3), {"positions": {0: (0, 0)}}, "node 1 has no position"),
        (nx.path_graph(3), {"cost": "weight"}, "from 0 to 1 has no 'weight'"),
        (labelled(nx.path_graph(3), w=0), {"cost": "w"}, "cost of the edge from 0 to 1"),
        (nx.path_graph(65), {}, "gives 65 actions"),
        (nx.empty_graph(3), {}, "at least one edge"),
        ({0: [1]}, {}, "a networkx graph"),
    ],
)
def test_bad_graphs_are_named(graph, options, message):
    with pytest.raises(ValueError, match=message):
        World.from_graph(graph, **options)


def test_what_is_not_a_world_is_told_its_builder():
    with pytest.raises(ValueError, match=r"not a Graph; build one with World\.from_graph"):
        check_world(nx.path_graph(3))
    with pytest.raises(ValueError, match=r"World\.from_gymnasium"):
        check_world(gymnasium.make("FrozenLake-v1"))
    with pytest.raises(ValueError, match="transition table"):
        World.from_gymnasium(gymnasium.make("CartPole-v1"))


def test_gymnasium_keeps_its_numbers_and_restarts_after_an_episode():
    cliff = World.from_gymnasium(gymnasium.make("CliffWalking-v1"))
    assert (cliff.successors[36, 1, 0], cliff.expected_costs[36, 1]) == (36, 100)
    assert (cliff.successors[47] == 36).all()
    lake = World.from_gymnasium(gymnasium.make("FrozenLake-v1"))
    assert (lake.successors[[5, 7, 11, 12, 15]] == 0).all()
    np.testing.assert_allclose(dense(lake)[0, 1, [0, 1, 4]], 1 / 3)
    np.testing.assert_allclose(lake.expected_costs, 1)


@pytest.mark.parametrize("nodes", [[1, 500, 2], [-1, 0, 1], ["hub", 2, 0], ["2", "3", "1"]])
def test_a_number_is_the_node_of_that_name_among_any_others(nodes):
    world = World.from_graph(nx.path_graph(nodes))
    for given in (nodes, [node if node == "hub" else int(node) for node in nodes]):
        states = [world.check_state("goal", node) for node in given]
        assert [world.name(state) for state in states] == list(map(str, nodes))
        assert world.shortest_paths(states[:1])[0, states].tolist() == [0, 1, 2]


def test_numpy_numbers_in_a_node_are_named_as_plain_ones():
    nodes = [tuple(cell) for cell in np.argwhere(np.ones((1, 2)))]
    world = World.from_graph(nx.path_graph(nodes))
    assert world.names == world.actions == ("(0, 0)", "(0, 1)")
    assert world.check_state("goal", (0, 1)) == world.check_state("goal", nodes[1]) == 1


def test_walls_may_be_cells():
    assert GridWorld(3, 3, walls=[(1, 1), (0, 1)]).walls == (1, 4)
    assert GridWorld(2, 2, walls=[(0, 0), (1, 0)]).walls == (2,)  # a mask


def test_actions_named_by_numbers_are_in_numerical_order():
    graph = nx.DiGraph((0, end, {"exit": end}) for end in range(12, 0, -1))
    assert World.from_graph(graph, "exit").actions == tuple(map(str, range(1, 13)))
