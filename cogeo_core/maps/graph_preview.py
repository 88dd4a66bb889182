"""A graph that has been read but not yet applied, and the world it becomes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from .. import checks, limits
from ..world import World
from .graph_files import GROUPED, Edge, Graph
from .grid import MapError, listed
from .preview import Map

GRAPH_SETTINGS = ("actions", "cost", "directed", "blocked", "bump_cost", "positions")
# The rule of last resort: a node's first edge is action 1, its second action 2, and so on.
ORDER = "order"
MOST_ATTRIBUTES = 12


@dataclass(frozen=True)
class GraphPreview:
    """A graph's nodes and edges, and the choices that `to_map` offers for making it a world.

    Attributes
    ----------
    format : {"edges", "matrix", "graphml", "node-link"}
    nodes : tuple
        Each node's name, or its number.
    edges : list of (node, node, dict)
        Each edge as the file lists it, with its attributes.
    directed : bool
        As the file says. An edge list is directed if it lists some edge both ways.
    rules : tuple of str
        The values of `actions` that work, the default first.
    costs : tuple of str
        The attributes that are a positive number on every edge, and so can be `cost`.

    Examples
    --------
    >>> from cogeo_core.maps import preview_map
    >>> preview = preview_map("from,to,minutes\\nhome,park,5\\npark,work,9")
    >>> preview.nodes, preview.rules[0], preview.costs
    (('home', 'park', 'work'), 'destination', ('minutes',))
    """

    graph: Graph
    name: str = ""
    names: tuple[str, ...] = ()  # as in a Preview; a graph file holds one graph

    @property
    def format(self) -> str:
        return self.graph.format

    @property
    def nodes(self) -> tuple[Hashable, ...]:
        return tuple(self.graph.nodes)

    @property
    def edges(self) -> list[Edge]:
        return self.graph.edges

    @cached_property
    def directed(self) -> bool:
        pairs = {(start, end) for start, end, _ in self.edges if start != end}
        both_ways = any((end, start) in pairs for start, end in pairs)
        return both_ways if self.graph.directed is None else self.graph.directed

    @cached_property
    def _attributes(self) -> dict[str, list[Any]]:
        """The values of each attribute that every edge has."""
        first = self.edges[0][2] if self.edges else {}
        shared = [key for key in first if all(key in data for _, _, data in self.edges)]
        return {key: [data[key] for _, _, data in self.edges] for key in shared[:MOST_ATTRIBUTES]}

    @cached_property
    def costs(self) -> tuple[str, ...]:
        return tuple(
            key
            for key, values in self._attributes.items()
            if all(_is_unclear(v) or (isinstance(v, Real) and float(v) > 0) for v in values)
        )

    @cached_property
    def rules(self) -> tuple[str, ...]:
        return tuple(rule for rule, _ in self._working(self._networkx(self.directed)))

    def _working(self, graph: Any, **settings: Any) -> Iterator[tuple[str, World]]:
        """Each rule that gives a world, with that world, in order of preference."""
        own = [key for key in self._attributes if key not in self.costs]
        named = [key for key in self._attributes if str(key).lower() in ("action", "label")]
        for rule in dict.fromkeys([*named, "destination", "direction", *own, ORDER]):
            with suppress(ValueError):
                yield rule, World.from_graph(graph, rule, **settings)

    def _networkx(self, directed: bool) -> Any:
        """The graph with an edge for each way that can be taken, numbered at its start."""
        import networkx as nx

        arcs = list(self.edges)
        if not directed:
            listed_already = {(start, end, repr(data)) for start, end, data in arcs}
            arcs += [
                (b, a, data) for a, b, data in arcs if (b, a, repr(data)) not in listed_already
            ]
        graph: Any = nx.MultiDiGraph()
        graph.add_nodes_from(self.graph.nodes.items())
        leaving: Counter[Hashable] = Counter()
        for start, end, data in arcs:
            leaving[start] += 1
            graph.add_edges_from([(start, end, leaving[start], {ORDER: leaving[start]} | data)])
        return graph

    def to_map(self, **settings: Any) -> Map:
        """Build the world. The keywords are `directed` and those of `World.from_graph`."""
        given = {key: value for key, value in settings.items() if value is not None}
        for key in given:
            checks.one_of("a graph's setting", key, GRAPH_SETTINGS)
        notices = list(self.graph.notices)
        if "directed" not in given and self.graph.directed is None:
            way = "one way, since some are listed both ways" if self.directed else "both ways"
            notices.append(f"Edges are taken to lead {way}. If not, set directed.")
        directed = checks.flag("directed", given.pop("directed", self.directed))
        stated = [key for _, _, data in self.edges for key in data if str(key).lower() == "cost"]
        given.setdefault("cost", stated[0] if stated else None)
        unused = [key for key in self.costs if set(self._attributes[key]) != {1}]
        if given["cost"] is None and unused:
            notices.append(f"Every edge costs 1. To change that, set cost to {listed(unused)}.")
        for start, end, data in self.edges:
            if _is_unclear(text := data.get(str(given["cost"]), "")):
                whole, part = text[:-4], text[-3:]
                raise MapError(
                    f"the cost {text!r} of the edge from {listed([start])} to {listed([end])} can "
                    f"be read in two ways; write {whole}{part} or {whole}.{part}0"
                )
        graph, rule = self._networkx(directed), given.pop("actions", None)
        found = next(self._working(graph, **given), None) if rule is None else None
        if found:
            notices.append(f"Actions are named by {found[0]!r}, which is part of the model.")
        # If no rule works, the error of the last one says why.
        world = found[1] if found else World.from_graph(graph, rule or ORDER, **given)
        # A footer or a misspelt name shows as a piece of its own.
        pieces = world.weak_components[world.states]
        if apart := [*map(world.name, world.states[pieces != np.bincount(pieces).argmax()])]:
            notices.append(f"No edge joins these nodes to the rest of the graph: {listed(apart)}.")
        start, goal = (self._state(world, end) for end in ("start", "goal"))
        return Map(world, start, goal, tuple(notices), self.name)

    def _state(self, world: World, end: str) -> int | None:
        node = self.graph.marks.get(end)
        return None if node is None else world.check_state(end, str(node) if world.names else node)


def _is_unclear(value: Any) -> bool:
    return isinstance(value, str) and bool(GROUPED.fullmatch(value))


def preview_graph(graph: Graph, name: str) -> GraphPreview:
    if not graph.edges:
        raise MapError("the graph has no edges")
    if len(graph.nodes) > limits.MAX_STATES:
        raise MapError(
            f"the graph has {len(graph.nodes):,} nodes; the limit is {limits.MAX_STATES:,}"
        )
    ((node, count),) = Counter(start for start, _, _ in graph.edges).most_common(1)
    if count > limits.MAX_ACTIONS:
        raise MapError(
            f"{count:,} edges leave node {listed([node])}, which needs {count:,} actions; "
            f"the limit is {limits.MAX_ACTIONS}"
        )
    return GraphPreview(graph, name)
