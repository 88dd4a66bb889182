"""Values to bytes and back, without pickle, so that reading the cache can never run its contents.

A value is None, a number, a string, bytes, an array of numbers, a world, or a tuple or one of our
frozen dataclasses that holds such values. The bytes are a JSON outline followed by the arrays'
memory. An open binary file can be a whole value too, and is then its own bytes.
"""

import dataclasses
import io
import json
import mmap
from functools import cached_property, lru_cache
from importlib import import_module
from typing import IO, Any

import numpy as np

from cogeo_core.world import GridWorld, World

_OUR_PACKAGES = ("cogeo_core", __name__.partition(".")[0])
_PLAIN = {type(None), bool, int, float, str}
_ALIGNMENT = 16
_MOST_INTERNED_CELLS = 1024
_MARK = b"\0cogeo"  # starts everything but a file


class Mapped(mmap.mmap):
    """A file's bytes, which take no memory of their own. `path` is where it can be opened again."""

    path: str | None

    @classmethod
    def of(cls, file: IO[bytes], path: str | None = None) -> "Mapped":
        mapped = cls(file.fileno(), 0, access=mmap.ACCESS_READ)
        mapped.path = path
        return mapped


Blob = bytes | Mapped


def is_ours(module: str) -> bool:
    return module.partition(".")[0] in _OUR_PACKAGES


def _our_class(module: str, name: str) -> type[Any]:
    found = getattr(import_module(module), name, None) if is_ours(module) else None
    if not isinstance(found, type) or not is_ours(found.__module__):
        raise TypeError(f"{module}.{name} is not one of cogeo's classes")
    return found


def encode(value: Any, *, as_key: bool = False) -> Blob:
    """Equal values of the same types give the same bytes. In a key, a world is only its digest."""
    if hasattr(value, "fileno"):
        with value:
            value.flush()
            return Mapped.of(value)
    parts: list[bytes | memoryview] = []
    head = _MARK + json.dumps(_outline(value, parts, as_key)).encode()
    return b"".join([head, b" " * (-(len(head) + 1) % _ALIGNMENT), b"\n", *parts])


def _outline(item: Any, parts: list[bytes | memoryview], as_key: bool) -> Any:
    """What JSON can say of `item`. Its bytes and arrays are added to `parts`."""
    if isinstance(item, np.generic):
        item = item.item()
    kind = type(item)
    # A world's walls are thousands of plain numbers, and part of every key.
    if kind in _PLAIN or (kind is tuple and _PLAIN.issuperset(map(type, item))):
        return item
    if kind is tuple:
        return [_outline(each, parts, as_key) for each in item]
    if kind is bytes:
        start = sum(map(len, parts))
        parts += item, bytes(-len(item) % _ALIGNMENT)
        return {"span": (start, start + len(item))}
    if kind is np.ndarray and item.dtype.kind in "biufc":
        # A Space lies column by column, and is slow to read any other way.
        order = "F" if np.isfortran(item) and not as_key else "C"
        start, memory = sum(map(len, parts)), item.ravel(order).view(np.uint8).data
        parts += memory, bytes(-len(memory) % _ALIGNMENT)
        return {"span": (start, start + len(memory)), "array": (item.dtype.str, item.shape, order)}
    if is_ours(kind.__module__) and (names := _attributes(item, as_key)) is not None:
        fields = {name: _outline(getattr(item, name), parts, as_key) for name in names}
        return {"class": (kind.__module__, kind.__qualname__), "fields": fields}
    raise TypeError(
        f"a {kind.__qualname__} cannot be cached: use numbers, strings, bytes, arrays, tuples, "
        "worlds and cogeo's frozen dataclasses"
    )


def _attributes(item: object, as_key: bool) -> list[str] | None:
    """The names of what makes up an object, if it is of a kind that can be encoded."""
    if dataclasses.is_dataclass(item):
        return [field.name for field in dataclasses.fields(item)]
    if isinstance(item, World):
        own = [n for n in vars(item) if type(getattr(type(item), n, None)) is not cached_property]
        return ["digest"] if as_key else ["digest", *own]
    return None


def decode(blob: Blob) -> Any:
    """The arrays are read-only views of `blob`, so even a large result costs no copy."""
    if blob[: len(_MARK)] != _MARK:
        path = isinstance(blob, Mapped) and blob.path
        return open(path, "rb") if path else io.BytesIO(blob)
    end = blob.find(b"\n", 0) + 1
    return _build(json.loads(blob[len(_MARK) : end]), memoryview(blob)[end:])


def _build(node: Any, body: memoryview) -> Any:
    if type(node) is list:
        plain = _PLAIN.issuperset(map(type, node))
        return tuple(node if plain else (_build(each, body) for each in node))
    if type(node) is not dict:
        return node
    if "class" in node:
        # The fields were checked when the original was made.
        instance = object.__new__(_our_class(*node["class"]))
        for name, field in node["fields"].items():
            object.__setattr__(instance, name, _build(field, body))
        return interned(instance) if type(instance) is GridWorld else instance
    data = body[slice(*node["span"])]
    if "array" in node:
        dtype, shape, order = node["array"]
        return np.frombuffer(data, dtype).reshape(shape, order=order)
    return bytes(data)


def interned(grid: GridWorld) -> GridWorld:
    """An equal grid that was in use lately, and so has its tables already, or else this one."""
    return _first_equal(grid) if grid.size <= _MOST_INTERNED_CELLS else grid


@lru_cache(maxsize=48)
def _first_equal(grid: GridWorld) -> GridWorld:
    return grid
