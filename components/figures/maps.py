"""Maps of any world: its states coloured by a quantity, with the policy drawn over them.

The first trace is always a heatmap, which holds the colour scale. A square grid's cells are that
heatmap. Hexagons and nodes are in the SVG image, and the trace `states` answers the pointer. The
nodes' names are a second image, in place of which the page writes its own (graphs/node-names.js).
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from cogeo_core.drawing.colours import EMPTY, colour_scale
from cogeo_core.drawing.diagram import ROOM_FOR_VALUES, diagram
from cogeo_core.drawing.edges import NODE_RADIUS
from cogeo_core.drawing.labels import described, name_places, name_size
from cogeo_core.drawing.maps import ROOM_FOR_ARROWS, StateMap
from cogeo_core.drawing.quantities import Quantity
from cogeo_core.solver import Solution
from cogeo_core.world import Floats, GridWorld, Mask, World

from ..wording import cell_format, percent
from .base import CLEAR, Figure, Trace, colour_bar, listed, literal
from .overlay import image, node_names, overlay

# The longest sides at which each detail can still be made out.
ROOM_FOR_LABELS, ROOM_FOR_GAPS, ROOM_IN_NODES = 15, 25, 6
MARGIN = {"l": 6, "r": 6, "t": 10, "b": 50, "autoexpand": False}
Click = str | Literal[False] | None


def policy_map(solution: Solution, quantity: str = "free_energy", labels: str = "auto") -> Figure:
    """Policy arrows over `information`, `free_energy`, `steps` or `live`."""
    return _figure(StateMap.of(solution, quantity), labels, None, True)


def grid_map(
    world: World,
    values: Floats,
    quantity: Quantity,
    *,
    goal: int | None = None,
    policy: Floats | None = None,
    cut_off: Mask | None = None,
    labels: str = "auto",
    click: Click = None,
    marks: bool = True,
    span: tuple[float, float] | None = None,
) -> Figure:
    """A map of `values` [state]. Infinite values are hatched, as `cut_off` states are.

    `labels` is auto, values, states or none. On the page, a click sets the key `click` (by default
    whatever the reader chose), and the start and route are drawn if `marks` is true. `span`
    fixes the ends of the colour scale.
    """
    goals = () if goal is None else (goal,)
    shown = StateMap(world, values, quantity, goals, policy, cut_off, span)
    return _figure(shown, labels, click, marks)


def has_arrows(world: World) -> bool:
    """Whether a map of this world has room for its policy."""
    return diagram(world).kind == "nodes" or diagram(world).side <= ROOM_FOR_ARROWS


def _figure(shown: StateMap, labels: str, click: Click, marks: bool) -> Figure:
    world, drawn, quantity = shown.world, shown.diagram, shown.quantity
    texts = _texts(shown, labels)
    named = labels != "none" and drawn.edges is not None and texts != _numbers(world)
    shown = replace(shown, texts=texts, names=named)
    traces = [scale_trace(quantity, *shown.range)]
    if isinstance(world, GridWorld) and drawn.kind == "squares":
        traces[0] = heatmap(shown.values.reshape(world.rows, -1), quantity, *shown.range)
        hover = f"State %{{customdata}}<br>{hover_value('z', quantity)}"
        if world.terrain:
            traces[0]["text"] = np.reshape(list(world.terrain), (world.rows, -1)).tolist()
            hover += "<br>It costs %{text} to enter"
        traces[0] |= dict.fromkeys(("xgap", "ygap"), int(drawn.side <= ROOM_FOR_GAPS))
        traces[0]["customdata"] = np.arange(world.size).reshape(world.rows, -1).tolist()
        traces[0]["hovertemplate"] = hover + "<extra></extra>"
    else:
        traces.append(_states(shown, labels))
    content = overlay(replace(shown, names=False))
    layout = frame(content, drawn.width, drawn.height, drawn.kind == "squares")
    if named:
        layout["images"] += frame(node_names(drawn), drawn.width, drawn.height)["images"]
    meta = picture("map", world, click, marks) | {"labels": _labels(shown)}
    figure = Figure(traces, **layout, meta=meta)
    figure.source = shown
    return figure


def _labels(shown: StateMap) -> dict[str, Any] | None:
    """The texts' font size, and each one's middle, baseline and length, for a route to avoid."""
    if shown.texts is None:
        return None
    (places, size), lengths = shown.text_places(), np.array(list(map(len, shown.texts)))
    texts = np.column_stack([places - [0.5, 0.5 - 0.35 * size], lengths])
    return {"size": size, "texts": listed(texts[shown.reached & (lengths > 0)], 2)}


def scale_trace(quantity: Quantity, low: float, high: float) -> Trace:
    """A heatmap out of sight, for its colour bar."""
    hidden = {"x": [-9], "y": [-9], "hoverinfo": "skip"}
    return heatmap(np.array([[low]]), quantity, low, high) | hidden


def heatmap(values: Floats, quantity: Quantity, low: float, high: float) -> Trace:
    return {
        "type": "heatmap",
        "name": quantity.name,
        "z": listed(values),
        "zmin": low,
        "zmax": high,
        "colorscale": colour_scale(quantity.scale),
        "colorbar": colour_bar(quantity.unit, tickformat=".2~%" if quantity.share else ""),
        "hoverongaps": False,
    }


def targets(centres: Floats, hovers: Sequence[str], customdata: Any) -> Trace:
    """An unseen trace that answers the pointer at each of a diagram's `centres`."""
    x, y = listed((centres - 0.5).T, 2)
    hover = {"hovertext": hovers, "hoverinfo": "text", "customdata": customdata}
    return {"type": "scatter", "name": "states", "mode": "none", "x": x, "y": y} | hover


