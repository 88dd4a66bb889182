"""Graphs held as tables: edge lists and adjacency matrices."""

from __future__ import annotations

import ast
import re
from collections.abc import Hashable, Sequence
from itertools import filterfalse, takewhile
from typing import Any
from unicodedata import normalize

from ..headers import HEADER_LINES, SEPARATORS, Header, possible_headers
from .graph_files import GROUPED, Edge, Graph, as_node, as_value
from .grid import NUMBER, Grid, MapError, as_symbol, listed
from .layout import Layout
from .separators import PADDING, fields, find_separator

Table = list[tuple[int, list[str]]]

TITLE = re.compile(r"(?=.*[^\W\d_]{2}).*+\n*+")  # one cell of text, in cells joined by line ends
ATTRIBUTES = re.compile(r"([^{]++)(\{(?:'.*)?\})\s*")  # as networkx ends an edge: {'weight': 2}
RULE = re.compile(r"[-=:|\s]+|[|+]?[-=]{3,}(?:\+[-=]+)+[|+]?")  # as printed tables have
MISSING = {"NA", "N/A", "#N/A", "NaN", "nan", "None", "NULL", "null"}
ARROWS = {"->", "-->", "<->", "→", "-", "--"}
ENDS = [
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("origin", "destination"),
    ("node1", "node2"),
    ("u", "v"),
]


def is_edge_table(lines: Sequence[str], layout: Layout) -> bool:
    """Whether one of the first lines names an edge's two ends, or is an edge from networkx."""
    return bool(_header(lines, layout)) or any(map(ATTRIBUTES.fullmatch, lines[:HEADER_LINES]))


def _header(lines: Sequence[str], layout: Layout) -> Header | None:
    """The line that names an edge's two ends. It gives the separator too."""
    for header in possible_headers(lines, layout.separator or SEPARATORS):
        ends = _ends(header.headings)
        # Between spaces the two must be neighbours, since a title may say "from S to G".
        if ends and (header.separator != " " or ends[1] == ends[0] + 1):
            return header
    return None


def read_edge_list(source: Sequence[str] | Grid, layout: Layout) -> Graph:
    """Rows of two ends and any attributes. With no header, a third column is the weight."""
    written: dict[int, dict[str, Any]] = {}
    found, headings = None, []
    if not isinstance(source, Grid):
        source, found = list(source), _header(source, layout)
        for number, line in enumerate(source, 1):
            if found and (number <= found.above or RULE.fullmatch(line)) and line.strip(PADDING):
                source[number - 1] = ""
                headings.append(number)
            elif match := ATTRIBUTES.fullmatch(line):
                source[number - 1], written[number] = match[1], _attributes(number, match[2])
    notices = [f"Lines read as headings or rules: {listed(headings)}."] if headings else []
    # NumPy writes a header as a comment, with spaces whatever separates the rows.
    separator = found.separator if found and not found.line.startswith("# ") else layout.separator
    rows, decimal = _table(source, separator)
    if named := bool(_ends(rows[0][1])):
        header = rows[0][1]
        rows = [row for row in rows if row[1] != header]  # Files that were joined repeat it.
        if layout.index and header[0] and all(len(cells) > len(header) for _, cells in rows):
            header = ["", *header]  # R's write.table gives its row names no heading.
    else:
        header = [""] * bool(layout.index) + ["source", "target", "weight"]
        header += [f"column {n + 1}" for n in range(len(header), len(rows[0][1]))]
    ends = _ends(header)
    if len(set(filter(None, header))) < len(list(filter(None, header))):
        raise MapError(f"two columns have one name: {listed(header)}")
    distinct: dict[str, Edge] = {}
    for number, cells in rows:
        if len(cells) > len(header):
            raise MapError(
                f"line {number} has {len(cells)} cells, for {len(header)} columns. "
                "If the first is the row's label, turn index on"
            )
        if len(cells) <= max(ends) or not all(cells[end] for end in ends):
            raise MapError(f"line {number}: an edge needs both its ends, but has {listed(cells)}")
        if any(cells[end].count("(") != cells[end].count(")") for end in ends):
            raise MapError(f"line {number}: a name is cut in two, {listed(cells)}; quote it")
        others = (pair for n, pair in enumerate(zip(header, cells, strict=False)) if n not in ends)
        data = {key: as_value(cell, decimal) for key, cell in others if key and cell}
        edge = as_node(cells[ends[0]]), as_node(cells[ends[1]]), data | written.get(number, {})
        distinct[repr(edge)] = edge
    edges = list(distinct.values())
    if not named and (arrows := {end for _, end, _ in edges}) <= ARROWS:
        raise MapError(f"{listed(arrows)} would be read as a node; leave only a separator there")
    if not named and layout.skip is None and _stands_apart(edges):
        first = rows[0][0]
        raise MapError(
            f"line {first} is either a header or an edge that touches no other. If it is a header, "
            f"call the ends source and target, or set skip to {first}; if not, to {first - 1}"
        )
    if repeats := len(rows) - len(edges):
        notices.append(f"Lines that repeat an earlier edge count once: {repeats:,}.")
    nodes: dict[Hashable, dict[str, Any]] = {node: {} for edge in edges for node in edge[:2]}
    notices += _lookalikes(nodes)
    if missing := [node for node in nodes if node in MISSING]:
        notices.append(f"These are read as nodes, not as missing values: {listed(missing)}.")
    gephi = {str(data.get("Type")) for _, _, data in edges}
    directed = {"Directed": True, "Undirected": False}.get("".join(gephi))
    return Graph("edges", nodes, edges, directed, notices=tuple(notices))


