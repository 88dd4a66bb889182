import io
import json
import random
import tracemalloc

import numpy as np
import pytest

from cogeo_core import GridWorld, World
from cogeo_core.maps import load_world, preview_map, world_to_dict, world_to_text
from tests.core.test_maps import BITS, MOVING_AI, ROWS, TABLE, TEXT, WORLD, npy


def npy_header(shape, descr="<f8"):
    file = io.BytesIO()
    header = {"descr": descr, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)
    return file.getvalue()


OVERSIZED = {
    "Moving AI header": "type octile\nheight 1000000\nwidth 1000000\nmap\n...",
    "size line": "99999 99999\n...\n...",
    "npy shape": npy_header((10**6, 10**6)),
    "npy item": npy_header((200, 200), "<U100000000"),
    "one row": "." * 999_999,
    "one table row": "0," * 499_999,
    "one spaced row": "0 " * 499_999,
    "many rows": ".\n" * 499_999,
    "blank floor": "# #\n" * 200 + "#" + " " * 900_000 + "#",
    "json rows": json.dumps([[0]] * 190_000),
    "json row": json.dumps(["." * 999_000]),
    "json depth": "[" * 500_000,
    "257 columns": ("." * 257 + "\n") * 3,
    "257 rows": "...\n" * 257,
}


@pytest.mark.parametrize("case", OVERSIZED)
def test_oversized_maps_are_refused_in_little_memory(case):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=r"limit|cut short|too deeply|gives the size"):
            preview_map(OVERSIZED[case])
        assert tracemalloc.get_traced_memory()[1] < 40e6
    finally:
        tracemalloc.stop()


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(200_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="1 MB"):
            load_world(tmp_path / "huge.txt")
        assert tracemalloc.get_traced_memory()[1] < 5e6
    finally:
        tracemalloc.stop()


def test_the_largest_map_loads_and_a_lower_limit_says_what_to_use():
    text = ("0," * 255 + "1\n") * 256
    assert len(preview_map(text).to_map().world.walls) == 256
    with pytest.raises(ValueError, match=r"256×256.*128×128.*cogeo solve"):
        preview_map(text, max_side=128)


def test_damaged_files_raise_nothing_but_value_error():
    texts = [TEXT, TEXT.replace(".", " "), TABLE, TABLE.replace("0", ""), MOVING_AI, "4 5\n" + TEXT]
    texts += [json.dumps({"a": ROWS, "b": BITS.tolist()}), world_to_text(WORLD, goal=1)]
    samples = [text.encode() for text in texts] + [npy(BITS), npy(np.array(ROWS))]
    pieces = [bytes([byte]) for byte in b"\0\n\r\t ,;\"'[]{}():.#-019eSGF\\\xff"]
    pieces += [b"null", b"true", b"1e999", b"9" * 400, b"[]", b"{}", "²\u2028ß".encode()]
    generator, loaded = random.Random(4), 0
    for _ in range(6000):
        data = bytearray(generator.choice(samples))
        for _ in range(generator.randint(1, 4)):
            at, piece = generator.randrange(len(data) + 1), generator.choice([*pieces, b""])
            data[at : at + generator.choice([0, 1, len(piece), len(piece), 8])] = piece
        try:
            preview_map(bytes(data), walls=generator.choice([None, None, "0", "#"])).to_map()
            loaded += 1
        except ValueError:
            pass
    assert 100 < loaded < 3000


RING = World([[[1]], [[0]]], chances=1, costs=1)
LONG_TEXT = ["0" * 5000, *[1] * 4999]  # 100 MB as an array of text
NODES = {"nodes": [{"id": n} for n in range(3000)]}
EDGES = {"edges": [{"source": n, "target": n + 1} for n in range(2999)]}
SWELLING = {
    **{
        key: (world_to_dict(world) | {key: LONG_TEXT}, f"{key} must be an array of numbers")
        for world, keys in [
            (RING, ["successors", "chances", "positions", "free"]),
            (GridWorld(50, 100), ["terrain", "labels"]),
        ]
        for key in keys
    },
    "names": (world_to_dict(RING) | {"names": ["a" * 501, "b"]}, "at most 500 characters"),
    "actions": (world_to_dict(RING) | {"actions": ["a" * 501]}, "at most 500 characters"),
    "node defaults": (
        NODES | EDGES | {"graph": {"node_default": dict.fromkeys(range(1000), 1)}},
        "default attributes of the 3,000 nodes",
    ),
    "edge defaults": (
        NODES | EDGES | {"graph": {"edge_default": {"note": "a" * 20_000}}},
        "default attributes of the 2,999 edges",
    ),
    "listed defaults": (NODES | EDGES | {"graph": {"node_default": [1]}}, "attributes by name"),
}


@pytest.mark.parametrize("case", SWELLING)
def test_a_small_file_that_would_swell_is_refused_in_little_memory(case):
    content, message = SWELLING[case]
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=message):
            preview_map(json.dumps(content)).to_map()
        assert tracemalloc.get_traced_memory()[1] < 40e6
    finally:
        tracemalloc.stop()
