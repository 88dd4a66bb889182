"""Results as CSV, NPZ and JSON, with the settings that made them, and as a Python script."""

from .formats import FORMAT_VERSION, FORMATS, provenance, table_csv
from .results import routes_bytes, settings_of, solution_bytes, space_bytes, write_space
from .script import python_script, trade_off_script

__all__ = [
    "FORMATS",
    "FORMAT_VERSION",
    "provenance",
    "python_script",
    "routes_bytes",
    "settings_of",
    "solution_bytes",
    "space_bytes",
    "table_csv",
    "trade_off_script",
    "write_space",
]
