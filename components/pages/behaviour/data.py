"""Bring data: the card that takes files, and the preview of how they were read."""

from __future__ import annotations

import gzip
import re
from typing import Annotated, Any, Literal

from dash import html
from dash.development.base_component import Component
from pydantic import Base64Bytes, BaseModel, Field

from cogeo_core.drawing.colours import ACCENT
from cogeo_core.drawing.diagram import diagram
from cogeo_core.world import World

from ...compute.behaviour import uploads
from ...compute.behaviour.uploads import Dataset, Preview
from ...config import config
from ...figures.paths import paths_map
from ...ui.cards import card, graph, reading
from ...ui.controls import Widget
from ...ui.panels import action
from ...ui.updates import Children, Event, Plot, Prop, Updates
from ...view import View
from ...wording import counted
from ..export.downloads import Order, offer
from .options import SOURCE, panels, parsed

MOST_FILES = 500
Name = Annotated[str, Field(max_length=1000)]
# An error names the keywords of `read_paths`, in whose place the page has controls.
_KEYWORD = re.compile(r" \((first|swap_axes|y_up)=\w+\)")


class File(BaseModel):
    name: Name
    data: Base64Bytes


class Request(BaseModel):
    """The files and the choices of how to read them, as assets/behaviour/dataset.js sends them."""

    files: list[File] = Field(max_length=MOST_FILES)
    columns: dict[Name, Name] = {}
    goal: Name = ""
    first: Literal[0, 1] = 0
    swap_axes: bool = False
    y_up: bool = False
    bumps: Literal["", "recorded", "hidden"] = ""
    by: Name = ""

    def dataset(self, world: World) -> Dataset:
        """With no files, it is the simulated example. `mtime` keeps its job's key the same."""
        files = tuple((each.name, each.data) for each in self.files)
        files = files or (("simulated.csv", gzip.compress(uploads.example_file(world), mtime=0)),)
        numbering = self.first, self.swap_axes, self.y_up
        return Dataset(files, (*self.columns.items(),), self.goal.strip(), *numbering, self.bumps)


def layout(results: list[Component]) -> Component:
    about = [
        html.P(
            "A table has a row for each state visited, in order. It needs the columns trial, goal, "
            "and state (or row and col). It may have subject, action, and any others to fit by."
        ),
        html.P(
            "The paths must be from the world that is set here. For several worlds, larger files "
            "or other models, use cogeo fit or Python."
        ),
    ]
    most = config().max_upload_bytes
    limit = {"files": MOST_FILES, "sent": most, "read": most * uploads.EXPANSION}
    files = Widget("Files", id="files", limit=limit | {"words": uploads.too_large()})
    paths = card(
        "data-paths",
        "The paths, as read",
        graph("data-paths", "The recorded paths on the world", "plan"),
        reading("data-paths-reading"),
        panel="data_preview",
    )
    parts = [
        card("files", "Fit β to recorded paths", files, about=about, terms=("likelihood",)),
        Widget("WithFiles", paths),
        Widget("WithFiles", results, read=True),
    ]
    return html.Div(parts, className="cards bringing")


@panels.panel
def data_world(view: View) -> Updates:
    """Tells the browser when the files need reading again."""
    if view[SOURCE] != "data":
        return []
    world = {"digest": view.world.digest, "grid": diagram(view.world).edges is None}
    return [Prop("files", "world", world)]


@action
def data_preview(view: View, payload: Any) -> Updates:
    found = uploads.preview(view.world, parsed(Request, payload).dataset(view.world))
    shown = ("headings", "numbering", "foreign", "notices", "left_out", "groupings")
    detail = {key: getattr(found, key) for key in shown} | {"columns": dict(found.columns)}
    detail |= {"error": _KEYWORD.sub("", found.error), "summary": _summary(found)}
    return [
        Plot("data-paths", paths_map(view.world, found.trails, ACCENT)),
        Children("data-paths-reading", _caption(found)),
        Event("previewed", detail),
    ]


def _summary(found: Preview) -> str:
    counts = {"subject": found.subjects, "trial": found.trials, "scored step": found.steps}
    return ", ".join(counted(count, noun) for noun, count in counts.items())


def _caption(found: Preview) -> str:
    if not found.trails:
        return "The paths appear here once the files can be read."
    share = f"{len(found.trails)} of " * (len(found.trails) < found.trials)
    text = f"{share}{counted(found.trials, 'trial')}, each from a dot. Goals are yellow."
    return text + " Impossible steps are pink." * any(each.faulty.any() for each in found.trails)


@offer("left-out", "", "csv")
def left_out_file(view: View, order: Order) -> bytes:
    return uploads.left_out_file(view.world, parsed(Request, order.content).dataset(view.world))


@offer("simulated-paths", "", "csv")
def example_file(view: View, _: Order) -> bytes:
    return uploads.example_file(view.world)
