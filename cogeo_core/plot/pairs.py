"""A `Matrix` or an `Atlas` on a Matplotlib axes."""

from __future__ import annotations

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize

from ..drawing.labels import shortened
from ..drawing.pairs import Atlas, Matrix
from ..drawing.quantities import value_range
from .artists import LITERAL, colour_bar, colour_map, label
from .map_layers import draw_map


def draw_matrix(ax: Axes, shown: Matrix) -> Axes:
    world, states, quantity = shown.world, shown.states, shown.quantity
    norm = Normalize(*value_range(shown.values, quantity))
    cells = ax.imshow(
        shown.values, colour_map(quantity), norm, interpolation="none", origin="upper"
    )
    ticks = np.arange(0, len(states), len(states) // (16 if world.names else 8) + 1)
    names = [shortened(world.name(state), 12) for state in states[ticks]]
    ax.set_xticks(ticks, names, rotation=90 * bool(world.names), **LITERAL)
    ax.set_yticks(ticks, names, **LITERAL)
    ax.set(xlabel="Goal", ylabel="Start")
    ax.xaxis.set(ticks_position="top", label_position="top")
    colour_bar(ax, cells, quantity)
    return ax


def draw_atlas(ax: Axes, atlas: Atlas) -> Axes:
    (width, height), first = atlas.size, atlas.tiles[0][0]
    drawn = first.diagram
    ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal")
    ax.set_axis_off()
    for shown, (x, y) in atlas.tiles:
        share = (x, height - y - drawn.height, drawn.width, drawn.height) / np.tile(atlas.size, 2)
        draw_map(ax.inset_axes(share, in_layout=False), shown, colorbar=False)
        if drawn.edges:
            name = shortened(atlas.world.name(shown.goals[0]))
            below = np.array([x + drawn.width / 2, y + drawn.height + 0.3])
            label(ax, below, name, min(0.9, 1.6 * drawn.width / len(name)), rcParams["text.color"])
    scale = ScalarMappable(Normalize(*first.range), colour_map(first.quantity))
    colour_bar(ax, scale, first.quantity)
    return ax
