"""A solved tree, and the plane of the agent's β against the environment's (Figure 5)."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np
from plotly.colors import hex_to_rgb

from cogeo_core.drawing.colours import INK, MUTED, ROUTE, SERIES
from cogeo_core.thermodynamics import TreeSolution
from cogeo_core.world import Floats, Integers

from ...wording import joined
from ..base import Figure, Trace, axis, chart, listed
from .parts import brief, chance, dots, likeliest, line, plain, signed, squash

_BEND = np.linspace(0, 1, 9)
_TURN = 0.26  # the share of a branch's width that it spends turning


def _colour(branch: int) -> str:
    return SERIES[branch % len(SERIES)]


def _places(parents: Integers) -> tuple[Floats, Floats]:
    """[node]: depth and height. Leaves take a row each, and a parent sits amid its children."""
    depth = np.zeros(len(parents))
    for node, parent in enumerate(parents[1:], 1):
        depth[node] = depth[parent] + 1
    leaves = ~np.isin(np.arange(len(parents)), parents)
    height = leaves.cumsum() - 1.0
    for node in np.flatnonzero(~leaves)[::-1]:
        height[node] = height[parents == node][[0, -1]].mean()
    return depth, height


def tree_size(tree: TreeSolution) -> tuple[int, int]:
    """The width and height in pixels below which its labels would collide."""
    depth, height = _places(tree.parents)
    return int(60 + 140 * depth.max()), int(10 + 46 * (height.max() + 1))


def tree_figure(tree: TreeSolution) -> Figure:
    """The tree. A branch's width is its probability, and its colour that of its first move."""
    x, y = _places(tree.parents)
    above, reach = tree.parents[1:], tree.reach
    first = np.cumsum(tree.parents == 0) - 1
    data: list[Trace] = []
    for node, parent in enumerate(above, 1):
        rise = (y[node] - y[parent]) * _BEND**2 * (3 - 2 * _BEND)
        branch = line(
            "", [*(x[parent] + _TURN * _BEND), x[node]], [*(y[parent] + rise), y[node]], ""
        )
        look = {"color": _colour(first[node]), "width": round(1 + 7 * reach[node], 2)}
        data.append(branch | {"line": look, "opacity": 0.9 if reach[node] > 0.005 else 0.5})

    names = plain(tree.labels)
    middle = x[1:] - (1 - _TURN) / 2 - 0.02
    numbers = [
        chance(p) + (f" · R {brief(reward)}" if abs(reward) >= 0.005 else "")
        for p, reward in zip(tree.probabilities[1:], tree.rewards[1:], strict=True)
    ]
    inner = np.unique(above)
    worth = [f"<b>{brief(value)}</b>" for value in tree.values[inner]]
    nodes: Trace = dots("Nodes", x[inner], y[inner], INK) | {
        "customdata": listed(tree.values[inner], 9),
        "hovertext": [
            f"{names[n]}: {tree.movers[n]} at β = {signed(tree.betas[n])}" for n in inner
        ],
        "hovertemplate": "%{hovertext}<br>V = %{customdata:.5~g}<extra></extra>",
        "mode": "markers+text",
        "text": worth,
        "textfont": {"size": 10, "color": "#fff"},
    }
    shapes = ["square" if tree.movers[node] == "agent" else "circle" for node in inner]
    nodes["marker"] |= {"symbol": shapes, "size": 32, "line": {"color": MUTED, "width": 1.5}}
    data += [
        _words(middle, y[1:], names[1:], "top center", 12),
        _words(middle, y[1:], numbers, "bottom center", 11),
        nodes,
    ]
    across = axis(visible=False, range=[0, x.max() or 1])
    down = axis(visible=False, range=[y.max() + 0.5, -0.5])
    return chart(data, across, down, margin={"l": 20, "r": 6, "t": 4, "b": 4})


def _words(x: Floats, y: Floats, texts: Sequence[str], position: str, size: int) -> Trace:
    """Text beside a line. An invisible marker keeps the two apart."""
    look = {"marker": {"size": 8, "opacity": 0}, "textfont": {"size": size, "color": INK}}
    words = {"mode": "markers+text", "text": texts, "textposition": position}
    return dots("", x, y, INK) | look | words


def plane_figure(
    chances: Floats,
    betas: Sequence[float],
    labels: Sequence[str],
    here: tuple[float, float],
    regimes: Mapping[str, tuple[float, float]],
    keys: tuple[str, str],
) -> Figure:
    """The likeliest first move, darker where likelier. Pairs are (agent, environment)."""

    def place(beta: float) -> float:
        return float(np.interp(squash(beta), squash(betas), range(len(betas))))

    tops, greatest = [list(map(likeliest, row)) for row in chances], chances.max(axis=-1)
    # A tie is one more category, after the moves.
    winners = np.array([[top[0] if len(top) == 1 else len(labels) for top in row] for row in tops])
    names, count = [*plain(labels), "Tie"], len(labels) + 1
    colours = [*map(_colour, range(len(labels))), MUTED]
    scale = [
        ((branch + end) / count, "rgba({},{},{},{})".format(*hex_to_rgb(colours[branch]), alpha))
        for branch in range(count)
        for end, alpha in ((0, 0.05), (1, 0.9))
    ]
    plane = {
        "type": "heatmap",
        "z": listed(winners + 0.01 + 0.98 * greatest**2, 3),
        "zmin": 0,
        "zmax": count,
        "colorscale": scale,
        "showscale": False,
        "meta": {"sets": list(keys)},
        "customdata": [[(f"{a:g}", f"{e:g}") for e in betas] for a in betas],
        "text": [
            [f"{joined([names[b] for b in top])}: {chance(p)}" for top, p in zip(*row, strict=True)]
            for row in zip(tops, greatest.tolist(), strict=True)
        ],
        "hovertemplate": "agent %{customdata[0]}, environment %{customdata[1]}<br>%{text}"
        "<extra></extra>",
    }
    key = [dots(names[b], np.nan, np.nan, colours[b], "square") for b in np.unique(winners)]
    rows, columns = np.vectorize(place)(list(regimes.values())).T
    sides = ["top right", "bottom center", "top center", "top center"]  # from left to right
    sides = [sides[rank] for rank in columns.argsort().argsort()]
    named = _words(columns, rows, [f"<b>{name}</b>" for name in regimes], "", 11)
    named |= {"textposition": sides, "marker": dots("", 0, 0, INK)["marker"] | {"size": 9}}
    ends = [place(0), place(math.inf)]
    diagonal = line("", ends, ends, MUTED, "dot")
    marker = dots("", place(here[1]), place(here[0]), ROUTE)
    marker["marker"] |= {"size": 15, "line": {"color": "#fff", "width": 2.5}}
    ticks = [-math.inf, -1, 0, 1, math.inf]
    scaled = {"tickvals": list(map(place, ticks)), "ticktext": list(map(signed, ticks))}
    scaled |= {"range": [-0.5, len(betas) - 0.5]}
    bare = {"showgrid": False, "zeroline": False}
    return chart(
        [plane, diagonal, *key, named, marker],
        axis("pessimist ← environment’s β → optimist", **scaled, **bare),
        axis("agent’s β", **scaled, **bare),
        showlegend=True,
        legend={"orientation": "h", "x": 0, "y": 1, "yref": "container", "yanchor": "top"},
        margin={"l": 8, "r": 12, "t": 46, "b": 8},
    )
