"""The edges of a world that is drawn as nodes: which there are, and the curve of each."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from ..world import Floats, Integers, Mask, World

NODE_RADIUS = 0.28
MAX_EDGES = 20_000  # past this, each state keeps only its likeliest
_MAX_LANES = 3  # more actions than this between two states share one edge
_LANE_GAP, _DETOUR = 0.26, 0.5  # how far the middle of an edge moves sideways


@dataclass(frozen=True, eq=False)
class Edges:
    """Directed edges. Two that join the same states in opposite directions share a curve.

    Attributes
    ----------
    starts, ends : array of int, shape (edge,)
    curves : array, shape (edge, 3, 2)
        Quadratic Bézier curves, from centre to centre.
    one_way : array of bool, shape (edge,)
    jumps : array of bool, shape (edge,)
        One-way edges across the picture, such as the return from a cliff. They are drawn faintly.
    chances : sparse array, shape (edge, state × action)
        The chance that an action takes the edge.
    """

    starts: Integers
    ends: Integers
    curves: Floats
    one_way: Mask
    jumps: Mask
    chances: csr_array

    @property
    def lengths(self) -> Floats:
        """[edge]: the distance between its ends, which is never quite 0."""
        return np.asarray(np.hypot(*(self.curves[:, 2] - self.curves[:, 0]).T).clip(1e-9))

    @property
    def distinct(self) -> Mask:
        """[edge]: True for one edge on each curve."""
        return self.one_way | (self.starts < self.ends)

    def at(self, first: Floats | float, second: Floats | float | None = None) -> Floats:
        """[edge, 2]: the point a share of the way along, or the control point between two."""
        s, t = (np.reshape(each, (-1, 1)) for each in (first, first if second is None else second))
        start, control, end = self.curves.transpose(1, 0, 2)
        return np.asarray((1 - s) * (1 - t) * start + (s + t - 2 * s * t) * control + s * t * end)

    def trimmed(self, gap: float = 0, longest: Floats | float = np.inf) -> Floats:
        """[edge, 3, 2]: the curves from `gap` outside one node to `gap` outside the other."""
        first = np.minimum((NODE_RADIUS + gap) / self.lengths, 0.45)
        last = np.minimum(1 - first, first + longest / self.lengths)
        return np.stack([self.at(first), self.at(first, last), self.at(last)], axis=1)

    def moved(self, offset: Floats) -> Edges:
        return replace(self, curves=self.curves + offset)


def find_edges(world: World, centres: Floats) -> Edges:
    """An edge for each move between two states. Parallel ones fan out, and all avoid nodes."""
    starts, ends, lanes, chances = _moves(world)
    size = world.size
    one_way = ~np.isin(_key(ends, starts, lanes, size), _key(starts, ends, lanes, size))
    _, pair = np.unique(np.minimum(starts, ends) * size + np.maximum(starts, ends), False, True)
    last_lane = np.zeros(len(pair))
    np.maximum.at(last_lane, pair, lanes)

    # The normal depends on the pair of states, and not on the direction of the move.
    first, last = centres[np.minimum(starts, ends)], centres[np.maximum(starts, ends)]
    lengths = np.maximum(np.linalg.norm(last - first, axis=1), 1e-9)
    normals = (last - first) @ [[0, 1], [-1, 0]] / lengths[:, None]
    detour = _DETOUR + 0.02 * lengths
    nodes = KDTree(centres[world.states])
    straight, left, right = (_hits(nodes, first, last, normals.T * detour * k) for k in (0, 1, -1))
    bent = (straight > 0) & (np.minimum(left, right) < straight)
    sideways = bent * np.where(left <= right, detour, -detour)
    sideways += _LANE_GAP * (lanes - last_lane[pair] / 2)
    controls = (first + last) / 2 + 2 * sideways[:, None] * normals
    usual = np.median(lengths) if len(lengths) else 1
    long = one_way & (lengths > 1.9 * usual)
    returns = np.bincount(ends[long], minlength=size)[ends] > 2
    jumps = long & (returns | (straight > 0) | (lengths > 4 * usual))
    curves = np.stack([centres[starts], controls, centres[ends]], axis=1)
    return Edges(starts, ends, curves, one_way, jumps, chances)


def _key(starts: Integers, ends: Integers, lanes: Integers, size: int) -> Integers:
    return (starts * size + ends) * _MAX_LANES + lanes


def _moves(world: World) -> tuple[Integers, Integers, Integers, csr_array]:
    """Each edge's start, end and lane, and `Edges.chances`."""
    size, count = world.size, len(world.actions)
    possible = (world.allowed & world.free[:, None])[..., None] & (world.chances > 0)
    possible &= world.successors != np.arange(size)[:, None, None]
    start, action, _ = np.nonzero(possible)
    end, lane = world.successors[possible], np.zeros_like(start)
    if not world.stochastic:  # each action has an edge of its own
        _, pair, counts = np.unique(start * size + end, return_inverse=True, return_counts=True)
        rank = pair.argsort(kind="stable").argsort() - (counts.cumsum() - counts)[pair]
        lane = rank * (counts[pair] <= _MAX_LANES)
    keys, edge = np.unique(_key(start, end, lane, size), return_inverse=True)
    entries = (world.chances[possible], (edge, start * count + action))
    chances = csr_array(entries, shape=(len(keys), size * count))
    starts, ends, lanes = np.unravel_index(keys, (size, size, _MAX_LANES))
    kept = np.arange(len(keys))
    if len(keys) > MAX_EDGES:
        rank = np.lexsort((-chances.sum(axis=1), starts)).argsort() - starts.searchsorted(starts)
        kept = np.flatnonzero(rank < max(MAX_EDGES // len(world.states), 4))
    return starts[kept], ends[kept], lanes[kept], chances[kept]


def _hits(nodes: KDTree, first: Floats, last: Floats, sideways: Floats) -> Integers:
    """[edge]: how many sampled points of a curve lie on a node other than its two ends."""
    t = np.linspace(0, 1, 18)[1:-1, None, None]
    points = first + t * (last - first) + 4 * t * (1 - t) * sideways.T
    nearest = nodes.query(points, distance_upper_bound=NODE_RADIUS)[0]
    own = np.minimum(*(np.linalg.norm(points - end, axis=2) for end in (first, last)))
    return np.asarray((np.isfinite(nearest) & (own > NODE_RADIUS)).sum(axis=0))
