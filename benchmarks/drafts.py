"""How soon a large world has a first shape: `python -m benchmarks.drafts`."""

import asyncio
import time

from cogeo_core.world import GridWorld
from components.view.worlds import world_query

from .harness import server
from .tabs import Line

WORLD = GridWorld(41, 41, walls=(130, 377, 641, 900, 1162, 1501))  # with no symmetry
BETAS = (0.3, 30)


async def waits(url: str, beta: float) -> None:
    query = world_query(WORLD) | {"beta": str(beta)}
    shape, began, first = Line(url, "large", "embedding"), time.perf_counter(), 0.0
    # A browser asks for the routes too, which need the same goals.
    routes = asyncio.create_task(Line(url, "large", "routes").wait_for(query))
    while "pending" in (reply := await shape.ask(query)):
        if "draft" in reply:
            first = time.perf_counter() - began
    whole = time.perf_counter() - began
    assert first and "updates" in reply and "updates" in await routes, reply
    print(
        f"A walled 41×41 at β = {beta}: the draft after {first:.2f} s and the shape after "
        f"{whole:.1f} s, so {first / whole:.3f} of the wait (target 0.1)",
        flush=True,
    )


def main() -> None:
    for beta in BETAS:
        with server() as process:
            asyncio.run(Line(process.url, "warm", "embedding").wait_for({}))
            asyncio.run(waits(process.url, beta))


if __name__ == "__main__":
    main()
