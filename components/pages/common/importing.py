"""Reading an upload or pasted text for the import dialog (assets/editor/import-dialog.js).

Nothing here changes the view. The dialog is sent the changes, and makes them on Apply.
"""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from dash.development.base_component import Component
from pydantic import Base64Bytes, BaseModel

from cogeo_core import checks, limits
from cogeo_core.drawing.colours import ACCENT, GOAL, ROUTE, WALL
from cogeo_core.maps import ROLES, SEPARATORS, Preview, preview_map
from cogeo_core.world import GridWorld

from ...config import config
from ...figures.plans import plan
from ...ui.controls import Widget
from ...ui.panels import action
from ...ui.updates import Event, Updates
from ...view import View
from ...view.state import world_query
from ...wording import counted
from .placing import far_apart, world_changes

COLOURS = {"free": None, "wall": WALL, "start": ACCENT, "goal": GOAL, None: ROUTE}
# The dialog's choice of moves: each label, and the settings that it stands for.
MOVES: dict[str, dict[str, Any]] = {
    "Four": {"neighbourhood": "manhattan", "cut_corners": True},
    "Eight": {"neighbourhood": "moore", "cut_corners": True},
    "Eight, no cut corners": {"neighbourhood": "moore", "cut_corners": False},
}


class Upload(BaseModel):
    """A file, and the dialog's choices. All but `moves` are keywords of `preview_map`."""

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
    moves: str | None = None


def layout() -> Component:
    choices = {"roles": ROLES, "separators": list(SEPARATORS), "moves": list(MOVES)}
    return Widget("Importer", **choices, limit=config().max_upload_bytes, tooLarge=_too_large())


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
    options = dict(upload)
    moves = options.pop("moves")
    preview = preview_map(**options, max_side=config().max_side)
    if not isinstance(preview, Preview):
        raise ValueError("This world is no grid. `cogeo solve` and Python's load_world read it.")
    chosen = {} if moves is None else MOVES[checks.one_of("moves", moves, MOVES)]
    roles = preview.roles
    colours = [COLOURS[roles[cell]] for cell in preview.cells]
    shown: dict[str, Any] = {
        "name": preview.name,
        "names": preview.names,
        "size": [preview.rows, preview.cols],
        "legend": [asdict(each) | {"colour": COLOURS[each.role]} for each in preview.legend],
        "notices": preview.notices,
        "format": preview.format,
        "moves": _moves_label({**preview.settings, **chosen}),
        "wallChoices": preview.doubt.walls if preview.doubt else (),
    }
    try:
        shown |= _outcome(preview, view.world, chosen, colours)
    except ValueError as error:
        # The legend may put this right, so the picture is still shown.
        shown["error"] = str(error)
    return [Event("map", shown | {"picture": plan(colours, preview.cols)})]


def _moves_label(settings: dict[str, Any]) -> str:
    if settings.get("neighbourhood") != "moore":
        return "Four"
    return "Eight" if settings["cut_corners"] else "Eight, no cut corners"


def _outcome(
    preview: Preview, current: GridWorld, moves: dict[str, Any], colours: list[str | None]
) -> dict[str, Any]:
    """What Apply would do. The start and goal are painted into `colours`."""
    # A plain map says nothing of slips and bumps, so the reader's choices stay.
    kept = {key: getattr(current, key) for key in ("slip", "bump_cost")}
    loaded = preview.to_map(**{**kept, **preview.settings, **moves})
    world, notices = loaded.world, list(loaded.notices)
    if not isinstance(world, GridWorld) or View(world_query(world)).world != world:
        raise ValueError("A link cannot hold this world. `cogeo solve` and load_world read it.")
    if current.wrap and not world.wrap:
        notices.append("Opposite edges will no longer be joined. Join them again under World.")
    start, goal = far_apart(world, loaded.start, loaded.goal)
    for role, marked, state in (("start", loaded.start, start), ("goal", loaded.goal, goal)):
        colours[state] = COLOURS[role]
        if marked is None:
            notices.append(f"The map marks no {role}, so state {state} is used.")
    if len(world.states) > (limit := config().max_geometry_states):
        notices.append(
            f"The maps of one goal will work, but the geometry takes up to {limit:,} free cells."
        )
    return {
        "summary": counted(len(world.states), "free cell"),
        "notices": notices,
        "changes": world_changes(world, start, goal, loaded.name),
    }
