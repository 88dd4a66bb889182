"""Compute each result once, and keep slow work away from the threads that answer the page.

`@cached` runs a function in the calling thread and `@background` in a worker process. Either takes
a module-level function whose arguments and result are things that `codec` can write.
"""

from .cache import cached, memory, remembered
from .calls import background, impatient, inline, release, shut_down, warm_up, watching
from .codec import interned
from .signals import Busy, Pending, report

__all__ = [
    "Busy",
    "Pending",
    "background",
    "cached",
    "impatient",
    "inline",
    "interned",
    "memory",
    "release",
    "remembered",
    "report",
    "shut_down",
    "warm_up",
    "watching",
]
