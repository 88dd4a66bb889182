"""The likelihood of counted steps. Its cost depends on the distinct steps, not on their number."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from .. import checks
from ..progress import Progress, part
from ..world import Floats, Integers, World
from .models import check_model, leaving_chances, policies, uniform_policy
from .numbering import EMPTY
from .paths import Paths

_NEWTON_STEPS = 60
_LEAST_GAIN = 1e-7  # nats


class Transitions:
    """The distinct steps of some paths: by world, goal, state, action and successor."""

    def __init__(self, paths: Paths) -> None:
        if not isinstance(paths, Paths):
            raise checks.refuse("paths", type(paths), "the result of read_paths or simulate")
        if not paths.steps:
            raise ValueError("paths must have a step that can be scored")
        rows, table = paths.scored, paths.table
        state, goal = table["state"].to_numpy(), table["goal"].to_numpy()
        action = (
            table["action"].to_numpy()[rows - 1] if "action" in table else np.full(len(rows), EMPTY)
        )
        self.worlds = list(paths.worlds.values())
        size = max(world.size for world in self.worlds)
        # In two stages, since all five numbers can overflow one integer.
        problems, problem = np.unique(
            paths.world_index[rows] * size + goal[rows], return_inverse=True
        )
        shape = len(problems), size, max(len(world.actions) for world in self.worlds) + 1, size
        keys = np.ravel_multi_index((problem, state[rows - 1], action - EMPTY, state[rows]), shape)
        distinct, self.of_step = np.unique(keys, return_inverse=True)
        problem, self.state, action, successor = np.unravel_index(distinct, shape)
        self.world_of, self.goals = np.divmod(problems, size)
        self.edges = np.searchsorted(problem, np.arange(len(problems) + 1))
        self.hidden = paths.bumps == "hidden"
        self._weights = [
            self._weigh(
                self.worlds[world],
                *(
                    a[slice(*self.edges[n : n + 2])]
                    for a in (self.state, action + EMPTY, successor)
                ),
            )
            for n, world in enumerate(self.world_of)
        ]
        uniform = [uniform_policy(world) for world in self.worlds]
        self.uniform = np.hstack([self.chances(n, uniform[w]) for n, w in enumerate(self.world_of)])

    def __len__(self) -> int:
        return len(self.state)

    def _weigh(
        self, world: World, state: Integers, action: Integers, successor: Integers
    ) -> Floats:
        """[2, step, action]: the chance of what was seen, and of seeing anything, by action."""
        seen = np.ones((len(state), len(world.actions)))
        if self.hidden:
            seen = leaving_chances(world)[state]
        arrives = (
            world.chances[state] * (world.successors[state] == successor[:, None, None])
        ).sum(2)
        chosen = seen * (action[:, None] == np.arange(len(world.actions)))
        return np.array([np.where(action[:, None] == EMPTY, arrives, chosen), seen])

    def chances(self, problem: int, policy: Floats) -> Floats:
        """[2, step]: the numerator and denominator of the chance of each step to one goal."""
        states = self.state[slice(*self.edges[problem : problem + 2])]
        return np.asarray(np.einsum("nsa,sa->ns", self._weights[problem], policy[states]))

    def count(self, groups: Integers, steps: Integers | slice = slice(None)) -> csr_array:
        """[group, distinct step], from the group of each of the scored `steps`."""
        entries = np.ones(len(groups)), (groups, self.of_step[steps])
        return csr_array(entries, shape=(int(groups.max()) + 1, len(self)))


class Likelihood:
    """One model's chances of the distinct steps. Each β is solved once, for all who ask."""

    def __init__(self, transitions: Transitions, model: str, settings: dict[str, Any]) -> None:
        check_model(model, settings)
        self.transitions, self.model, self.settings = transitions, model, settings
        self._chances: dict[float, Floats] = {}

    def solve(self, betas: Iterable[float], progress: Progress | None = None) -> None:
        steps, new = self.transitions, sorted(set(betas) - self._chances.keys())
        found = np.empty((len(new), 2, len(steps)))
        for index, world in enumerate(steps.worlds if new else ()):
            problems = np.flatnonzero(steps.world_of == index).tolist()
            report = part(progress, index, 1, len(steps.worlds))
            each = policies(
                self.model, world, steps.goals[problems].tolist(), new, report, **self.settings
            )
            for problem in problems:
                for row in found:
                    row[:, slice(*steps.edges[problem : problem + 2])] = steps.chances(
                        problem, next(each)
                    )
            report(1)
        self._chances |= zip(new, found, strict=True)

    def of_steps(self, beta: float, lapse: float | Floats, steps: Any) -> Floats:
        """The log-probability of each of these distinct steps."""
        self.solve([beta])
        own, uniform = self._chances[beta][:, steps], self.transitions.uniform[:, steps]
        chance, seen = (1 - lapse) * own + lapse * uniform
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(chance / np.maximum(seen, 1e-300)))

    def of_groups(
        self, beta: float, counts: csr_array, lapse: float | None
    ) -> tuple[Floats, Floats]:
        """Each group's log-likelihood, and its lapse: the best one, unless `lapse` holds it."""
        lapses = (
            self._best_lapses(beta, counts) if lapse is None else np.full(counts.shape[0], lapse)
        )
        logs = self.of_steps(beta, np.repeat(lapses, np.diff(counts.indptr)), counts.indices)
        return np.add.reduceat(counts.data * logs, counts.indptr[:-1]), lapses

    def _best_lapses(self, beta: float, counts: csr_array) -> Floats:
        """Newton's method for all groups at once, kept inside a bracket of each maximum."""
        self.solve([beta])
        own = self._chances[beta][:, counts.indices]
        change = self.transitions.uniform[:, counts.indices] - own
        starts, sizes = counts.indptr[:-1], np.diff(counts.indptr)

        def derivatives(lapses: Floats) -> tuple[Floats, Floats]:
            chance, seen = change / np.maximum(own + np.repeat(lapses, sizes) * change, 1e-100)
            slopes = counts.data * (chance - seen)
            return np.add.reduceat(slopes, starts), np.add.reduceat(
                slopes * (chance + seen), starts
            )

        low, high = np.zeros(len(sizes)), np.ones(len(sizes))
        at_none = derivatives(low)[0] <= 0
        lapses = np.where(at_none, 0.0, np.where(derivatives(high)[0] >= 0, 1.0, 0.1))
        settled = lapses != 0.1
        for _ in range(_NEWTON_STEPS):
            slope, curvature = derivatives(lapses)
            low, high = np.where(slope > 0, lapses, low), np.where(slope > 0, high, lapses)
            step = slope / np.maximum(curvature, 1e-100)
            settled |= abs(slope) * np.minimum(abs(step), high - low) < _LEAST_GAIN
            if settled.all():
                break
            inside = (low < lapses + step) & (lapses + step < high)
            # Bisection is geometric, since a lapse can be as small as one over the steps.
            following = np.where(inside, lapses + step, np.sqrt(np.maximum(low, high / 25) * high))
            lapses = np.where(settled, lapses, following)
        return lapses
