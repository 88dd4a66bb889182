"""One HTML file that needs no server: a β slider over solved maps and their embedding."""

from __future__ import annotations

import json
from html import escape
from pathlib import Path
from string import Template

from cogeo_core import __version__
from cogeo_core.embedding import Shape
from cogeo_core.export import settings_of

from ..compute.standalone import Frames
from ..figures import marks
from ..figures.maps import policy_map
from ..figures.palette import CLASS_COLOURS, GOAL
from ..figures.quantities import quantity
from ..figures.shapes import shape_figure, sweep_frames
from ..sources import ASSETS, PLOTLY_SCRIPT, inline_modules, script_json

_HERE = Path(__file__).parent
_MAPS = ("information", "free_energy")


def standalone_html(frames: Frames, name: str = "") -> bytes:
    first, sweep = frames.solutions[0], frames.sweep
    world, goal = first.world, first.goal
    shape = shape_figure(world, Shape(sweep.frames[0], sweep.stresses[0]))
    mark = marks.dots([goal], ["goal"], GOAL)["trace"]
    shape["data"].append(mark | {"type": "scatter3d", "customdata": [goal], "hoverinfo": "skip"})
    data = {
        "sweep": sweep_frames(sweep),
        "shape": shape,
        "maps": [[policy_map(solution, key) for key in _MAPS] for solution in frames.solutions],
        "opening": sweep.betas.tolist().index(frames.agent.beta),
    }
    settings = settings_of(world, frames.agent) | {"goal": goal, "cogeo": __version__}
    note = ""
    if frames.initial_prior:
        settings["initial_prior"] = frames.initial_prior
        note = f"At β = {frames.agent.beta:g} only, the maps show another solution than usual."
    texts = {
        "note": note,
        "title": name or f"{world.rows} × {world.cols} {world.neighbourhood.title()} grid",
        "goal": str(goal),
        "information": quantity("information", frames.agent).name,
        "settings": json.dumps(settings, ensure_ascii=False),
    }
    sources = {"style": ASSETS / "style.css", "plotly": PLOTLY_SCRIPT}
    page = Template((_HERE / "page.html").read_text("utf-8")).substitute(
        {key: escape(text) for key, text in texts.items()}
        | {key: path.read_text("utf-8") for key, path in sources.items()},
        legend="".join(f'<span style="--dot:{c}">{n}</span>' for n, c in CLASS_COLOURS.items()),
        data=script_json(data),
        modules=inline_modules(_HERE / "page.js"),
    )
    return page.encode()
