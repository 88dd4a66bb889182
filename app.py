"""Run the dashboard with `python app.py`, or give `app:server` to a WSGI server."""

import sys
from importlib import import_module

# Installed, this file and `components` live in one package; in a checkout they are top-level.
_COMPONENTS = f"{__package__}.components" if __package__ else "components"

if __name__ == "__main__":
    sys.exit(import_module(f"{_COMPONENTS}.cli").main())

app = import_module(f"{_COMPONENTS}.server.application").create_app()
server = app.server
