"""Where the page's own files are, and how data is put beside them."""

import json
from pathlib import Path

import plotly

ASSETS = Path(__file__).parent.parent / "assets"
PLOTLY_SCRIPT = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"


def script_json(data: object) -> str:
    """JSON that cannot close the script element that holds it."""
    return json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
