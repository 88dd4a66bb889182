"""A world from a networkx graph. The graph is only read, so networkx is not imported."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Hashable, Mapping
from numbers import Integral
from typing import Any

import numpy as np

from .. import checks, limits
from .base import Floats, World
from .grid import COMPASS
from .validation import BLOCKED, check_size, plain_name

Edge = tuple[Hashable, Hashable, Mapping[str, Any]]

RULES = ("destination", "direction")


def from_graph(
    graph: Any,
    actions: str,
    cost: str | None,
    blocked: str,
    bump_cost: float,
    positions: Mapping[Any, Any] | None,
) -> World:
    """See `World.from_graph`."""
    if not hasattr(graph, "is_directed"):
        raise checks.refuse("graph", graph, "a networkx graph")
    checks.one_of("blocked", blocked, BLOCKED)
    bump_cost = checks.number("bump_cost", bump_cost, limits.MIN_COST, limits.MAX_COST)
    check_size(len(graph), 1)
    if not graph.number_of_edges():
        raise ValueError("graph must have at least one edge")
    number, names = _numbering(list(graph))
    size = max(number.values()) + 1
    places = _positions(graph, positions, number, size)
    edges: list[Edge] = list(graph.edges(data=True))
    if not graph.is_directed():
        edges += [(end, start, data) for start, end, data in edges if start != end]
    labels, order = _labels(edges, actions, number, places)
    column = {label: index for index, label in enumerate(order)}
    check_size(size, len(order))

    successors = np.repeat(np.arange(size)[:, None], len(order), axis=1)
    costs = np.full(successors.shape, bump_cost if blocked == "bump" else np.inf)
    taken: dict[tuple[Hashable, str], Hashable] = {}
    for (start, end, data), label in zip(edges, labels, strict=True):
        if (start, label) in taken:
            raise ValueError(
                f"two edges leave node {_quoted(start)} under the name {_quoted(label)}: to "
                f"{_quoted(taken[start, label])} and to {_quoted(end)}. Each edge from a node "
                "needs its own action, so name the actions by another rule"
                + (", or use a directed graph" * (actions not in RULES and not graph.is_directed()))
            )
        taken[start, label] = end
        successors[number[start], column[label]] = number[end]
        costs[number[start], column[label]] = _cost((start, end, data), cost)
    return World(
        successors[:, :, None],
        1,
        costs[:, :, None],
        actions=order,
        names=names,
        positions=places,
        free=np.isin(np.arange(size), list(number.values())),
    )


def _quoted(value: object) -> str:
    return reprlib.repr(value.item() if isinstance(value, np.generic) else value)


def _edge_name(edge: Edge) -> str:
    return f"the edge from {_quoted(edge[0])} to {_quoted(edge[1])}"


def _numbering(nodes: list[Any]) -> tuple[dict[Hashable, int], list[str] | None]:
    """Each node's state number, and the states' names.

    Small whole numbers stay as they are, so that `goal=3` is node 3 in a graph counted from 1.
    Among other nodes too, one that is called 3 is state 3, or else `goal=3` would mean two things.
    """
    most = min(2 * len(nodes) + 100, limits.MAX_STATES)
    if all(isinstance(node, Integral) and 0 <= int(node) < most for node in nodes):
        return {node: int(node) for node in nodes}, None
    called = {node: plain_name(node) for node in nodes}
    unused = {str(number): number for number in range(len(nodes))}
    number = {node: unused.pop(called[node]) for node in nodes if called[node] in unused}
    number |= zip([node for node in nodes if node not in number], unused.values(), strict=True)
    return number, [called[node] for node in sorted(nodes, key=number.__getitem__)]


def _positions(
    graph: Any, given: Mapping[Any, Any] | None, number: dict[Hashable, int], size: int
) -> Floats | None:
    if given is None:
        given = {
            node: data["pos"] if "pos" in data else (data["x"], data["y"])
            for node, data in graph.nodes(data=True)
            if "pos" in data or {"x", "y"} <= data.keys()
        }
    if not len(given):
        return None
    places = np.zeros((size, 2))
    for node, state in number.items():
        try:
            x, y = map(float, given[node])
        except KeyError:
            raise ValueError(f"node {_quoted(node)} has no position, though others do") from None
        except (TypeError, ValueError):
            name = f"the position of node {_quoted(node)}"
            raise checks.refuse(name, given[node], "two numbers, x and y") from None
        places[state] = x, y
    return places


def _labels(
    edges: list[Edge], rule: str, number: dict[Hashable, int], places: Floats | None
) -> tuple[list[str], list[str]]:
    """The action of each edge, and all the actions in order."""
    if rule == "destination":
        labels = [plain_name(end) for _, end, _ in edges]
        order = list(map(plain_name, sorted({end for _, end, _ in edges}, key=number.__getitem__)))
    elif rule == "direction":
        if places is None:
            raise ValueError('actions by "direction" need positions: give each node x and y')
        labels = [
            _sector(edge, *(places[number[edge[1]]] - places[number[edge[0]]])) for edge in edges
        ]
        order = [name for name in COMPASS if name in set(labels)]
    else:
        for edge in edges:
            if edge[2].get(rule) is None:
                raise ValueError(
                    f"actions must be {', '.join(RULES)} or an attribute of every edge, "
                    f"but {_edge_name(edge)} has no {_quoted(rule)}"
                )
        labels = [plain_name(data[rule]) for _, _, data in edges]
        order = sorted(set(labels), key=lambda name: (len(name) * name.isdecimal(), name))
    if len(order) > limits.MAX_ACTIONS:
        raise ValueError(
            f"naming the actions by {_quoted(rule)} gives {len(order):,} actions, and a world can "
            f"have {limits.MAX_ACTIONS}; name them by direction, or by an edge attribute"
        )
    return labels, order


def _sector(edge: Edge, right: float, up: float) -> str:
    """The nearest of the eight compass directions."""
    if not math.hypot(right, up) > 0:
        raise ValueError(f"{_edge_name(edge)} has no direction: its ends are at one position")
    return list(COMPASS)[round(math.atan2(right, up) / (math.pi / 4)) % 8]


def _cost(edge: Edge, attribute: str | None) -> float:
    if attribute is None:
        return 1.0
    if attribute not in edge[2]:
        raise ValueError(f"{_edge_name(edge)} has no {_quoted(attribute)} to use as its cost")
    name = f"the cost of {_edge_name(edge)}"
    return checks.number(name, edge[2][attribute], limits.MIN_COST, limits.MAX_COST)