def _states(shown: StateMap, labels: str) -> Trace:
    world, drawn = shown.world, shown.diagram
    # A grid's walls can be clicked, to take them away.
    states = (world.states if drawn.edges else np.arange(world.size)).tolist()
    notes = [""] * world.size
    if isinstance(world, GridWorld) and world.terrain:
        notes = [f"<br>It costs {cost:g} to enter" for cost in world.terrain]
    elif drawn.edges and shown.policy is not None:  # no arrow shows this
        stays = (world.chances * (np.arange(world.size) == world.successors.T).T).sum(axis=2)
        chances = (np.nan_to_num(shown.policy) * stays).sum(axis=1) * ~shown.is_goal
        notes = [f"<br>Stays put: {percent(each)}" * (each >= 0.005) for each in chances.tolist()]
    name, values = shown.quantity.name, shown.values.tolist()
    hovers = [
        f"{state_title(world, s)}<br>{name}: {written(values[s], shown.quantity)}{notes[s]}"
        if world.free[s]
        else "Wall"
        for s in states
    ]
    table = {"names": [world.name(s) for s in states], "values": listed(shown.values[states])}
    naming = _naming(shown) | {"wanted": labels == "states"} if drawn.edges else {}
    return targets(drawn.centres[states], hovers, states) | {"meta": table | naming}


def _naming(shown: StateMap) -> dict[str, Any]:
    """What the page needs to name the nodes. `sides` says where each name would cross no edge."""
    world, drawn, sides = shown.world, shown.diagram, None
    offsets = (name_places(drawn, name_size(drawn)) - drawn.centres)[world.states].round(6)
    if shown.names and np.isfinite(offsets).any():
        signs = np.sign(np.nan_to_num(offsets, nan=1)).astype(int).tolist()
        down, across = ("middle", "bottom", "top"), ("center", "right", "left")
        sides = [f"{down[y]} {across[x]}" for x, y in signs]
    numbered = shown.texts == _numbers(world)
    return {"sides": sides, "goals": list(shown.goals), "numbered": numbered, "radius": NODE_RADIUS}


def frame(content: str, width: float, height: float, squares: bool = False) -> dict[str, Any]:
    """A layout that holds an SVG. As in a heatmap, the first square's centre is at 0."""
    corner = {"xref": "x", "yref": "y", "x": -0.5, "y": -0.5, "sizing": "stretch"}
    size = {"source": image(content, width, height), "sizex": width, "sizey": height}
    axis = {"visible": False, "fixedrange": True, "constrain": "domain"}
    return {
        "images": [corner | size],
        "xaxis": axis | {"range": [-0.5, width - 0.5]},
        "yaxis": axis | {"range": [height - 0.5, -0.5], "scaleanchor": "x"},
        "margin": MARGIN,
        "plot_bgcolor": EMPTY if squares else CLEAR,
        "dragmode": False,
        "hoverdistance": 30,
    }


def picture(kind: str, world: World, click: Click, marks: bool) -> dict[str, object]:
    """The `layout.meta` by which the browser knows a picture of states."""
    grid = {"rows": world.rows, "cols": world.cols} if isinstance(world, GridWorld) else {}
    return {"picture": kind, "cells": diagram(world).kind, "click": click, "marks": marks, **grid}


def stage(world: World, states: Sequence[int]) -> dict[str, object]:
    """What the browser needs to move something over a map, through these states."""
    drawn = diagram(world)
    centres = dict(zip(states, listed(drawn.centres[list(states)], 2), strict=True))
    size = {"width": drawn.width, "height": drawn.height, "radius": 0.22 if drawn.edges else 0.36}
    return size | {"centres": centres, "margin": MARGIN}


def state_title(world: World, state: int) -> str:
    """A state's name for a Plotly label."""
    return f"State {state}" if world.names is None else literal(described(world, state))


def hover_value(variable: str, quantity: Quantity) -> str:
    form = ".3~%}" if quantity.share else f".5~r}} {quantity.unit}"
    return f"{quantity.name}: %{{{variable}:{form}"


def written(value: float, quantity: Quantity) -> str:
    if not np.isfinite(value):
        return "no value"
    return percent(value) if quantity.share else f"{value:.5g} {quantity.unit}"


def _numbers(world: World) -> list[str]:
    return list(map(str, range(world.size)))


def _texts(shown: StateMap, labels: str) -> list[str] | None:
    """What is written in the states. A node has its number, unless it has a name beside it."""
    world, values, side = shown.world, shown.values, shown.diagram.side
    if labels == "none" or side > ROOM_FOR_LABELS:
        return None
    if labels == "states" or (labels == "auto" and shown.diagram.edges and world.names is None):
        return _numbers(world) if world.names is None else None
    if labels == "auto" and side > (ROOM_IN_NODES if shown.diagram.edges else ROOM_FOR_VALUES):
        return None
    whole = (values == values.round())[np.isfinite(values)].all()
    write = percent if shown.quantity.share else "{:z.0f}".format if whole else cell_format(values)
    return [
        write(value).replace(" ", "") if np.isfinite(value) else "" for value in values.tolist()
    ]
