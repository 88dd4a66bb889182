"""The floor for a repaint: a bare Dash app that resends two ready-made maps on a click."""

import logging
import sys
from typing import Any

from dash import Dash, Input, Output, dcc, html
from waitress.server import create_server

import cogeo_core as cg
from components.figures.maps import policy_map

MAPS = {"information-map": "information", "free-energy-map": "free_energy"}


def main(side: int) -> None:
    # Two views in turn, since Plotly skips a figure that has not changed.
    solutions = [cg.solve(cg.GridWorld(side, side), 2 * side - 2, beta) for beta in (0.3, 0.35)]
    ready = [[dict(policy_map(each, key)) for key in MAPS.values()] for each in solutions]
    app = Dash(__name__, update_title=None)
    size = {"width": 315, "height": 375, "display": "inline-block"}
    app.layout = [html.Button("Next", id="next"), *(dcc.Graph(id, style=size) for id in MAPS)]

    @app.callback([Output(id, "figure") for id in MAPS], Input("next", "n_clicks"))
    def redraw(clicks: int | None) -> Any:
        return ready[(clicks or 0) % 2]

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server: Any = create_server(app.server, host="127.0.0.1", port=0)
    print(f"http://127.0.0.1:{server.effective_port}/", flush=True)
    server.run()


if __name__ == "__main__":
    main(int(sys.argv[1]))
