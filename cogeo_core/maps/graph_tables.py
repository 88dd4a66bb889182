"""Graphs held as tables: edge lists and adjacency matrices."""

from __future__ import annotations

import csv
import re
from collections.abc import Hashable, Sequence
from itertools import islice, takewhile
from typing import Any

from .graph_files import Edge, Graph, as_node, as_value
from .grid import NUMBER, Grid, MapError, listed
from .headings import MAX_HEADINGS
from .separators import find_separator

Table = list[tuple[int, list[str]]]

TITLE = re.compile(r"(?=.*[^\W\d_]{2}).*+\n*+")  # one cell of text, in cells joined by line ends
ENDS = [
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("origin", "destination"),
    ("node1", "node2"),
    ("u", "v"),
]


def has_edge_header(lines: Sequence[str], separator: str | None) -> bool:
    """Whether one of the first lines names the columns of an edge's two ends."""
    filled = islice(filter(str.strip, lines), MAX_HEADINGS)
    splitter = re.compile(f'[\\s,;"{re.escape(separator or "")}]+')
    return any(_ends(splitter.split(line, maxsplit=100)) for line in filled)


def read_edge_list(lines: Sequence[str], separator: str | None) -> Graph:
    """Rows of two ends and any attributes. With no header, a third column is the weight."""
    rows = _table(lines, separator)
    top = next((n for n, (_, cells) in enumerate(rows[:MAX_HEADINGS]) if _ends(cells)), None)
    if top is None:
        count = len(rows[0][1])
        header = ["source", "target", "weight", *(f"column {n + 1}" for n in range(3, count))]
        header, notices = header[: max(count, 2)], [f"Line {rows[0][0]} is read as an edge."]
    else:
        header, notices = rows[top][1], [f"Line {n} is read as a heading." for n, _ in rows[:top]]
        rows = rows[top + 1 :]
    ends = _ends(header)
    if len(set(filter(None, header))) < len(list(filter(None, header))):
        raise MapError(f"two columns have one name: {listed(header)}")
    edges: list[Edge] = []
    for number, cells in rows:
        if len(cells) > len(header):
            raise MapError(f"line {number} has {len(cells)} cells, for {len(header)} columns")
        if len(cells) <= max(ends) or not all(cells[end] for end in ends):
            raise MapError(f"line {number}: an edge needs both its ends, but has {listed(cells)}")
        others = (pair for n, pair in enumerate(zip(header, cells, strict=False)) if n not in ends)
        data = {key: as_value(cell) for key, cell in others if key and cell}
        edges.append((as_node(cells[ends[0]]), as_node(cells[ends[1]]), data))
    nodes: dict[Hashable, dict[str, Any]] = {node: {} for edge in edges for node in edge[:2]}
    notices += _lookalikes(nodes)
    gephi = {str(data.get("Type")) for _, _, data in edges}
    directed = {"Directed": True, "Undirected": False}.get("".join(gephi))
    return Graph("edges", nodes, edges, directed, notices=tuple(notices))


def read_matrix(source: Sequence[str] | Grid, separator: str | None) -> Graph:
    """A square table, with or without labels, whose entry leads from its row to its column."""
    if isinstance(source, Grid):
        rows = [(row.line, list(row.cells)) for row in source.rows]
    else:
        rows = _table(source, separator, trim=False)
    titles = list(takewhile(lambda row: TITLE.fullmatch("\n".join(row[1])), rows[:-2]))
    rows = rows[len(titles) :]
    # A square table has no more columns than rows, so empty ones beyond that are a margin.
    rows = [(n, cells if any(cells[len(rows) :]) else cells[: len(rows)]) for n, cells in rows]
    labels, rows = _without_labels(rows)
    nodes: dict[Hashable, dict[str, Any]] = {as_node(label): {} for label in labels}
    edges: list[Edge] = []
    for number, cells in rows:
        if not len(cells) == len(rows) == len(nodes):
            raise MapError(
                f"line {number} has {len(cells):,} entries, but a matrix must be square with "
                f"distinct labels, and this one has {len(rows):,} rows"
            )
    for start, (number, cells) in zip(nodes, rows, strict=True):
        for end, cell in zip(nodes, cells, strict=True):
            if not NUMBER.fullmatch(cell or "0"):
                raise MapError(
                    f"line {number}: {listed([cell])} is not a number; use 0 for no edge"
                )
            edges += [(start, end, {"weight": weight})] if (weight := as_value(cell or "0")) else []
    return Graph(
        "matrix",
        nodes,
        edges,
        True,
        notices=tuple(f"Line {n} is read as a heading." for n, _ in titles),
    )


def _without_labels(rows: Table) -> tuple[list[str], Table]:
    """A matrix's labels, which by default count from 0, and its entries."""
    (top, header), *body = rows
    # A header alone is one row too many. With an index, it shows by a name or an empty corner.
    named = not all(NUMBER.fullmatch(cells[0] or "0") for _, cells in body)
    corner = not header[0] and all(header[1:])
    if not (len(header) == len(body) or named or corner):
        return [str(n) for n in range(len(rows))], rows
    labels = header[-len(body) :]
    if not all(len(cells) == len(body) + 1 for _, cells in body):
        return labels, body
    if not (named or labels[0] == "0" or any(cells[n] for n, (_, cells) in enumerate(rows))):
        raise MapError(f"line {top} holds either labels or entries; write 0 along the diagonal")
    for (number, cells), label in zip(body, labels, strict=False):
        if cells[0] != label:
            raise MapError(
                f"line {number} is labelled {listed(cells[:1])}, and its column {listed([label])}"
            )
    return labels, [(number, cells[1:]) for number, cells in body]


def _table(lines: Sequence[str], separator: str | None, trim: bool = True) -> Table:
    """The cells of each line that has any, as they are spelled."""
    filled = {
        n: line for n, line in enumerate(lines, 1) if line.strip('\t;, "') and line[:2] != "# "
    }
    if not filled:
        raise MapError("the file is empty: it has no edges")
    separator = separator or find_separator(list(filled.values())[:100]) or " "
    rows = []
    for number, line in filled.items():
        line = " ".join(line.split()) if separator == " " else line
        try:
            reader = csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True)
            cells = [cell.strip() for cell in next(reader)]
        except csv.Error as error:
            raise MapError(f"line {number}: {error}") from None
        while trim and cells and not cells[-1]:
            cells.pop()
        rows.append((number, cells))
    return rows


def _ends(header: Sequence[str]) -> tuple[int, ...]:
    """The columns of an edge's start and end; empty if this is no header."""
    names = [cell.lower() for cell in header]
    return next((tuple(map(names.index, pair)) for pair in ENDS if {*pair} <= {*names}), ())


def _lookalikes(nodes: dict[Hashable, Any]) -> list[str]:
    """A notice of names that differ only in letter case, which is often a slip of the keyboard."""
    first: dict[str, Hashable] = {}
    alike = [node for node in nodes if first.setdefault(str(node).casefold(), node) != node]
    return [f"Names that differ only in case are different nodes: {listed(alike)}."] * bool(alike)
