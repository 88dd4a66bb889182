"""Graphs held as files: GraphML and node-link JSON, which networkx reads."""

from __future__ import annotations

import re
import unicodedata
import warnings
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from .. import limits
from .grid import NUMBER, MapError, listed

Edge = tuple[Hashable, Hashable, dict[str, Any]]

GROUPED = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")  # either thousands or thousandths
XML = re.compile(r"\s*+<(?:\?xml|!--|!DOCTYPE|(?:\w+:)?graphml|gexf)")
_MOST_DEFAULTS = 10 * limits.MAX_MAP_BYTES  # characters, once copied to each node or edge


@dataclass(frozen=True)
class Graph:
    """A file's nodes and edges, with their attributes. `directed` is None if it does not say."""

    format: str
    nodes: dict[Hashable, dict[str, Any]]
    edges: list[Edge]
    directed: bool | None = None
    marks: dict[str, Any] = field(default_factory=dict)
    notices: tuple[str, ...] = ()


def read_graphml(text: str) -> Graph:
    from xml.etree.ElementTree import ParseError

    import networkx as nx

    # Entities are declared in a document type, and can expand without bound or read other files.
    if "<!DOCTYPE" in text:
        raise MapError("GraphML with a DOCTYPE or XML entities is refused; delete that declaration")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about ports and untyped keys, which do no harm here
            graph = nx.parse_graphml(text.strip())
    except (
        ParseError,
        nx.NetworkXError,
        ValueError,
        LookupError,
        TypeError,
        RecursionError,
    ) as error:
        raise MapError(f"not valid GraphML: {error}") from None
    for _, data in graph.nodes(data=True):
        if "yworks.com" in text and NUMBER.fullmatch(str(data.get("y"))):
            data["y"] = -float(data["y"])  # yEd counts downwards.
    return _from_networkx("graphml", graph)


def is_node_link(content: object) -> bool:
    return (
        isinstance(content, dict) and "nodes" in content and bool({"edges", "links"} & {*content})
    )


def read_node_link(content: dict[str, Any]) -> Graph:
    import networkx as nx

    key = "edges" if "edges" in content else "links"
    try:
        # As a multigraph, so that a repeated edge is reported rather than overwritten.
        graph = nx.node_link_graph(content | {"multigraph": True}, edges=key)
    except (LookupError, TypeError, AttributeError, ValueError):
        raise MapError(
            f'not valid node-link JSON: "nodes" must list objects with an "id", and "{key}" '
            'objects with a "source" and a "target"'
        ) from None
    if len(graph) != len(content["nodes"]):
        extra = list(graph)[len(content["nodes"]) :]
        raise MapError(
            f"edges lead to unlisted nodes: {listed(extra)}" if extra else "two nodes have one id"
        )
    return _from_networkx("node-link", graph)


def _from_networkx(format: str, graph: Any) -> Graph:
    """The graph, with nodes called by their label or name if each has its own."""
    own = graph.graph if isinstance(graph.graph, dict) else {}
    defaults = _defaults(own, "node", len(graph))
    nodes = {node: defaults | data for node, data in graph.nodes(data=True)}
    options = ([data.get(key) for data in nodes.values()] for key in ("label", "name"))
    usable = (o for o in options if None not in o and len(set(map(str, o))) == len(nodes))
    called = dict(zip(nodes, map(as_node, next(usable, nodes)), strict=True))
    if len(set(called.values())) < len(nodes):
        raise MapError("two nodes have ids that read alike, such as 1 and '1'")
    defaults = _defaults(own, "edge", graph.number_of_edges())
    edges = [
        (
            called[start],
            called[end],
            {key: as_value(value) for key, value in (defaults | data).items()},
        )
        for start, end, data in graph.edges(data=True)
    ]
    by_text = {str(node): name for node, name in called.items()}
    marks = {k: by_text.get(str(own[k]), own[k]) for k in ("start", "goal") if k in own}
    named = {called[node]: data for node, data in nodes.items()}
    return Graph(format, named, edges, graph.is_directed(), marks)


def _defaults(own: dict[str, Any], kind: str, count: int) -> dict[str, Any]:
    """The attributes that each of `count` nodes or edges has, unless it states its own."""
    defaults = own.get(f"{kind}_default", {})
    if not isinstance(defaults, dict):
        raise MapError(f"{kind}_default must give attributes by name, not {listed([defaults])}")
    if (length := len(repr(defaults)) * count) > _MOST_DEFAULTS:
        raise MapError(
            f"the default attributes of the {count:,} {kind}s come to {length:,} characters, and "
            f"the limit is {_MOST_DEFAULTS:,}; delete those that are not needed"
        )
    return defaults


def as_node(name: object) -> Hashable:
    """A whole number as a number, so that it stays the state's number; all else as text."""
    text = unicodedata.normalize("NFC", str(name))
    # pandas may write 3 as 3.0, and NumPy as 3.000000000000000000e+00.
    whole = re.fullmatch(r"(0|[1-9][0-9]{0,14})(\.0)?|[0-9]\.[0-9]{18}e\+0[0-9]", text)
    return int(float(text)) if whole and float(text).is_integer() else text


def as_value(value: Any, decimal: str = ".") -> Any:
    """Text that spells a number, as that number; all else unchanged.

    1,200 and 1.200 stay text, unless their mark is among those known to be `decimal`.
    """
    spelled = isinstance(value, str) and NUMBER.fullmatch(value)
    if not spelled or (GROUPED.fullmatch(value) and value[-4] not in decimal):
        return value
    number = float(value.replace(",", "."))
    return int(number) if number.is_integer() else number
