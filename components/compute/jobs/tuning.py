"""Settings for the whole of a process that is cogeo's own: a server, or one of its workers."""

import ctypes
import gc
import os
import platform
import sys

from threadpoolctl import threadpool_limits

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
_LARGEST_REUSED = 2**24  # bytes
# Taken at import, before a server keeps to one of them. Only Linux can say.
CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


def tune_process() -> None:
    """Call this once the process has imported what it needs."""
    # Requests are already in parallel; threads inside each would only fight over the cores.
    threadpool_limits(1)
    # The threads that read requests would wait 5 ms, several times, for one that is computing.
    sys.setswitchinterval(0.0002)
    # A full collection would visit all the libraries' objects, and stop every request meanwhile.
    gc.freeze()
    if platform.libc_ver()[0] == "glibc":
        # Reuse the solver's freed arrays. Taking them from the system again faults on each page.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _LARGEST_REUSED)
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGEST_REUSED)
