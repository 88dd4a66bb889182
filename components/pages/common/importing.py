"""Reading an upload or pasted text for the import dialog (assets/editor/import-dialog.js).

Nothing here changes the view. The dialog is sent the changes, and makes them on Apply.
"""

from __future__ import annotations

import re
from dataclasses import asdict
from typing import Any

import numpy as np
from dash.development.base_component import Component
from pydantic import Base64Bytes, BaseModel

from cogeo_core import checks, limits
from cogeo_core.drawing.colours import ACCENT, GOAL, ROUTE, WALL
from cogeo_core.drawing.diagram import diagram
from cogeo_core.drawing.labels import shortened
from cogeo_core.maps import ROLES, SEPARATORS, GraphPreview, Map, Preview, preview_map
from cogeo_core.maps.preview import USUAL_MOVES
from cogeo_core.world import GridWorld, World

from ...config import config
from ...figures.plans import plan
from ...figures.thumbnails import outline
from ...ui.controls import Widget
from ...ui.panels import action
from ...ui.updates import Event, Updates
from ...view import View, keys
from ...view.places import far_apart
from ...wording import counted, named, state_noun
from .placing import world_changes

MOST_RULES = 12  # edge attributes offered as names for the actions
_PYTHON_HINT = re.compile(r" \(walls=[^)]*\)")  # the dialog has buttons for this
COLOURS = {"free": None, "wall": WALL, "start": ACCENT, "goal": GOAL, None: ROUTE}
# The dialog's choice of moves: each label, and the settings that it stands for.
MOVES: dict[str, dict[str, Any]] = {
    "Four": {"neighbourhood": "manhattan", "cut_corners": True},
    "Six, on hexagons": {"neighbourhood": "hex", "cut_corners": True},
    "Eight": {"neighbourhood": "moore", "cut_corners": True},
    "Eight, no cut corners": {"neighbourhood": "moore", "cut_corners": False},
}


class Rules(BaseModel):
    """The dialog's choices of how a grid or a graph becomes a world."""

    moves: str | None = None
    actions: str | None = None
    cost: str | None = None
    directed: bool | None = None
    blocked: str = "bump"


class Upload(Rules):
    """A file, and the dialog's choices. The fields added here are keywords of `preview_map`."""

    data: Base64Bytes
    filename: str = ""
    name: str | None = None
    roles: dict[str, str] = {}
    walls: list[str] | None = None
    digit_costs: bool = False
    kind: str | None = None
    separator: str | None = None
    skip: int | None = None
    index: bool | None = None
    cell_size: float | None = None


def layout(again: bool = False) -> Component:
    """The dialog's button. With `again`, it opens on the file that the view's world came from."""
    choices = {"roles": ROLES, "separators": list(SEPARATORS)}
    limit = {"limit": config().max_upload_bytes, "tooLarge": _too_large()}
    return Widget("Importer", **choices, **limit, again=again)


def _too_large() -> str:
    limit = config().max_upload_bytes
    advice = "Crop the map, or save it as text with one character a cell."
    if limit < limits.MAX_MAP_BYTES:
        advice = f"`cogeo solve` and Python's load_world take {limits.MAX_MAP_BYTES:,} bytes."
    return f"The map is larger than this server's limit of {limit:,} bytes. {advice}"


@action
def read_map(view: View, payload: Any) -> Updates:
    upload = Upload.model_validate(payload)
    if len(upload.data) > config().max_upload_bytes:
        raise ValueError(_too_large())
    options = {key: value for key, value in upload if key not in Rules.model_fields}
    preview = preview_map(**options, max_side=config().max_side)
    shown: dict[str, Any] = {"format": preview.format, "names": preview.names, "summary": []}
    settings: dict[str, Any] = {}
    if isinstance(preview, Preview):
        settings = _grid_settings(preview, upload, view)
        shown |= _grid_preview(preview, settings)
    elif isinstance(preview, GraphPreview):
        settings = _graph_settings(preview, upload)
        shown |= _graph_preview(preview, settings)
    try:
        loaded = preview.to_map(**settings)
        shown |= _outcome(loaded, view) | {"summary": shown["summary"] + _summary(loaded.world)}
    except ValueError as error:
        # Another legend or rule may put this right, so the choices are still shown.
        shown["error"] = _PYTHON_HINT.sub("", str(error))
    shown["notices"] = [_PYTHON_HINT.sub("", notice) for notice in shown.get("notices", ())]
    return [Event("map", shown)]


