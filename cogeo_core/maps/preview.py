"""A map that has been read but not yet applied, and the world it becomes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from .. import checks
from ..world import GridWorld, World
from .doubts import Doubt, find_doubt
from .grid import GRAPHS, NUMBER, Grid, MapError, listed
from .legend import ROLES, assign_roles
from .saved import SETTINGS

MAX_SYMBOLS = 64
# What the author of a maze almost always means, where the format does not say.
USUAL_MOVES = {"neighbourhood": "manhattan"}


@dataclass(frozen=True)
class Map:
    """A world, with the start and goal that its file marks and notices of what was assumed.

    Attributes
    ----------
    world : World
        A GridWorld, unless the file holds a graph or another kind of saved world.
    start, goal : int or None
        The marked states.
    notices : tuple of str
        What the reader had to assume.
    name : str
        The maze's name in the file, or else the file's.

    Examples
    --------
    >>> Map(GridWorld(3, 3), goal=8, name="room").goal
    8
    """

    world: World
    start: int | None = None
    goal: int | None = None
    notices: tuple[str, ...] = ()
    name: str = ""


@dataclass(frozen=True)
class SavedPreview:
    """A saved world that is no grid. It is complete, so there is nothing to choose."""

    loaded: Map
    format: str = "cogeo"
    names: tuple[str, ...] = ()

    def to_map(self, **settings: Any) -> Map:
        if given := [key for key, value in settings.items() if value is not None]:
            raise MapError(f"this saved world is made of arrays, so it cannot take {listed(given)}")
        return self.loaded


@dataclass(frozen=True)
class Symbol:
    """An entry of the legend. `role` is None until it is assigned; `place` is its first use."""

    text: str
    role: str | None
    count: int
    place: str


@dataclass(frozen=True)
class Preview:
    """A map's symbols and their roles. Unknown symbols are listed here; `to_map` refuses them.

    `cells` holds each state's symbol, `names` the mazes of a file that has them by name, and
    `settings` the GridWorld keywords that the file sets. `start` and `goal` are those that it
    gives by number. `doubt` says why the legend may be wrong, and whether `to_map` refuses it.
    """

    format: str
    name: str
    names: tuple[str, ...]
    rows: int
    cols: int
    cells: tuple[str, ...]
    legend: tuple[Symbol, ...]
    notices: tuple[str, ...]
    settings: Mapping[str, Any]
    start: int | None = None
    goal: int | None = None
    doubt: Doubt | None = None

    @property
    def roles(self) -> dict[str, str | None]:
        return {symbol.text: symbol.role for symbol in self.legend}

    @property
    def unknown(self) -> tuple[Symbol, ...]:
        return tuple(symbol for symbol in self.legend if symbol.role is None)

    def to_map(self, **settings: Any) -> Map:
        """Build the world. Keywords of GridWorld that are not None override the file's."""
        given = {key: value for key, value in settings.items() if value is not None}
        for key in given:
            checks.one_of("a grid's setting", key, SETTINGS)
        if self.doubt and self.doubt.stops:
            raise MapError(self.doubt.message)
        roles = self.roles
        states = {r: [s for s, cell in enumerate(self.cells) if roles[cell] == r] for r in ROLES}
        if len(states["wall"]) == len(self.cells):
            raise MapError(f"every symbol ({listed(roles)}) is read as a wall; say which are walls")
        world = GridWorld(
            self.rows, self.cols, walls=states["wall"], **{**USUAL_MOVES, **self.settings, **given}
        )
        notices = list(self.notices)

        def mark(role: str, saved: int | None) -> int | None:
            found = states[role] if saved is None else [world.check_state(role, saved)]
            if len(found) > 1:
                notices.append(
                    f"The map has {len(found):,} {role}s; the first, {found[0]}, is used."
                )
            return found[0] if found else None

        start, goal = mark("start", self.start), mark("goal", self.goal)
        return Map(world, start, goal, tuple(notices), self.name)


def preview_grid(
    grid: Grid,
    name: str,
    walls: Collection[str] | None,
    roles: Mapping[str, str] | None,
    digit_costs: bool,
) -> Preview:
    cells = tuple(cell for row in grid.rows for cell in row.cells)
    counts, cols = Counter(cells), len(grid.rows[0].cells)
    if len(counts) > MAX_SYMBOLS:
        raise MapError(
            f"the map has {len(counts):,} different symbols ({listed(counts, 5)}); the limit is "
            f"{MAX_SYMBOLS}. Round a grid of measurements to 0 and 1 first. {GRAPHS}"
        )
    costs = {s: float(s) for s in counts if digit_costs and NUMBER.fullmatch(s)}
    assigned, chosen, notices = assign_roles(counts, grid.format, walls, roles, costs)
    priced = {s: cost for s, cost in costs.items() if cost > 0 and assigned[s] == "free"}
    terrain = {"terrain": [priced.get(cell, 1) for cell in cells]} if priced else {}
    legend = []
    for text, count in counts.items():
        row, col = divmod(cells.index(text), cols)
        legend.append(Symbol(text, assigned[text], count, grid.place(grid.rows[row], col)))
    doubt = find_doubt(grid, assigned, {*chosen, *costs})
    if doubt and not doubt.stops:
        notices.append(doubt.message)
    return Preview(
        format=grid.format,
        name=name if grid.name is None else grid.name,
        names=grid.names,
        rows=len(grid.rows),
        cols=cols,
        cells=cells,
        legend=tuple(legend),
        notices=(*grid.notices, *notices),
        settings={**grid.settings, **terrain},
        start=grid.start,
        goal=grid.goal,
        doubt=doubt,
    )
