"""Assemble the Dash app."""

from __future__ import annotations

import json
from pathlib import Path

from dash import Dash

from . import panels, shell
from .config import config
from .view import SCHEMA
from .work import warm_up

INDEX = """<!DOCTYPE html>
<html lang="en-GB">
<head>
{%metas%}
<title>{%title%}</title>
<link rel="icon" href="{root}assets/icon.svg">
{%css%}
<script id="cogeo-site" type="application/json">{site}</script>
</head>
<body>
{%app_entry%}
<footer>{%config%}{%scripts%}{%renderer%}</footer>
</body>
</html>"""


def create_app() -> Dash:
    root = config().url_prefix
    site = {"root": root, "schema": {key: setting.describe() for key, setting in SCHEMA.items()}}
    app = Dash(
        __name__,
        title="cogeo",
        update_title=None,
        assets_folder=str(Path(__file__).parent.parent / "assets"),
        url_base_pathname=root,
        health_endpoint="health",
        index_string=INDEX.replace("{root}", root).replace(
            "{site}", json.dumps(site).replace("<", r"\u003c")
        ),
    )
    app.layout = shell.layout()
    panels.connect(app)
    warm_up()
    return app
