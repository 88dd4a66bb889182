"""Standard tasks of planning research, as worlds.

Links name these worlds and their state numbers, so neither may change.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, pairwise, permutations, product

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..world import GridWorld, World
from ..world.validation import BLOCKED

HANOI_ACTIONS = tuple(f"{source} to {target}" for source, target in permutations("ABC", 2))
_STATIONS = {
    "Westgate": (0, 3),
    "Mill": (2, 3),
    "Market": (4, 3),
    "Central": (6, 3),
    "Museum": (8, 3),
    "Airport": (10, 3),
    "Hill": (4, 7),
    "College": (4, 5),
    "Bridge": (4, 1),
    "Docks": (4, -1),
    "Library": (6, 5),
    "Park": (8, 5),
    "Stadium": (8, 1),
    "Ferry": (6, 1),
}
# Each line's two directions, and its stations in the first of them.
_LINES = {
    ("Red east", "Red west"): "Westgate Mill Market Central Museum Airport",
    ("Blue south", "Blue north"): "Hill College Market Bridge Docks",
    (
        "Loop clockwise",
        "Loop anticlockwise",
    ): "College Library Park Museum Stadium Ferry Bridge Mill College",
}


def _deterministic(
    moves: Iterable[tuple[int, int, int]],
    actions: Sequence[str],
    positions: ArrayLike,
    blocked: str,
    names: Sequence[str] | None = None,
) -> World:
    """A world of unit costs, from the (state, action, successor) of each unblocked move."""
    checks.one_of("blocked", blocked, BLOCKED)
    successors = np.indices((len(np.asarray(positions)), len(actions), 1))[0]
    costs = np.full(successors.shape, 1 if blocked == "bump" else np.inf)
    for state, action, successor in moves:
        successors[state, action], costs[state, action] = successor, 1
    return World(successors, 1, costs, actions=actions, names=names, positions=positions)


def hanoi(discs: int = 3, blocked: str = "bump") -> World:
    """The Tower of Hanoi, with an action for each move from one peg to another.

    A state's name lists the discs on pegs A, B and C, from the bottom: `32/_/1`.

    Parameters
    ----------
    discs : int
        From 1 to 9.
    blocked : {"bump", "forbidden"}
        What becomes of an illegal move.

    Examples
    --------
    >>> hanoi(3).names[:2]
    ('321/_/_', '32/1/_')
    """
    discs = checks.whole_number("discs", discs, 1, 9)
    states = list(product(range(3), repeat=discs))  # the peg of each disc, largest first
    number = {state: index for index, state in enumerate(states)}
    transfers = list(permutations(range(3), 2))
    corners = np.array([(0, 0), (0.5, np.sqrt(0.75)), (1, 0)])
    moves, names, positions = [], [], []
    for index, state in enumerate(states):
        piles = [[disc for disc in range(discs) if state[disc] == peg] for peg in range(3)]
        names.append("/".join("".join(str(discs - d) for d in pile) or "_" for pile in piles))
        for action, (source, target) in enumerate(transfers):
            if (disc := max(piles[source], default=-1)) > max(piles[target], default=-1):
                moves.append((index, action, number[*state[:disc], target, *state[disc + 1 :]]))
        # Sierpiński's triangle: within each sub-triangle, the other two pegs swap corners.
        corner, position = [0, 1, 2], np.zeros(2)
        for disc, peg in enumerate(state):
            position += 2 ** (discs - 1 - disc) * corners[corner[peg]]
            corner[peg - 1], corner[peg - 2] = corner[peg - 2], corner[peg - 1]
        positions.append(position)
    return _deterministic(moves, HANOI_ACTIONS, np.round(positions, 6), blocked, names)


def communities(blocked: str = "bump") -> World:
    """The graph of Schapiro et al. (2013): three communities of five nodes, each of degree four.

    An action is the node entered. Nodes 0, 4, 5, 9, 10 and 14 join the communities.

    Examples
    --------
    >>> communities()
    <World of 15 states and 15 actions>
    """
    edges = [(first + 4, (first + 5) % 15) for first in (0, 5, 10)]
    for first in (0, 5, 10):
        edges += [(first + a, first + b) for a, b in combinations(range(5), 2) if b - a < 4]
    moves = [(start, end, end) for edge in edges for start, end in (edge, edge[::-1])]
    community, member = np.divmod(np.arange(15), 5)
    outwards = 1j * np.exp(-2j * np.pi * community / 3)
    places = outwards * (2.1 + np.exp(-2j * np.pi * (member - 2) / 5))
    positions = np.column_stack([places.real, places.imag]).round(6)
    return _deterministic(moves, [f"to {node}" for node in range(15)], positions, blocked)


def metro(blocked: str = "bump") -> World:
    """An invented metro of 14 stations and three lines. An action is a line and its direction.

    Examples
    --------
    >>> metro().actions[:2]
    ('Red east', 'Red west')
    """
    names, moves = list(_STATIONS), []
    for line, stations in enumerate(_LINES.values()):
        for here, there in pairwise(map(names.index, stations.split())):
            moves += [(here, 2 * line, there), (there, 2 * line + 1, here)]
    actions = [direction for line in _LINES for direction in line]
    return _deterministic(moves, actions, list(_STATIONS.values()), blocked, names)


def heading(rows: int = 5, cols: int = 5, blocked: str = "bump") -> World:
    """A room in which the agent faces one of four ways, and turns left or right or steps forward.

    A state's name is its row, column and heading: `0,2 E`.

    Examples
    --------
    >>> heading(2, 3)
    <World of 24 states and 3 actions>
    """
    room = GridWorld(
        checks.whole_number("rows", rows, 1, 128),
        checks.whole_number("cols", cols, 1, 128),
        "manhattan",
    )
    moves, names, positions = [], [], []
    for state, (cell, facing) in enumerate(product(range(room.size), range(4))):
        moves += [(state, 0, 4 * cell + (facing - 1) % 4), (state, 1, 4 * cell + (facing + 1) % 4)]
        if (ahead := room.move_successors[cell, facing]) != cell:
            moves.append((state, 2, 4 * ahead + facing))
        names.append(f"{cell // cols},{cell % cols} {room.actions[facing]}")
        # Each state lies to the left of its heading's axis, so that forward moves do not overlap.
        down, right = room.moves[facing]
        positions.append(
            room.positions[cell] + 0.1 * np.array([2 * right + down, right - 2 * down])
        )
    return _deterministic(moves, ("left", "right", "forward"), positions, blocked, names)


def labyrinth(depth: int = 4, blocked: str = "bump") -> World:
    """A binary tree of T-junctions, as in the mouse labyrinth of Rosenberg et al. (2021).

    The actions are left, right and back. State 0 is the entrance; s leads to 2s + 1 and 2s + 2.

    Examples
    --------
    >>> labyrinth(6)
    <World of 127 states and 3 actions>
    """
    depth = checks.whole_number("depth", depth, 1, 15)
    places, facing, moves = [0j], [1j], []
    for state in range(1, 2 ** (depth + 1) - 1):
        parent, side = divmod(state - 1, 2)
        moves += [(parent, side, state), (state, 2, parent)]
        facing.append(facing[parent] * (-1j if side else 1j))
        levels_left = depth - (state + 1).bit_length() + 1
        places.append(places[parent] + facing[state] * 2 ** (levels_left // 2))
    positions = [(place.real, place.imag) for place in places]
    return _deterministic(moves, ("left", "right", "back"), positions, blocked)


def cliff(slip: float = 0.0, blocked: str = "bump") -> World:
    """The cliff walk of Sutton and Barto (2018): 4×12 cells, with a cliff between states 36 and 47.

    A step off the cliff costs 100 and returns to state 36.

    Examples
    --------
    >>> cliff()
    <World of 38 states and 4 actions>
    """
    room = GridWorld(4, 12, "manhattan", slip=slip, blocked=blocked)
    free = ~np.isin(np.arange(room.size), range(37, 47))
    falls = ~free[room.successors] & np.isfinite(room.costs)
    return World(
        np.where(falls, 36, room.successors),
        room.chances,
        np.where(falls, 100, room.costs),
        actions=room.actions,
        positions=room.positions,
        free=free,
    )


def archer_rooms(blocked: str = "bump") -> GridWorld:
    """The four unequal rooms of Karen Archer's gridBench: 7×7, with four moves and a slip of 0.03.

    Examples
    --------
    >>> len(archer_rooms().states)
    40
    """
    walls = (4, 11, 25, 28, 29, 31, 32, 33, 38)
    return GridWorld(7, 7, "manhattan", walls, slip=0.03, blocked=blocked)


@dataclass(frozen=True)
class Task:
    """A preset of fixed size, with a start and a goal that suit it. `build` takes `blocked=`."""

    title: str
    build: Callable[..., World]
    start: int
    goal: int


TASKS = {
    **{f"hanoi{n}": Task(f"Hanoi, {n} discs", partial(hanoi, n), 0, 3**n - 1) for n in (3, 4, 5)},
    "communities": Task("Communities", communities, 2, 7),
    "metro": Task("Metro", metro, 6, 5),
    "heading": Task("Room with a heading", heading, 80, 17),
    "labyrinth": Task("Binary labyrinth", labyrinth, 15, 29),
    "cliff": Task("Cliff", cliff, 36, 47),
    "archer_rooms": Task("Archer's four rooms", archer_rooms, 0, 48),
}
