"""Trees, against the textbook recursions that they should become in their limits."""

import math

import numpy as np
import pytest

import cogeo_core as cg
from cogeo_core.thermodynamics import Node, change_temperature, first_moves, solve_tree

pytestmark = pytest.mark.filterwarnings("error")
INF = math.inf


def random_tree(random, depth=4, betas=(None,), prior=1.0):
    count = random.integers(1, 4) if depth == 4 or (depth and random.random() < 0.85) else 0
    weights = [random.random() * (index != 1 or random.random() < 0.7) for index in range(count)]
    children = [random_tree(random, depth - 1, betas, weight) for weight in weights]
    mover = "agent" if random.random() < 0.5 else "environment"
    return Node("", children, 3 * random.normal(), prior, mover, betas[random.integers(len(betas))])


@pytest.fixture(params=range(12))
def random(request):
    return np.random.default_rng(request.param)


def search(node, environment):
    """The agent maximises, and `environment` combines values and weights."""
    children = [child for child in node.children if child.prior]
    values = [child.reward + search(child, environment) for child in children]
    if node.mover == "agent" or not values:
        return max(values, default=0)
    return environment(values, [child.prior for child in children])


def trajectories(node):
    """The prior and the whole reward of each, depth first."""
    if not node.children:
        yield 1, 0
    for child in node.children:
        for prior, reward in trajectories(child):
            yield prior * child.prior / sum(c.prior for c in node.children), reward + child.reward


@pytest.mark.parametrize(
    ("beta", "environment"),
    [
        (0, lambda values, weights: np.average(values, weights=weights)),
        (-INF, lambda values, _: min(values)),
        (-0.5, lambda v, weights: -2 * np.log(np.average(np.exp(-0.5 * np.array(v)), 0, weights))),
    ],
    ids=["expectimax", "minimax", "risk-sensitive"],
)
def test_a_rational_agent(random, beta, environment):
    root = random_tree(random)
    expected = search(root, environment)
    assert solve_tree(root, INF, beta).values[0] == pytest.approx(expected, abs=1e-12)
    near = solve_tree(root, 1e7, max(beta, -1e7) or 1e-14)
    assert near.values[0] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("beta", [-1.5, 0.7])
def test_one_temperature_is_a_lottery_over_trajectories(random, beta):
    root = random_tree(random)
    priors, rewards = np.array(list(trajectories(root))).T
    weights = priors * np.exp(beta * rewards)
    tree = solve_tree(root, beta, beta)
    assert tree.values[0] == pytest.approx(np.log(weights.sum()) / beta)
    assert tree.reach[np.isnan(tree.betas)] == pytest.approx(weights / weights.sum())


def test_an_unrolled_markov_chain_is_z_iteration(random):
    passive, rewards, beta = random.dirichlet(np.ones(3), 3), random.normal(size=3), 1.3

    def unroll(state, steps, prior=1.0):
        children = [unroll(s, steps - 1, passive[state, s]) for s in range(3) if steps]
        return Node(str(state), children, rewards[state], prior)

    z = np.ones(3)
    for _ in range(4):
        z = passive @ (np.exp(beta * rewards) * z)
    values = [solve_tree(unroll(state, 4), beta).values[0] for state in range(3)]
    assert np.exp(beta * np.array(values)) == pytest.approx(z)


@pytest.mark.parametrize("beta", [-2, 0.01, 5])
def test_theorem_5_keeps_the_distribution(random, beta):
    tree = solve_tree(random_tree(random, betas=(-INF, -1e7, -1, 0, 1e-14, 0.4, 3, 900, INF)))
    changed = change_temperature(tree, beta)
    assert set(changed.betas[~np.isnan(tree.betas)]) == {beta}
    assert changed.probabilities == pytest.approx(tree.probabilities, abs=1e-11)
    assert changed.values == pytest.approx(tree.values, abs=1e-10)


def test_theorem_5_has_the_papers_rewards(random):
    tree = solve_tree(random_tree(random), 0.5, -0.8)
    kept = np.flatnonzero(tree.priors)[1:]
    shift = 1 / tree.betas[tree.parents[kept]] - 1 / 2
    expected = tree.rewards[kept] - shift * np.log(tree.probabilities[kept] / tree.priors[kept])
    assert change_temperature(tree, 2).rewards[kept] == pytest.approx(expected)


def test_the_plane_is_one_tree_for_each_pair(random):
    root, down, across = random_tree(random, betas=(None, None, 2)), [-1, 0, INF], [-INF, 0, 1, 4]
    plane = first_moves(root, down, across)
    for row, column in np.ndindex(3, 4):
        tree = solve_tree(root, down[row], across[column])
        assert plane[row, column] == pytest.approx(tree.probabilities[tree.parents == 0])


@pytest.mark.parametrize("environment_beta", [0.5, 0, -0.2])
def test_the_grids_free_energy_is_a_tree_in_other_units(environment_beta):
    world = cg.GridWorld(2, 3, "manhattan", slip=0.1, bump_cost=3)
    found = cg.solve(world, 5, 2, environment_beta=environment_beta, prior=[1, 2, 3, 4])
    ahead = world.move_costs[0] + found.free_energy[world.move_successors[0]]
    actions = [
        Node(
            "", [Node("", (), -c, p) for c, p in zip(ahead, row, strict=True)], 0, q, "environment"
        )
        for q, row in enumerate(world.move_chances, 1)
    ]
    tree = solve_tree(Node("", actions), 2 * math.log(2), environment_beta * math.log(2))
    assert -tree.values[0] == pytest.approx(found.free_energy[0])
    assert tree.probabilities[tree.parents == 0] == pytest.approx(found.policy[0])


def test_a_deep_tree_is_solved_and_a_vast_one_refused():
    node = Node()
    for _ in range(3000):
        node = Node("", [node], reward=1)
    assert solve_tree(node).values[0] == 2999
    with pytest.raises(ValueError, match=r"number of nodes .* to 10,000, not 12005"):
        Node("", [node] * 4)


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("the prior of “A”", lambda: Node("A", prior=-1)),
        ("the reward of “A”", lambda: Node("A", reward="much")),
        ("the beta of “A”", lambda: Node("A", beta=math.nan)),
        ("the mover of “A”", lambda: Node("A", mover="fate")),
        ("the children of “A”", lambda: Node("A", [3])),
        ("the priors after “A”", lambda: Node("A", [Node(prior=0)])),
        ("root", lambda: solve_tree({})),
        ("environment_beta", lambda: solve_tree(Node(), 1, None)),
        ("beta", lambda: change_temperature(solve_tree(Node()), 0)),
    ],
)
def test_bad_input_is_named(words, call):
    with pytest.raises(ValueError, match=f"^{words} must be"):
        call()
