"""An embedding on a flat axes: as it is in two dimensions, and as a camera sees it in three."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import EllipseCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba, to_rgba_array
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from .. import checks
from ..drawing import labels as naming
from ..drawing import mesh
from ..drawing.camera import HALF_VIEW, project
from ..drawing.colours import CLASS_COLOURS, GOAL, INK, MESH, MUTED, ROUTE, SHEET, class_colours
from ..drawing.maps import Mark
from ..drawing.mesh import Sheet
from ..embedding import Shape
from ..routes import Route, check_route
from ..world import STATE_CLASSES, Floats, GridWorld, World, check_world
from .artists import axes, backing, colour_bar, colour_map, label, lines, paper, polygons
from .values import per_state

_PIXELS = 300  # the shape's width, in the pixels of `mesh.dot_sizes`
_TYPE, _MARK = 1 / 26, 1 / 52  # of the picture's width: a label's height, and a mark's radius


def shape(
    world: World,
    shape: Shape,
    ax: Axes | None = None,
    *,
    values: ArrayLike | Mapping[Any, float] | None = None,
    name: str = "",
    route: Route | Iterable[int | str] | None = None,
    labels: bool | Iterable[int | str] = False,
    camera: Mapping[str, Any] | None = None,
    legend: bool = False,
) -> Axes:
    """Draw an embedding: its states, the mesh between neighbours, and a grid's surface.

    Parameters
    ----------
    world : World
    shape : Shape
        From `embed`, in two or three dimensions.
    ax : matplotlib.axes.Axes, optional
        An ordinary, flat axes.
    values : array, dict or Series, optional
        Colours the states, as in `state_values`. By default they have their class's colour.
    name : str
        The label of the colour bar for `values`.
    route : Route, or sequence of states, optional
    labels : bool, or sequence of states
        The states to name, or True for as many as there is room for.
    camera : dict, optional
        `eye`, `center` and `up`, each (x, y, z), as in a Plotly scene: the shape fills a cube of
        side 1 about the origin. The default is the dashboard's, `{"eye": (0.26, -0.76, 1.12)}`.
    legend : bool
        Whether to name the colours of a grid's classes, below the shape.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import cogeo_core as cg
    >>> world = cg.GridWorld(5, 5)
    >>> ax = shape(world, cg.embed(cg.solve_all(world, beta=1)), labels=[0, 24])
    >>> [text.get_text() for text in ax.texts]
    ['0', '24']
    """
    if not isinstance(shape, Shape) or len(shape.points) != check_world(world).size:
        raise checks.refuse("shape", shape, f"a Shape of this world's {world.size} state numbers")
    marks = []
    if route is not None:
        stops = check_route(world, route.states if isinstance(route, Route) else route)
        marks.append(Mark(stops, ROUTE, line=True))
        for states, colour in ((stops[:1], "#fff"), (stops[1:-1], ROUTE), (stops[-1:], GOAL)):
            marks.append(Mark(states, colour, texts=[world.name(state) for state in states]))
    named = world.states.tolist() if labels is True else []
    if not isinstance(labels, bool):
        named = list(world.check_states("labels", list(labels)))
    tint = None if values is None else per_state(world, values, name)
    return draw_shape(axes(ax), Sheet(world, shape.points, tint, named), marks, camera, legend)


def draw_shape(
    ax: Axes,
    sheet: Sheet,
    marks: Sequence[Mark] = (),
    camera: Mapping[str, Any] | None = None,
    legend: bool = False,
) -> Axes:
    world, solid = sheet.world, sheet.points.shape[1] == 3
    places, depths = (
        project(sheet.points, camera) if solid else (sheet.points, np.zeros(world.size))
    )
    seen = np.flatnonzero(np.isfinite(places[:, 0]))
    if not len(seen):
        raise ValueError("the camera sees none of the states: turn it towards the shape")
    # A camera that has moved in close sees only a part.
    bound = np.array([1.5, 1.1]) * HALF_VIEW if solid else np.inf
    low, high = (np.clip(end(places[seen], axis=0), -bound, bound) for end in (np.min, np.max))
    width = float((high - low).max()) or 1.0
    far = np.nan_to_num((depths - depths[seen].min()) / (np.ptp(depths[seen]) or 1))

    scale = None
    colours = to_rgba_array(class_colours(world))
    if sheet.colour:
        norm, cmap = Normalize(*mesh.dot_range(*sheet.colour)), colour_map(sheet.colour[1])
        scale = ScalarMappable(norm, cmap.with_extremes(bad=MUTED))
        colours = scale.to_rgba(np.ma.masked_invalid(sheet.colour[0]))
    if solid:
        _surface(ax, world, places, far, colours if scale else None)
    edges = mesh.mesh_edges(world)
    faded = np.tile(to_rgba(MESH), (len(edges), 1))
    faded[:, 3] = 1 - 0.6 * far[edges].mean(axis=1)
    lines(ax, places[edges], width / _PIXELS, faded, gid="mesh")

    sizes = np.zeros(world.size)
    sizes[world.states] = mesh.dot_sizes(world, by_class=not scale) * width / _PIXELS
    order = seen[np.argsort(-far[seen], kind="stable")]
    rim = MESH if scale else paper(ax)
    _dots(ax, places[order], (sizes * (1.2 - 0.35 * far))[order], colours[order], rim, "states")
    _marks(ax, sheet, marks, places, order[::-1], width, (low, high))

    low, high = low - 0.07 * width, high + 0.07 * width
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    ax.set_axis_off()
    if sheet.colour and scale:
        colour_bar(ax, scale, sheet.colour[1])
    elif legend and isinstance(world, GridWorld):
        _class_legend(ax, world)
    return ax


def _class_legend(ax: Axes, world: GridWorld) -> None:
    names = [STATE_CLASSES[index] for index in np.unique(world.classes[world.states])]
    dots = [Line2D([], [], color=CLASS_COLOURS[name], marker="o", linestyle="") for name in names]
    place: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "frameon": False}
    ax.legend(dots, names, ncols=3, handletextpad=0, columnspacing=0.8, fontsize="small", **place)


def _surface(ax: Axes, world: World, places: Floats, far: Floats, colours: Floats | None) -> None:
    """Translucent triangles, from back to front."""
    triangles = mesh.triangles(world)
    triangles = triangles[np.isfinite(places[triangles]).all(axis=(1, 2))]
    triangles = triangles[np.argsort(-far[triangles].sum(axis=1), kind="stable")]
    if colours is None:
        tint = Normalize()(np.ma.masked_array(mesh.sheet_tint(world), ~world.free))
        colours = LinearSegmentedColormap.from_list("sheet", SHEET)(tint)
    polygons(ax, places[triangles], colours[triangles].mean(axis=1), alpha=0.4, gid="sheet")


def _dots(ax: Axes, places: Floats, sizes: Any, colours: Any, rim: Any, gid: str) -> None:
    where: dict[str, Any] = {"units": "xy", "offsets": places, "offset_transform": ax.transData}
    look = {"facecolors": colours, "edgecolors": rim, "linewidths": 0.6 if rim is INK else 0.25}
    ax.add_collection(EllipseCollection(sizes, sizes, 0, gid=gid, **where | look), autolim=False)


def _marks(
    ax: Axes,
    sheet: Sheet,
    marks: Sequence[Mark],
    places: Floats,
    nearest_first: Iterable[int],
    width: float,
    frame: tuple[Floats, Floats],
) -> None:
    """Routes and marked states, in front of all else, and then every label that has room."""
    radius, size = _MARK * width, _TYPE * width
    inside = np.asarray(((frame[0] <= places) & (places <= frame[1])).all(axis=1))
    marked: list[int] = []
    texts: list[tuple[int, str]] = []
    for mark in sorted(marks, key=lambda mark: not mark.line):
        points = places[list(mark.states)]
        if mark.line:
            lines(ax, points[None], 0.9 * radius, paper(ax), alpha=0.8)
            lines(ax, points[None], 0.5 * radius, mark.colour, gid="route")
        elif len(points):
            _dots(ax, points, 2 * radius, mark.colour, INK, "marks")
            marked += mark.states
            texts += zip(mark.states, mark.texts, strict=False)
    bold = len(texts := [(state, text) for state, text in texts if text and inside[state]])
    others = set(sheet.named) - {s for s, text in texts if text == sheet.world.name(s)}
    order = sheet.named if len(sheet.named) < 10 else nearest_first
    texts += [(s, sheet.world.name(s)) for s in order if s in others and inside[s]]
    words = [naming.shortened(text) for _, text in texts]
    dots, points = places[marked + sorted(others)], places[[state for state, _ in texts]]
    centres = naming.place(points, words, size, 1.25 * radius, dots, places[inside], insist=bold)
    for index in np.flatnonzero(np.isfinite(centres[:, 0])):
        look = {"bbox": backing(paper(ax)), "weight": "bold" if index < bold else "normal"}
        label(ax, centres[index], words[index], size, rcParams["text.color"], **look)
