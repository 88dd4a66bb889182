"""A decision tree as a sheet: a row for each node, depth first, and the presets."""

from __future__ import annotations

import math

from cogeo_core.thermodynamics import Node
from cogeo_core.thermodynamics.trees import MOVERS

from ...view import View
from .sheet import EntryError, Row, Sheet, presets_key

DEEPEST = 6

_PRESETS = {
    "commute": (
        "0,Home",
        "1,Train,,,environment;2,On time,9,4;2,Late,1,3",
        "1,Motorway,,,environment;2,Clear,8,7;2,Jam,2;3,Wait,,-2;3,Turn off,,1",
        "1,Back roads,,,environment;2,Empty,1,10;2,Tractor,3",
    ),
    "game": (
        "0,Your move",
        "1,Attack,,,environment;2,Blunder,3,6;2,Parry,2,1;2,Counter,1,-5",
        "1,Trade,,,environment;2,Accept,1,2;2,Decline,1;3,Press on,,3;3,Retreat,,-1",
        "1,Defend,,,environment;2,Probe,1,1;2,Wait,1,0.5",
    ),
    "hurry": (
        "0,Shopping",
        "1,Market in a rush,,,agent,0.2;2,Bargain,,6;2,Fair,,2;2,Swindle,,-3",
        "1,Shop at leisure,,,agent,5;2,Good,,4;2,Fair,,2;2,Poor,,0",
        "1,Order online,,-1,environment;2,As pictured,3,6;2,Wrong size,1,-2",
    ),
}
TREE = presets_key("tree", {"commute": "Commute", "game": "Game", "hurry": "In a hurry"})
SHEET = Sheet(
    TREE,
    {name: ";".join(rows) for name, rows in _PRESETS.items()},
    {"depth": "", "name": "", "prior": "1", "reward": "0", "mover": "", "β": "slider"},
    "node",
    40,
    DEEPEST,
)


def read_tree(view: View) -> Node:
    rows = SHEET.rows(view)
    children: dict[int, list[Row]] = {row.index: [] for row in rows}
    path: list[Row] = []
    for row in rows:
        depths = range(1, min(len(path), DEEPEST) + 1) if path else range(1)
        if row.cells["depth"] not in map(str, depths):
            raise row.fault("depth", " or ".join(map(str, depths)))
        path[int(row.cells["depth"]) :] = [row]
        if len(path) > 1:
            children[path[-2].index].append(row)

    def build(row: Row, prior: float, reward: float) -> Node:
        below = children[row.index]
        if not below:
            return Node(row.label, (), reward, prior)
        if (mover := row.cells["mover"] or "agent") not in MOVERS:
            raise row.fault("mover", " or ".join(MOVERS))
        beta = row.number("β", -math.inf, math.inf) if row.cells["β"] else None
        branches = zip(below, SHEET.weights(below, "prior", blank=1), strict=True)
        nodes = [
            build(child, weight, child.number("reward", blank=0)) for child, weight in branches
        ]
        return Node(row.label, nodes, reward, prior, mover, beta)

    if len(rows) == 1:
        raise EntryError(f"“{rows[0].label}” needs at least one branch")
    return build(rows[0], 1, 0)
