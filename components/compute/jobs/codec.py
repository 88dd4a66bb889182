"""Values to bytes and back, without pickle, so that reading the cache can never run its contents.

A value is None, a number, a string, bytes, an array of numbers, or a tuple or one of our frozen
dataclasses that holds such values. The bytes are a JSON outline followed by the arrays' memory.
"""

import dataclasses
import json
from importlib import import_module
from typing import Any

import numpy as np

_OUR_PACKAGES = ("cogeo_core", __name__.partition(".")[0])
_PLAIN = {type(None), bool, int, float, str}
_ALIGNMENT = 16


def is_ours(module: str) -> bool:
    return module.partition(".")[0] in _OUR_PACKAGES


def our_class(module: str, name: str) -> type[Any]:
    found = getattr(import_module(module), name, None) if is_ours(module) else None
    if not isinstance(found, type) or not is_ours(found.__module__):
        raise TypeError(f"{module}.{name} is not one of cogeo's classes")
    return found


def encode(value: object) -> bytes:
    """Equal values of the same types give the same bytes."""
    parts: list[bytes | memoryview] = []
    size = 0

    def place(data: bytes | memoryview) -> tuple[int, int]:
        nonlocal size
        start, padding = size, bytes(-len(data) % _ALIGNMENT)
        parts.extend((data, padding))
        size += len(data) + len(padding)
        return start, start + len(data)

    def outline(item: Any) -> Any:
        if isinstance(item, np.generic):
            item = item.item()
        kind = type(item)
        if kind in _PLAIN:
            return item
        if kind is tuple:
            # A world's walls are thousands of plain numbers, and part of every key.
            return item if _PLAIN.issuperset(map(type, item)) else [outline(x) for x in item]
        if kind is bytes:
            return {"span": place(item)}
        if kind is np.ndarray and item.dtype.kind in "biufc":
            memory = np.ascontiguousarray(item).reshape(-1).view(np.uint8).data
            return {"span": place(memory), "dtype": item.dtype.str, "shape": item.shape}
        if dataclasses.is_dataclass(kind) and is_ours(kind.__module__):
            fields = {f.name: outline(getattr(item, f.name)) for f in dataclasses.fields(kind)}
            return {"class": (kind.__module__, kind.__qualname__), "fields": fields}
        raise TypeError(
            f"a {kind.__qualname__} cannot be cached: use numbers, strings, bytes, arrays, tuples "
            "and cogeo's frozen dataclasses"
        )

    head = json.dumps(outline(value)).encode()
    return b"".join([head, b" " * (-(len(head) + 1) % _ALIGNMENT), b"\n", *parts])


def decode(blob: bytes) -> Any:
    """The arrays are read-only views of `blob`, so even a large result costs no copy."""
    end = blob.index(b"\n") + 1
    body = memoryview(blob)[end:]

    def build(node: Any) -> Any:
        if type(node) is list:
            return tuple(node if _PLAIN.issuperset(map(type, node)) else map(build, node))
        if type(node) is not dict:
            return node
        if "class" in node:
            # The fields were checked when the original was made.
            instance = object.__new__(our_class(*node["class"]))
            for name, field in node["fields"].items():
                object.__setattr__(instance, name, build(field))
            return instance
        data = body[slice(*node["span"])]
        if "dtype" in node:
            return np.frombuffer(data, node["dtype"]).reshape(node["shape"])
        return bytes(data)

    return build(json.loads(blob[:end]))
