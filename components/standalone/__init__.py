"""One HTML file that needs no server: a β slider over solved maps and their embedding."""

from __future__ import annotations

import json
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from cogeo_core import __version__
from cogeo_core.drawing.colours import CLASS_COLOURS, GOAL
from cogeo_core.drawing.quantities import quantity
from cogeo_core.embedding import Shape, Sweep
from cogeo_core.export import settings_of
from cogeo_core.world import GridWorld, World

from ..compute.standalone import Frames
from ..figures import marks
from ..figures.base import Figure
from ..figures.maps import policy_map
from ..figures.shapes import SWEEP_SECONDS, shape_figure, sweep_frames
from ..sources import ASSETS, PLOTLY_SCRIPT, inline_modules, script_json
from ..wording import extent, label

_HERE = Path(__file__).parent


def standalone_html(
    frames: Frames,
    name: str = "",
    maps: Sequence[str] = ("information", "free_energy"),
    labels: str = "auto",
) -> bytes:
    """The page, with the two quantities `maps`, and `labels` in their cells."""
    agent, world, goal = frames.agent, frames.solutions[0].world, frames.solutions[0].goal
    betas = [solution.agent.beta for solution in frames.solutions]
    data = {
        "maps": [[policy_map(each, key, labels) for key in maps] for each in frames.solutions],
        "opening": betas.index(agent.beta),
        "sweep": sweep_frames(frames.sweep) if frames.sweep else _without_shapes(betas),
        "shapes": _shapes(world, frames.sweep) if frames.sweep else [],
        "marks": [marks.dots([goal], ["goal"], GOAL)],
    }
    settings = settings_of(world, agent) | {"goal": goal, "cogeo": __version__}
    notes = []
    if frames.shared:
        settings["shared_prior"] = True
        notes.append("All goals share one habit: the mean of their own habits at that β.")
    if frames.initial_prior:
        settings["initial_prior"] = frames.initial_prior
        notes.append(f"At β = {agent.beta:g} only, the maps show another solution than usual.")
    left, right = (quantity(key, agent, world).name for key in maps)
    texts = {
        "note": " ".join(notes),
        "title": name or _title(world),
        "goal": label(world, goal),
        "left": left,
        "right": right,
        "settings": json.dumps(settings, ensure_ascii=False),
    }
    classes = CLASS_COLOURS if isinstance(world, GridWorld) and not world.wrap else {}
    sources = {
        "style": ASSETS / "style.css",
        "shapes": ASSETS / "styles" / "shapes.css",
        "plotly": PLOTLY_SCRIPT,
    }
    page = Template((_HERE / "page.html").read_text("utf-8")).substitute(
        {key: escape(text) for key, text in texts.items()}
        | {key: path.read_text("utf-8") for key, path in sources.items()},
        legend="".join(f'<span style="--dot:{c}">{n}</span>' for n, c in classes.items()),
        data=script_json(data),
        modules=inline_modules(_HERE / "page.js"),
    )
    return page.encode()


def _title(world: World) -> str:
    if isinstance(world, GridWorld):
        return f"{extent(world)} {world.neighbourhood.title()} grid"
    return f"A world of {extent(world)}"


def _shapes(world: World, sweep: Sweep) -> list[Figure]:
    """The shape, and then the same from above, for a browser that cannot draw in 3D."""
    points = sweep.frames[0]
    sizes = range(points.shape[1], 1, -1)
    return [shape_figure(world, Shape(points[:, :size], sweep.stresses[0])) for size in sizes]


def _without_shapes(betas: list[float]) -> dict[str, Any]:
    """A sweep with no points in its frames, so that the same player steps through the maps."""
    count = len(betas)
    seconds = [SWEEP_SECONDS / count] * count
    return {"betas": betas, "stresses": [0] * count, "frames": [[]] * count, "seconds": seconds}