def _attributes(number: int, text: str) -> dict[str, Any]:
    try:
        return dict(ast.literal_eval(re.sub(r"np\.\w+(?=\()", "", text)))  # np.float64(2.0)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        raise MapError(f"line {number}: {listed([text])} is not a dict of plain values") from None


def _stands_apart(edges: list[Edge]) -> bool:
    """Whether the first of several edges shares no node with the others."""
    return len(edges) > 1 and {*edges[0][:2]}.isdisjoint(n for edge in edges[1:] for n in edge[:2])


def read_matrix(source: Sequence[str] | Grid, layout: Layout) -> Graph:
    """A square table, with or without labels, whose entry leads from its row to its column."""
    rows, decimal = _table(source, layout.separator, trim=False)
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
            if not NUMBER.fullmatch(as_symbol(cell or "0")):
                raise MapError(
                    f"line {number}: {listed([cell])} is not a number; use 0 for no edge"
                )
            if weight := as_value(cell if NUMBER.fullmatch(cell) else as_symbol(cell), decimal):
                edges.append((start, end, {"weight": weight}))
    notices = [f"Line {n} is read as a heading." for n, _ in titles]
    if any(str(data["weight"]).startswith("-") for _, _, data in edges):
        notices.append("Negative entries are read as edges. If they mean no edge, write 0.")
    places = {node: place for place, node in enumerate(nodes)}
    if len({places[start] < places[end] for start, end, _ in edges if start != end}) == 1:
        notices.append("Only one triangle has edges. If they lead both ways, turn directed off.")
    return Graph("matrix", nodes, edges, True, notices=tuple(notices))


def _without_labels(rows: Table) -> tuple[list[str], Table]:
    """A matrix's labels, which by default count from 0, and its entries."""
    (top, header), *body = rows
    # A header alone is one row too many. With an index, its corner is a name or is empty.
    corner = not NUMBER.fullmatch(as_symbol(header[0])) and all(header[1:])
    if not (len(header) == len(body) or corner):
        return [str(n) for n in range(len(rows))], rows
    labels = header[-len(body) :]
    if not all(len(cells) == len(body) + 1 for _, cells in body):
        return labels, body
    named = labels[0] == "0" or not all(map(NUMBER.fullmatch, labels))
    if not (named or any(cells[n] for n, (_, cells) in enumerate(rows))):
        raise MapError(f"line {top} holds either labels or entries; write 0 along the diagonal")
    for (number, cells), label in zip(body, labels, strict=False):
        if label not in (cells[0], f"V{cells[0]}", f"X{cells[0]}"):  # R's names for columns
            raise MapError(
                f"line {number} is labelled {listed(cells[:1])}, and its column {listed([label])}"
            )
    return [cells[0] for _, cells in body], [(number, cells[1:]) for number, cells in body]


def _table(
    source: Sequence[str] | Grid, separator: str | None, trim: bool = True
) -> tuple[Table, str]:
    """The cells of each line that has any, as they are spelled, and the decimal marks in use."""
    if isinstance(source, Grid):
        return [(row.line, list(row.cells)) for row in source.rows], "."
    filled = {
        number: line.replace("\xa0", " ")
        for number, line in enumerate(source, 1)
        if line.strip(PADDING) and not line.startswith(("# ", "% "))
    }
    if not filled:
        raise MapError("the file is empty: it has no edges")
    separator = separator or find_separator(list(filled.values())[:100]) or " "
    rows = []
    for number, line in filled.items():
        cells = fields(number, line, separator, strict=True)
        while trim and cells and not cells[-1]:
            cells.pop()
        rows.append((number, cells))
    # 2,5 or 0.125 shows the decimal mark. With neither, semicolons suggest that it is no point.
    numbers = filter(NUMBER.fullmatch, {cell for _, cells in rows for cell in cells})
    marks = {*".,"} & {*"".join(filterfalse(GROUPED.fullmatch, numbers))}
    return rows, "".join(marks) or ("" if separator == ";" else ".")


def _ends(header: Sequence[str]) -> tuple[int, ...]:
    """The columns of an edge's start and end; empty if this is no header."""
    names = [cell.strip().lower() for cell in header]
    return next((tuple(map(names.index, pair)) for pair in ENDS if {*pair} <= {*names}), ())


def _lookalikes(nodes: dict[Hashable, Any]) -> list[str]:
    """A notice of names that differ so little that it is often a slip of the keyboard."""
    first: dict[str, Hashable] = {}
    plain = {node: normalize("NFKC", str(node)).casefold().rstrip(".") for node in nodes}
    alike = [node for node in nodes if first.setdefault(plain[node], node) != node]
    return [f"Names that are nearly alike are different nodes: {listed(alike)}."] * bool(alike)
