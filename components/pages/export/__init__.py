"""The header's Export menu. Charts are made in the browser (assets/export/); the rest here."""

from __future__ import annotations

from dash import html
from dash.development.base_component import Component

from cogeo_core import __version__
from cogeo_core.export import python_script, trade_off_script

from ... import compute
from ...compute.standalone import frames
from ...standalone import standalone_html
from ...ui.controls import Widget
from ...view import View, keys
from ..common.placing import world_name
from ..explore.options import LABELS, LEFT, MAX_STATES, RIGHT
from ..tradeoff import PAGE as TRADE_OFF
from ..tradeoff.curves import chosen_goals, chosen_worlds
from . import figures, tables  # noqa: F401 (importing figures offers its download)
from .downloads import DOWNLOADS, Order, offer


def layout() -> Component:
    files = [
        {"file": name, "label": each.label, "formats": each.formats}
        for name, each in DOWNLOADS.items()
        if each.label
    ]
    menu = Widget("ExportMenu", files=files, software=f"cogeo {__version__}")
    return html.Details([html.Summary("Export", className="button"), menu], className="menu export")


@offer("script", "", "py")
def script_file(view: View, order: Order) -> bytes:
    if order.page == TRADE_OFF.path:
        names = [name for name in chosen_worlds(view).values() if name]
        script = trade_off_script(
            view.world, view.any_agent, chosen_goals(view), names, view.shares_prior
        )
        return script.encode()
    script = python_script(
        view.world,
        view.agent,
        goal=view.goal,
        initial_prior=view.initial_prior,
        start=view.start,
        via=view.via,
        epsilon=view[keys.EPSILON],
        max_states=int(view[MAX_STATES]),
        dimensions=int(view[keys.DIMENSIONS]),
        distance=tables.distance(view, order),
        method=tables.method(view, order),
    )
    return script.encode()


@offer("page", "A page that needs no server", "html")
def page_file(view: View, _: Order) -> bytes:
    compute.check_geometry(view.world, "the world solved at many β")
    chosen = view.initial_prior if view.other_solution else None
    dimensions = int(view[keys.DIMENSIONS])
    found = frames(view.world, view.own_agent, view.goal, dimensions, view.shares_prior, chosen)
    return standalone_html(found, world_name(view), (view[LEFT], view[RIGHT]), view[LABELS])
