"""A finite Markov decision process as arrays: the one form of every world."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import FrozenInstanceError
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from .. import checks

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Mask = NDArray[np.bool_]

_Array = TypeVar("_Array", bound=NDArray[Any])


def read_only(array: _Array) -> _Array:
    array.flags.writeable = False
    return array


class World:
    """States, actions, and the few outcomes that each action can have in each state.

    A world is immutable, and worlds with equal content are equal and hash alike.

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
        The states' names; by default their numbers.
    positions : array of float, shape (state, 2), optional
        Where to draw each state: x to the right, and y upwards.

    Attributes
    ----------
    free : array of bool, shape (state,)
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
    ) -> None:
        ends = read_only(np.array(successors, dtype=np.intp))
        vars(self).update(
            successors=ends,
            chances=np.broadcast_to(np.array(chances, dtype=float), ends.shape),
            costs=np.broadcast_to(np.array(costs, dtype=float), ends.shape),
            actions=tuple(map(str, range(ends.shape[1]) if actions is None else actions)),
            names=None if names is None else tuple(map(str, names)),
            positions=None if positions is None else read_only(np.array(positions, dtype=float)),
            free=read_only(np.ones(len(ends), dtype=bool)),
        )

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
        ends = (np.nonzero(possible)[0], self.successors[possible])
        return csr_array((np.ones(len(ends[0]), dtype=bool), ends), shape=(self.size, self.size))

    @cached_property
    def components(self) -> Integers:
        """[state]: its strongly connected component, in order of first state; -1 if not free."""
        labels = connected_components(self.graph, connection="strong")[1][self.states]
        _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
        components = np.full(self.size, -1, dtype=np.intp)
        components[self.states] = first.argsort().argsort()[inverse]
        return read_only(components)

    def shortest_paths(self, goals: ArrayLike) -> Floats:
        """[goal, state]: the fewest steps to each goal, infinite where there is no way."""
        return dijkstra(self.graph.T, unweighted=True, indices=np.asarray(goals, dtype=np.intp))

    def name(self, state: int) -> str:
        """What a state is called: its name, or else its number."""
        return str(state) if self.names is None else self.names[state]

    def check_state(self, name: str, state: object) -> int:
        """Return `state` if it is a free state; otherwise raise, calling it `name`."""
        number = checks.whole_number(name, state, 0, self.size - 1)
        if not self.free[number]:
            raise ValueError(f"{name} must be a free cell, but {number} is a wall")
        return number
