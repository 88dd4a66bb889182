"""Decision trees, the plane of their two temperatures, and Theorem 5."""

from __future__ import annotations

import math

import numpy as np
from dash import html
from dash.development.base_component import Component

from cogeo_core.thermodynamics import TreeSolution, change_temperature, first_moves, solve_tree

from ...figures.thermodynamics.parts import likeliest, signed
from ...figures.thermodynamics.trees import plane_figure, tree_figure, tree_size
from ...ui.cards import graph
from ...ui.controls import button, segments, slider
from ...ui.updates import Children, Plot, Prop, Updates
from ...view import View
from ...view.settings import number
from ...wording import amount, joined, percent
from .experiment import BETA_STOPS, Experiment, any_beta, beta_slider, result
from .outline import DEEPEST, SHEET, TREE, read_tree
from .sheet import NO_FAULT

AGENT = any_beta("tree_agent_beta", 1)
ENVIRONMENT = any_beta("tree_environment_beta", 0)
ONE = number("tree_one_beta", 2, 0.01, 100, label="β′")

PLANE_BETAS = BETA_STOPS[::2]
# The agent's β and the environment's.
REGIMES = {
    "KL control": (1, 1),
    "Bellman": (math.inf, 0),
    "Risk-sensitive": (math.inf, -0.6),
    "Minimax": (math.inf, -math.inf),
}


def controls() -> list[Component]:
    regimes = [
        button(name, sets={AGENT.key: agent, ENVIRONMENT.key: environment})
        for name, (agent, environment) in REGIMES.items()
    ]
    return [
        beta_slider(AGENT, "Agent’s β ■", "agent beta", ("Anti-rational", "Rational")),
        beta_slider(ENVIRONMENT, "Environment’s β ●", "environment beta", ("Hostile", "Helpful")),
        html.Div(regimes, className="regimes"),
        segments(TREE, "Start from"),
    ]


def _scrolling(name: str, description: str) -> Component:
    room = html.Div(graph(name, description), id=f"{name}-room")
    return html.Div(room, className="lab-scroll", tabIndex=0)


def cards() -> list[Component]:
    one = (0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10)
    return [
        result(
            "tree",
            "The decision",
            "The agent moves at squares and the environment at circles, and each shows its value "
            "V. A branch shows its chance and its reward R, and is thicker the more it is used.",
            "P(x) = Q(x) e^{β [R(x) + V(x) − V]}",
            _scrolling("tree", "The tree, with each branch’s chance and reward"),
            terms=("certainty-equivalent", "gibbs-distribution"),
        ),
        result(
            "tree-plane",
            "The likeliest first move",
            "Click anywhere to set both temperatures. KL control is the diagonal, where every node "
            "has the same β. Along the top edge the agent is rational, and the environment takes "
            "it from minimax, through risk-sensitive control, to Bellman’s equation at 0.",
            "V → min, mean, max as β → −∞, 0, +∞",
            terms=("kl-control", "bellman-optimality", "risk-sensitivity"),
        ),
        SHEET.card(
            "Edit the tree",
            "Priors are scaled to sum to 1 among siblings. A node with no β of its own follows its "
            f"mover’s slider; it may be inf. Up to {DEEPEST} moves deep.",
        ),
        result(
            "tree-rewritten",
            "One temperature, the same choices (Theorem 5)",
            "Every node of this tree has the same β′, and its rewards are rewritten to make up for "
            "that. It is then solved afresh. Behaviour alone cannot tell a low β from low stakes.",
            "R′ = R − (1/β − 1/β′) ln P ⁄ Q",
            slider(ONE, "β′ at every node", one, name="one temperature"),
            _scrolling("tree-rewritten", "The same tree, with rewritten rewards"),
            terms=("kl-control", "utility"),
        ),
    ]


def run(view: View) -> Updates:
    root, here = read_tree(view), (view[AGENT], view[ENVIRONMENT])
    tree = solve_tree(root, *here)
    rewritten = change_temperature(tree, view[ONE])
    chances = first_moves(root, PLANE_BETAS, PLANE_BETAS)
    labels, keys = [child.label for child in root.children], (AGENT.key, ENVIRONMENT.key)
    least = (f"calc({pixels}px * var(--type-scale, 1))" for pixels in tree_size(tree))
    room = dict(zip(("minWidth", "minHeight"), least, strict=True))
    own = any(row.cells["β"] for row in SHEET.rows(view))
    return [
        *NO_FAULT,
        Plot("tree", tree_figure(tree)),
        Prop("tree-room", "style", room),
        Children("tree-reading", _decision(tree)),
        Plot("tree-plane", plane_figure(chances, PLANE_BETAS, labels, here, REGIMES, keys)),
        Children(
            "tree-plane-reading", _regime(*here) + " Nodes with a β of their own keep it." * own
        ),
        Plot("tree-rewritten", tree_figure(rewritten)),
        Prop("tree-rewritten-room", "style", room),
        Children("tree-rewritten-reading", _comparison(tree, rewritten)),
    ]


def _decision(tree: TreeSolution) -> str:
    first = likeliest(np.where(tree.parents == 0, tree.probabilities, -1))
    names, share = joined([tree.labels[n] for n in first]), percent(tree.probabilities[first[0]])
    move = f"the likeliest move is {names} ({share})"
    if len(first) > 1:
        move = f"the likeliest moves tie: {names} ({share} each)"
    return f"From {tree.labels[0]}, {move}. The tree is worth {amount(tree.values[0])}."


def _regime(agent: float, environment: float) -> str:
    if agent == math.inf:
        return {
            0: "Bellman optimality: the best move, against the environment’s average.",
            -math.inf: "Minimax: the best move, against the worst that can happen.",
            math.inf: "Pure optimism: the best move, with the best of luck.",
        }.get(environment, f"Risk-sensitive control: rational, and {_attitude(environment)}.")
    if agent == environment and agent > 0:
        return f"KL control: every node is steered at the same price, β = {signed(agent)}."
    kind = "A bounded" if agent > 0 else "An anti-rational" if agent else "An unthinking"
    return f"{kind} agent, {_attitude(environment)}."


def _attitude(environment: float) -> str:
    return "risk-seeking" if environment > 0 else "risk-averse" if environment else "risk-neutral"


def _comparison(tree: TreeSolution, rewritten: TreeSolution) -> str:
    moved = np.abs(rewritten.rewards - tree.rewards).max()
    drift = np.abs(rewritten.probabilities - tree.probabilities).max()
    change = (
        "not at all"
        if drift == 0
        else f"by at most {drift:.0e}" + ", which is round-off" * bool(drift < 1e-12)
    )
    rewards = f"The rewards move by up to {amount(moved)}"
    if math.isinf(moved):
        rewards = "A branch that was ruled out now has a reward of −∞"
    return f"{rewards}. The probabilities move {change}."


EXPERIMENT = Experiment(
    "Decision trees",
    "Give every node of a tree its own β, and one rule covers both choosing and expecting. The "
    "agent’s β says how well it picks; the environment’s says whether it expects the best or the "
    "worst. Four classic kinds of control are special cases of these two numbers.",
    ["V = (1/β) ln Σ_{x} Q(x) e^{β [R(x) + V(x)]}"],
    controls,
    cards,
    run,
)
