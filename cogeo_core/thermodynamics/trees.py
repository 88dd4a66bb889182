"""Decision trees with a temperature at every node (Theorems 5 to 7, equation 14).

    V(node) = (1/β) ln Σ Q(child) exp(β [R(child) + V(child)])          V(leaf) = 0

Results list the nodes depth first, from the root.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..softmax import soft_maximum
from ..world import Floats, Integers
from . import inputs

MOVERS = ("agent", "environment")


@dataclass(frozen=True, eq=False)
class Node:
    """A node of a decision tree, with the branch that leads into it.

    Parameters
    ----------
    label : str
    children : sequence of Node
        A tree has at most 10,000 nodes.
    reward, prior : float
        The reward and prior weight of the branch into this node. A root's are unused.
    mover : {"agent", "environment"}
        Who chooses among the children.
    beta : float, optional
        The inverse temperature of that choice; by default the mover's.

    Examples
    --------
    >>> Node("Home", [Node("Walk", reward=0), Node("Train", reward=1)]).size
    3
    """

    label: str = ""
    children: Sequence[Node] = field(default=(), repr=False)
    reward: float = 0.0
    prior: float = 1.0
    mover: str = "agent"
    beta: float | None = None
    size: int = field(init=False)

    def __post_init__(self) -> None:
        if not isinstance(self.label, str):
            raise checks.refuse("label", self.label, "text")
        children, of, most = self.children, f"of “{self.label}”", inputs.MAX_UTILITY
        if not isinstance(children, Sequence) or not all(isinstance(c, Node) for c in children):
            raise checks.refuse(f"the children {of}", children, "a list of nodes")
        size = 1 + sum(child.size for child in children)
        checks.whole_number("the number of nodes in a tree", size, 1, inputs.MAX_TREE_NODES)
        checks.number(f"the reward {of}", self.reward, -most, most)
        checks.number(f"the prior {of}", self.prior, 0, most)
        checks.one_of(f"the mover {of}", self.mover, MOVERS)
        if self.beta is not None:
            inputs.temperature(f"the beta {of}", self.beta)
        if children:
            inputs.chances(f"the priors after “{self.label}”", [child.prior for child in children])
        object.__setattr__(self, "children", tuple(children))
        object.__setattr__(self, "size", size)


@dataclass(frozen=True, eq=False)
class TreeSolution:
    """A solved tree. Each field lists the nodes depth first, from the root.

    Attributes
    ----------
    labels, movers : tuple of str
    parents : array of int
        −1 at the root.
    rewards, priors : array
        R on the branch into each node, and Q given its parent.
    betas : array
        NaN at a leaf.
    values : array
        V, of what comes after each node.
    probabilities : array
        P, given the parent. `reach` is their product from the root.
    """

    labels: tuple[str, ...]
    movers: tuple[str, ...]
    parents: Integers
    rewards: Floats
    priors: Floats
    betas: Floats
    values: Floats
    probabilities: Floats

    @property
    def reach(self) -> Floats:
        """[node]: the chance of passing through it."""
        reach = self.probabilities.copy()
        for node, parent in enumerate(self.parents[1:], 1):
            reach[node] *= reach[parent]
        return reach


def solve_tree(root: Node, agent_beta: float = 1.0, environment_beta: float = 0.0) -> TreeSolution:
    """Solve a decision tree by backward induction (equation 14).

    Parameters
    ----------
    root : Node
    agent_beta, environment_beta : float
        The inverse temperature of each mover: any number, 0 and ±∞ included.

    Returns
    -------
    TreeSolution

    Examples
    --------
    >>> root = Node("Home", [Node("Walk", reward=0), Node("Train", reward=1)])
    >>> solve_tree(root, agent_beta=2).probabilities.round(3)
    array([1.   , 0.119, 0.881])
    """
    shared = {
        "agent": inputs.temperature("agent_beta", agent_beta),
        "environment": inputs.temperature("environment_beta", environment_beta),
    }
    nodes, parents, rewards, priors = _flatten(root)
    betas = np.array(_temperatures(nodes, shared), dtype=float)
    labels, movers = zip(*((node.label, node.mover) for node in nodes), strict=True)
    solved = _backwards(parents, rewards, priors, list(betas))
    return TreeSolution(labels, movers, parents, rewards, priors, betas, *solved)


def first_moves(root: Node, agent_betas: ArrayLike, environment_betas: ArrayLike) -> Floats:
    """The probabilities of the root's branches, for every pair of β (Figure 5).

    Parameters
    ----------
    root : Node
    agent_betas, environment_betas : array_like

    Returns
    -------
    array, shape (agent β, environment β, branch)

    Examples
    --------
    >>> root = Node("Home", [Node("Walk", reward=0), Node("Train", reward=1)])
    >>> first_moves(root, [0, np.inf], [0])[:, 0]
    array([[0.5, 0.5],
           [0. , 1. ]])
    """
    down = inputs.temperatures("agent_betas", agent_betas)
    across = inputs.temperatures("environment_betas", environment_betas)
    nodes, parents, rewards, priors = _flatten(root)
    inputs.check_table("temperatures × nodes", len(down) * len(across) * len(nodes))
    shared = {"agent": down[:, None, None], "environment": across[None, :, None]}
    betas = _temperatures(nodes, shared)
    chances = _backwards(parents, rewards, priors, betas, (len(down), len(across)))[1]
    return chances[..., parents == 0]


def change_temperature(tree: TreeSolution, beta: float) -> TreeSolution:
    """The equivalent tree with one β at every node, and rewards changed to suit (Theorem 5).

    Parameters
    ----------
    tree : TreeSolution
    beta : float
        Finite, and not 0.

    Returns
    -------
    TreeSolution
        Solved afresh, with the probabilities and values of `tree`. The reward is infinite on a
        branch that an infinite β had ruled out.

    Examples
    --------
    >>> root = Node("Home", [Node("Walk", reward=0), Node("Train", reward=1)])
    >>> change_temperature(solve_tree(root, agent_beta=2), beta=1).rewards.round(3)
    array([ 0.   , -0.717,  1.283])
    """
    if not 1e-100 <= abs(beta := inputs.temperature("beta", beta)) <= 1e100:
        raise checks.refuse("beta", beta, "of either sign, and from 1e-100 to 1e+100 in size")
    above = tree.parents.clip(min=0)
    old, drop = tree.betas[above], tree.values[above] - tree.values
    with np.errstate(all="ignore"):
        # ln P/Q, from the values where it can be, since P itself may have underflowed.
        log_ratio = np.log(tree.probabilities) - np.log(tree.priors)
        shortfall = tree.rewards + tree.values - tree.values[above]
        log_ratio = np.where(np.isinf(log_ratio), old * shortfall, log_ratio)
        rewards = np.where(tree.priors > 0, drop + log_ratio / beta, tree.rewards)
    rewards[0] = tree.rewards[0]
    betas = np.where(np.isnan(tree.betas), np.nan, beta)
    values, chances = _backwards(tree.parents, rewards, tree.priors, list(betas))
    return replace(tree, rewards=rewards, betas=betas, values=values, probabilities=chances)


def _flatten(root: Node) -> tuple[list[Node], Integers, Floats, Floats]:
    """The nodes, with their parents, rewards and priors."""
    if not isinstance(root, Node):
        raise checks.refuse("root", root, "a Node")
    nodes: list[Node] = []
    above, waiting = [], [(root, -1)]
    while waiting:
        node, parent = waiting.pop()
        waiting += [(child, len(nodes)) for child in reversed(node.children)]
        nodes.append(node)
        above.append(parent)
    parents = np.array(above, dtype=np.intp)
    rewards, weights = np.array([(0, 1), *((n.reward, n.prior) for n in nodes[1:])], float).T
    return nodes, parents, rewards, weights / np.bincount(parents + 1, weights)[parents + 1]


def _temperatures(nodes: list[Node], shared: Mapping[str, ArrayLike]) -> list[ArrayLike]:
    return [
        (shared[node.mover] if node.beta is None else node.beta) if node.children else np.nan
        for node in nodes
    ]


def _backwards(
    parents: Integers,
    rewards: Floats,
    priors: Floats,
    betas: Sequence[ArrayLike],
    shape: tuple[int, ...] = (),
) -> tuple[Floats, Floats]:
    """[*shape, node]: the values and probabilities."""
    families: dict[int, list[int]] = {}
    for node, parent in enumerate(parents[1:].tolist(), 1):
        families.setdefault(parent, []).append(node)
    values, chances = np.zeros((*shape, len(parents))), np.ones((*shape, len(parents)))
    for node, children in reversed(families.items()):
        ahead = rewards[children] + values[..., children]
        values[..., node], ratios = soft_maximum(ahead, priors[children], betas[node])
        chances[..., children] = priors[children] * ratios
    return values, chances
