"""Figures for print, drawn with Matplotlib.

Each function draws on an ordinary axes, or on a new one, and returns it. Type, colour cycle and
figure size follow `matplotlib.rcParams`. The names of states are drawn as typed, never as TeX.
"""

from .charts import distances, fit, trade_off
from .maps import policy, route, state_values
from .shapes import shape

__all__ = ["distances", "fit", "policy", "route", "shape", "state_values", "trade_off"]
