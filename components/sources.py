"""Where the page's own files are, and how data is put beside them."""

import json
import re
from base64 import b64encode
from pathlib import Path

import plotly

ASSETS = Path(__file__).resolve().parent.parent / "assets"
PLOTLY_SCRIPT = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"

_IMPORTED = re.compile(r'(?:(?<=from ")|(?<=import "))\.\.?/[^"]+')


def script_json(data: object) -> str:
    """JSON that cannot close the script element that holds it."""
    return json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")


def inline_modules(entry: Path) -> str:
    """Script elements that run the ES module `entry` with no server.

    Each module becomes a data URL in an import map. A data URL has no folder, so relative imports
    are rewritten to the map's names.
    """
    urls: dict[str, str] = {}

    def include(path: Path) -> str:
        name = path.resolve().relative_to(ASSETS.parent).as_posix()
        if name not in urls:
            urls[name] = ""  # so that a circle of imports ends
            source = _IMPORTED.sub(lambda at: include(path.parent / at[0]), path.read_text("utf-8"))
            urls[name] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
        return name

    start = f'<script type="module">import "{include(entry)}";</script>'
    return f'<script type="importmap">{script_json({"imports": urls})}</script>\n{start}'