def _grid_settings(preview: Preview, rules: Rules, view: View) -> dict[str, Any]:
    # A plain map says nothing of slips and bumps, so the reader's choices stay.
    kept = {
        "slip": view[keys.SLIP],
        "bump_cost": view[keys.BUMP_COST],
        "blocked": view[keys.BLOCKED],
    }
    moves = MOVES[checks.one_of("moves", rules.moves, MOVES)] if rules.moves else {}
    return {**kept, **USUAL_MOVES, **preview.settings, **moves}


def _grid_preview(preview: Preview, settings: dict[str, Any]) -> dict[str, Any]:
    roles, moves = preview.roles, {"cut_corners": True} | settings
    used = next(
        label
        for label, each in MOVES.items()
        if each["neighbourhood"] == moves["neighbourhood"]
        and (each["neighbourhood"] != "moore" or each["cut_corners"] == moves["cut_corners"])
    )
    return {
        "name": preview.name,
        "summary": [f"{preview.rows} × {preview.cols}"],
        "picture": plan([COLOURS[roles[cell]] for cell in preview.cells], preview.cols),
        "aspect": preview.cols / preview.rows,
        "legend": [asdict(each) | {"colour": COLOURS[each.role]} for each in preview.legend],
        "notices": preview.notices,
        "wallChoices": preview.doubt.walls if preview.doubt else (),
        "rules": {"offered": {"moves": list(MOVES)}, "used": {"moves": used}},
    }


def _graph_settings(preview: GraphPreview, rules: Rules) -> dict[str, Any]:
    stated = next((key for key in preview.costs if str(key).lower() == "cost"), None)
    return {
        "actions": rules.actions or next(iter(preview.rules), "order"),
        "cost": rules.cost or stated,
        "directed": preview.directed if rules.directed is None else rules.directed,
        "blocked": rules.blocked,
    }


def _graph_preview(preview: GraphPreview, settings: dict[str, Any]) -> dict[str, Any]:
    # A rule that fails is offered too: it may work with other settings, and its error says why not.
    attributes = [key for key in preview.edges[0][2] if key not in preview.costs][:MOST_RULES]
    rules = dict.fromkeys([*preview.rules, "destination", "direction", *attributes, "order"])
    stated = any(str(key).lower() == "cost" for key in preview.costs)
    offered = {"actions": list(rules), "cost": [*[""] * (not stated), *preview.costs]}
    return {
        "name": preview.name,
        "summary": [counted(len(preview.edges), "edge")],
        "rules": {"offered": offered, "used": settings | {"cost": settings["cost"] or ""}},
    }


def _summary(world: World) -> list[str]:
    parts = [counted(len(world.states), state_noun(world))]
    if not isinstance(world, GridWorld):
        names = shortened(", ".join(world.actions), 70)
        parts.append(f"{counted(len(world.actions), 'action')}: {names}")
    return parts


def _same_states(world: World, view: View) -> bool:
    if not view[keys.SOURCE] or isinstance(world, GridWorld):
        return False
    return world.names == view.world.names and np.array_equal(world.free, view.world.free)


def _outcome(loaded: Map, view: View) -> dict[str, Any]:
    """What Apply would do, and a picture of it."""
    world, notices = loaded.world, list(loaded.notices)
    ends = loaded.start, loaded.goal
    if ends == (None, None) and _same_states(world, view):  # as when only the rules have changed
        ends = view.start, view.goal
    start, goal = far_apart(world, *ends)
    changes = world_changes(world, start, goal, loaded.name)
    if view[keys.WRAP] and isinstance(world, GridWorld) and not world.wrap:
        notices.append("Opposite edges will no longer be joined. Join them again under World.")
    for role, marked, state in (("start", loaded.start, start), ("goal", loaded.goal, goal)):
        if marked is None:
            notices.append(f"The map marks no {role}, so {named(world, state)} is used.")
    if len(world.states) > (limit := config().max_geometry_states):
        most = counted(limit, state_noun(world))
        notices.append(f"The maps of one goal will work, but the geometry takes up to {most}.")
    drawn = diagram(world)
    return {
        "name": loaded.name,
        "picture": outline(world, {start: ACCENT, goal: GOAL}),
        "aspect": drawn.width / drawn.height,
        "notices": notices,
        "changes": changes,
    }
