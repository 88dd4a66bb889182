"""Assemble the Dash app."""

from __future__ import annotations

from typing import Any

import plotly
from dash import Dash
from flask import Response, send_file

from cogeo_core.presets import TASKS

from ..compute.jobs import warm_up
from ..config import config
from ..pages import shell
from ..pages.common import sharing
from ..pages.explore.options import OPENING
from ..sources import ASSETS, PLOTLY_SCRIPT, script_json
from ..ui import store
from ..view import SCHEMA, keys
from . import route, scripts

INDEX = """<!DOCTYPE html>
<html lang="en-GB">
<head>
{%metas%}
<title>{%title%}</title>
<link rel="icon" href="{root}icon.svg">
{%css%}
<script async src="{root}plotly-{plotly}.js"></script>
<script id="cogeo-site" type="application/json">{site}</script>
</head>
<body>
{%app_entry%}
<footer>{%config%}{%scripts%}{modules}{%renderer%}</footer>
</body>
</html>"""


class _Dashboard(Dash):
    def interpolate_index(self, *args: Any, **parts: Any) -> str:
        page: str = super().interpolate_index(*args, **parts)  # type: ignore[no-untyped-call]
        return page.replace("{modules}", scripts.tags(self.config.url_base_pathname))


def _plotly_script() -> Response:
    return send_file(PLOTLY_SCRIPT, max_age=365 * 86_400)


def _icon() -> Response:
    """Without a lifetime, browsers ask for it again whenever the address changes."""
    return send_file(ASSETS / "icon.svg", max_age=86_400)


def create_app() -> Dash:
    root = config().url_prefix
    site = {
        "root": root,
        "schema": {key: setting.describe() for key, setting in SCHEMA.items()},
        "opening": OPENING,
        "groups": sharing.groups(),
        "gridKeys": [setting.key for setting in (*keys.GRID, *keys.DRAWING)],
        "tasks": list(TASKS),
        "unrestricted": sharing.UNRESTRICTED,
    }
    index = INDEX.replace("{root}", root).replace("{plotly}", plotly.__version__)
    index = index.replace("{site}", script_json(site))
    app = _Dashboard(
        __name__,
        title="cogeo",
        update_title=None,
        assets_folder=str(ASSETS),
        assets_ignore=r"\.js$",  # they are modules, which `scripts` serves
        url_base_pathname=root,
        health_endpoint="health",
        index_string=index,
        suppress_callback_exceptions=True,  # pages are laid out as they are opened
    )
    # Modules run just before this event, and Dash needs their components.
    app.renderer = 'addEventListener("DOMContentLoaded", () => new DashRenderer());'
    app.server.add_url_rule(f"{root}modules/<version>/<path:name>", view_func=scripts.send_module)
    app.server.add_url_rule(f"{root}plotly-{plotly.__version__}.js", view_func=_plotly_script)
    app.server.add_url_rule(f"{root}icon.svg", view_func=_icon)
    app.server.config["MAX_CONTENT_LENGTH"] = config().max_request_bytes
    app.layout = shell.layout()
    store.connect(app)
    app.server.add_url_rule(f"{root}panel", view_func=route.respond, methods=["POST"])
    warm_up()
    return app
