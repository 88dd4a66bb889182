"""A finite Markov decision process as arrays: the one form of every world."""

from __future__ import annotations

import hashlib
import reprlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import FrozenInstanceError
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from .. import checks, limits
from . import validation
from .symmetries import Group

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Mask = NDArray[np.bool_]

_Array = TypeVar("_Array", bound=NDArray[Any])


def read_only(array: _Array) -> _Array:
    array.flags.writeable = False
    return array


class World:
    """States, actions, and the few outcomes that each action can have in each state.

    A world is immutable, and worlds with equal content are equal and hash alike. Most are built by
    `from_arrays`, `from_graph`, `from_gymnasium` or `GridWorld`. A world can have 65,536 states,
    64 actions, and ten million states × actions × outcomes.

    Parameters
    ----------
    successors : array of int, shape (state, action, outcome)
        The state that each outcome leads to.
    chances : array of float, shape (state, action, outcome)
        The probability of each outcome. An action with fewer outcomes is padded with zeros.
    costs : array of float, shape (state, action, outcome)
        The positive cost of each outcome, or infinity for all those of a forbidden action.
    actions : sequence of str, optional
        The actions' names; by default their numbers.
    names : sequence of str, optional
        The states' names, of up to 500 characters; by default their numbers.
    positions : array of float, shape (state, 2), optional
        Where to draw each state: x to the right, and y upwards.
    free : array of bool, shape (state,), optional
        False for a number that stands for no state, such as a grid's wall.

    Examples
    --------
    Three states on a one-way ring:

    >>> ring = World([[[1]], [[2]], [[0]]], chances=1, costs=1, names=["a", "b", "c"])
    >>> ring.shortest_paths([0])
    array([[0., 2., 1.]])
    """

    if TYPE_CHECKING:  # read-only attributes, which a grid computes on first use

        @property
        def successors(self) -> Integers: ...
        @property
        def chances(self) -> Floats: ...
        @property
        def costs(self) -> Floats: ...
        @property
        def actions(self) -> tuple[str, ...]: ...
        @property
        def names(self) -> tuple[str, ...] | None: ...
        @property
        def positions(self) -> Floats | None: ...
        @property
        def free(self) -> Mask: ...

    def __init__(
        self,
        successors: ArrayLike,
        chances: ArrayLike,
        costs: ArrayLike,
        *,
        actions: Sequence[str] | None = None,
        names: Sequence[str] | None = None,
        positions: ArrayLike | None = None,
        free: ArrayLike | None = None,
    ) -> None:
        ends = validation.as_array("successors", successors)
        if ends.ndim != 3 or ends.dtype.kind not in "iu":
            raise checks.refuse("successors", successors, "whole numbers [state, action, outcome]")
        validation.check_size(*ends.shape)
        size, count = ends.shape[:2]
        actions = validation.distinct_names(
            "actions", range(count) if actions is None else actions, count
        )
        names = None if names is None else validation.distinct_names("names", names, size)
        exists = validation.numbers("free", 1 if free is None else free, (size,), "state") != 0
        validation.check_size(int(exists.sum()), count)
        if positions is not None:
            positions = read_only(
                validation.numbers("positions", positions, (size, 2), "state, 2") + 0.0
            )
            for state in np.flatnonzero(~np.isfinite(positions).all(axis=1))[:1]:
                name = f"the position of state {state if names is None else names[state]}"
                raise checks.refuse(name, positions[state].tolist(), "finite")
        arrays = validation.outcomes(ends, chances, costs, exists, names, actions)
        vars(self).update(
            zip(("successors", "chances", "costs"), map(read_only, arrays), strict=True),
            actions=actions,
            names=names,
            positions=positions,
            free=read_only(exists),
        )

    @staticmethod
    def from_arrays(
        transitions: Any,
        costs: ArrayLike = 1.0,
        *,
        actions: Sequence[str] | None = None,
        names: Sequence[str] | None = None,
        positions: ArrayLike | None = None,
    ) -> World:
        """Build a world from transition probabilities and costs.

        Parameters
        ----------
        transitions : array of shape (state, action, successor), or list of sparse matrices
            The chance of each successor. The list has one (state, successor) for each action.
        costs : float or array of shape (state, action)
            Positive costs. Infinity forbids the action, and its chances are then ignored.
        actions, names, positions : optional
            As for `World`.

        Raises
        ------
        ValueError
            If the axes are in another order, chances do not sum to 1, or a cost is not positive.

        Examples
        --------
        >>> stay, swap = [[1, 0], [0, 1]], [[0.2, 0.8], [0.8, 0.2]]
        >>> World.from_arrays(np.stack([stay, swap], axis=1), actions=["stay", "swap"])
        <World of 2 states and 2 actions>
        """
        from .arrays import from_arrays

        return from_arrays(transitions, costs, actions=actions, names=names, positions=positions)

    @staticmethod
    def from_graph(
        graph: Any,
        actions: str = "destination",
        cost: str | None = None,
        blocked: str = "bump",
        *,
        bump_cost: float = 1.0,
        positions: Mapping[Any, Any] | None = None,
    ) -> World:
        """Build a world from a networkx graph, directed or not.

        Nodes that are small whole numbers are the state numbers. Otherwise the states are named
        after their nodes, and are in the graph's order, except that a node called 3 is state 3.

        Parameters
        ----------
        graph : networkx.Graph, DiGraph, MultiGraph or MultiDiGraph
        actions : str
            How an edge gets its action: "destination" (the node entered), "direction" (the nearest
            of eight compass points), or the name of an edge attribute. The prior is over these
            names, so the choice is part of the model.
        cost : str, optional
            The edge attribute that holds the cost. By default each edge costs 1.
        blocked : {"bump", "forbidden"}
            What an action does at a node that has no such edge: stay put and pay `bump_cost`, or
            never be taken.
        bump_cost : float
        positions : dict, optional
            Each node's (x, y). By default its attribute `pos`, or `x` and `y`, if it has them.

        Raises
        ------
        ValueError
            If two edges leave a node under one name, or the rule gives over 64 actions.

        Examples
        --------
        >>> import networkx as nx
        >>> world = World.from_graph(nx.Graph([("home", "park"), ("park", "work")]))
        >>> world.names, world.check_state("goal", "work")
        (('home', 'park', 'work'), 2)
        """
        from .graphs import from_graph

        return from_graph(graph, actions, cost, blocked, bump_cost, positions)

    @staticmethod
    def from_gymnasium(env: Any) -> World:
        """Build a world from a Gymnasium toy-text environment, keeping its state numbers.

        A step costs minus its reward where that is negative, and 1 otherwise. Each action of a
        state that ends an episode leads to the first start state, so any state can be the goal.

        Parameters
        ----------
        env : gymnasium.Env
            An environment whose `unwrapped.P` lists each action's outcomes.

        Examples
        --------
        >>> import gymnasium
        >>> World.from_gymnasium(gymnasium.make("FrozenLake-v1")).actions
        ('left', 'down', 'right', 'up')
        """
        from .toy_text import from_gymnasium

        return from_gymnasium(env)

    def relabelled(self, labels: ArrayLike) -> World:
        """The same world with its actions named otherwise in each state.

        Parameters
        ----------
        labels : array of int, shape (state, action)
            Action a in state s now does what action `labels[s, a]` did. Each row is a permutation.

        Examples
        --------
        >>> world = World([[[0], [1]], [[1], [0]]], chances=1, costs=1)
        >>> world.relabelled([[1, 0], [0, 1]]).successors[:, :, 0]
        array([[1, 0],
               [1, 0]])
        """
        order = validation.permutations(labels, self.size, len(self.actions), self.name)
        rows = np.arange(self.size)[:, None]
        return World(
            *(array[rows, order] for array in (self.successors, self.chances, self.costs)),
            actions=self.actions,
            names=self.names,
            positions=self.positions,
            free=self.free,
        )

    def scrambled(self, share: float, seed: int = 0) -> World:
        """The same world with the actions shuffled in a share of its states.

        Parameters
        ----------
        share : float
            From 0 to 1. A larger share keeps the shuffles of a smaller one, and adds to them.
        seed : int

        Examples
        --------
        >>> world = World([[[0], [1]], [[1], [0]]], chances=1, costs=1)
        >>> world.scrambled(0) == world
        True
        """
        count = round(checks.number("share", share, 0, 1) * len(self.states))
        # Links store seeds, and only RandomState's sequence is the same in every NumPy release.
        random = np.random.RandomState(checks.whole_number("seed", seed, 0, limits.MAX_SEED))
        draws = random.random_sample((self.size, 1 + len(self.actions)))
        chosen = self.states[draws[self.states, 0].argsort()[:count]]
        labels = np.tile(np.arange(len(self.actions)), (self.size, 1))
        labels[chosen] = draws[chosen, 1:].argsort(axis=1)
        return self.relabelled(labels)

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to {name!r}: a world is immutable")

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, World) and type(other) is type(self) and other.digest == self.digest
        )

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<World of {len(self.states)} states and {len(self.actions)} actions>"

    @cached_property
    def digest(self) -> str:
        """A hash of the content, the same in every process."""
        digest = hashlib.sha256(repr((self.successors.shape, self.actions, self.names)).encode())
        for array in (self.successors, self.chances, self.costs, self.free, self.positions):
            digest.update(b"" if array is None else array.tobytes())
        return digest.hexdigest()

    @property
    def size(self) -> int:
        """The length of an array over the states, numbers that are not `free` included."""
        return len(self.free)

    @cached_property
    def states(self) -> Integers:
        """The numbers of the free states."""
        return read_only(np.flatnonzero(self.free))

    @cached_property
    def allowed(self) -> Mask:
        """[state, action]: False where the action is forbidden."""
        return read_only(np.isfinite(self.expected_costs))

    @cached_property
    def expected_costs(self) -> Floats:
        """[state, action]: the mean cost of one step, infinite where the action is forbidden."""
        costs = np.where(self.chances > 0, self.costs, 0.0)
        return read_only(np.asarray(np.einsum("sak,sak->sa", self.chances, costs)))

    @cached_property
    def stochastic(self) -> bool:
        """Whether some action has more than one possible outcome."""
        return bool((self.chances.max(axis=2) < 1).any())

    @cached_property
    def graph(self) -> csr_array:
        """[state, successor]: True where some allowed action can lead to that other state."""
        possible = (self.chances > 0) & self.allowed[:, :, None]
        possible &= self.successors != np.arange(self.size)[:, None, None]
        ends = self.successors[possible]
        firsts = np.flatnonzero(possible).searchsorted(np.arange(self.size + 1) * possible[0].size)
        graph = csr_array((np.ones(len(ends), dtype=bool), ends, firsts), shape=(self.size,) * 2)
        graph.sum_duplicates()
        return graph

    @cached_property
    def components(self) -> Integers:
        """[state]: its strongly connected component, in order of first state; -1 if not free."""
        return self._labelled("strong")

    @cached_property
    def weak_components(self) -> Integers:
        """`components` with the direction of each move ignored."""
        return self._labelled("weak")

    def _labelled(self, connection: Literal["strong", "weak"]) -> Integers:
        labels = connected_components(self.graph, connection=connection)[1][self.states]
        _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
        components = np.full(self.size, -1, dtype=np.intp)
        components[self.states] = first.argsort().argsort()[inverse]
        return read_only(components)

    def linked_to(self, states: ArrayLike) -> Integers:
        """Every state in the weakly connected components of these."""
        labels = self.weak_components
        return np.flatnonzero(np.isin(labels, labels[np.asarray(states)], kind="sort"))

    def symmetries(self, states: Integers) -> Group:
        """The symmetries that the builder knows, of whole weakly connected components."""
        return Group(self, states)

    def shortest_paths(self, goals: ArrayLike) -> Floats:
        """[goal, state]: the fewest steps to each goal, infinite where there is no way."""
        return dijkstra(self.graph.T, unweighted=True, indices=np.asarray(goals, dtype=np.intp))

    def name(self, state: int) -> str:
        """What a state is called: its name, or else its number."""
        return str(state) if self.names is None else self.names[state]

    def check_state(self, name: str, state: object) -> int:
        """The number of a state that is given by number or by name. An error calls it `name`."""
        if self.names is not None and not (
            isinstance(state, Integral) and 0 <= int(state) < self.size
        ):
            if (called := validation.plain_name(state)) not in self._numbers:
                names = reprlib.repr(list(self.names))[1:-1]
                allowed = f"a state's name ({names}) or number (0 to {self.size - 1:,})"
                raise checks.refuse(name, state, allowed)
            state = self._numbers[called]
        number = checks.whole_number(name, state, 0, self.size - 1)
        if not self.free[number]:
            raise self._not_free(name, number)
        return number

    def check_states(self, name: str, states: object) -> tuple[int, ...]:
        """The numbers, in order, of one state or of a list, set or array of them."""
        if isinstance(states, np.ndarray):
            states = states.tolist()
        if isinstance(states, str | bytes | tuple) or not isinstance(states, Collection):
            return (self.check_state(name, states),)
        if not states:
            raise checks.refuse(name, states, "at least one state")
        numbers = {self.check_state(name, state) for state in states}
        if len(states) == self.size > 2 and numbers <= {0, 1}:
            raise ValueError(f"{name} must list states, not be a mask; np.flatnonzero lists them")
        return tuple(sorted(numbers))

    def _not_free(self, name: str, number: int) -> ValueError:
        return ValueError(f"{name} must be a state of the world, which has no state {number}")

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names or ())}


def check_world(world: object) -> World:
    """Return `world` if it is one; otherwise raise an error that says how to build one."""
    if isinstance(world, World):
        return world
    builders = {"is_directed": "from_graph", "unwrapped": "from_gymnasium", "shape": "from_arrays"}
    hints = [f"World.{builder}" for trait, builder in builders.items() if hasattr(world, trait)]
    hint = hints[0] if hints else "GridWorld or load_world"
    raise ValueError(f"world must be a World, not a {type(world).__name__}; build one with {hint}")
