import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageFile

from cogeo_core.maps import preview_map
from tests.core.test_maps import BITS, WORLD, read


def saved(pixels, scale=1, mode=None, format="PNG"):
    image = Image.fromarray(np.repeat(np.repeat(pixels, scale, axis=0), scale, axis=1))
    file = io.BytesIO()
    image.convert(mode).save(file, format)
    return file.getvalue()


GREY = np.where(BITS, 0, 255).astype(np.uint8)
COLOUR = np.dstack([GREY] * 3)


@pytest.mark.parametrize(
    "data",
    [
        *(saved(GREY, scale) for scale in (1, 2, 17)),
        *(saved(GREY, 8, mode) for mode in ("1", "P", "RGB", "RGBA")),
        saved(GREY, 3, format="PPM"),
        saved(GREY // 255),
        saved(np.where(BITS, 1000, 60000).astype(np.uint16), 4),
        saved(np.dstack([0 * COLOUR, 255 - GREY]), 4),
        saved(np.where(COLOUR, [253, 231, 37], [68, 1, 84]).astype(np.uint8), 4),
        "P2\n# plain\n5 4\n9\n" + " ".join(map(str, (9 - 9 * BITS).flat)),
    ],
    ids=lambda data: str(len(data)),
)
def test_dark_is_wall_and_the_cell_size_is_found(data):
    loaded = read(data)
    assert loaded.world == WORLD
    assert "read as 4×5 cells" in loaded.notices[0]


def test_a_resized_or_ruled_picture_takes_its_cell_size():
    blurred = np.asarray(Image.fromarray(GREY.repeat(9, 0).repeat(9, 1)).resize((333, 266)))
    with pytest.raises(ValueError, match=r"333×266 pixels.*cell size"):
        read(saved(blurred))
    assert read(saved(blurred), cell_size=66.6).world == WORLD
    ruled = np.pad(GREY.repeat(10, 0).repeat(10, 1), (0, 1))
    ruled[::10] = ruled[:, ::10] = 0
    assert read(saved(ruled), cell_size=10).world == WORLD


def test_colours_and_greys_must_be_given_a_role():
    pixels = COLOUR.copy()
    pixels[0, 0], pixels[2, 4], pixels[3, 4] = (255, 0, 0), (0, 160, 0), 205
    data = saved(pixels, 6)
    assert [symbol.text for symbol in preview_map(data).unknown] == ["red", "green", "grey"]
    loaded = read(data, roles={"red": "start", "green": "goal", "grey": "free"})
    assert (loaded.world, loaded.start, loaded.goal) == (WORLD, 0, 14)


@pytest.mark.parametrize("side", [5000, 10_000, 100_000])
def test_too_many_pixels_are_refused_before_they_are_decoded(side, monkeypatch):
    data = saved(GREY)
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    claimed = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("decoded"))
    for each in (claimed, f"P5 {side} {side} 255 "):
        with pytest.raises(ValueError, match="limit of 16,777,216 pixels"):
            read(each)


def test_a_damaged_picture_is_named():
    with pytest.raises(ValueError, match="damaged or cut short"):
        read(saved(GREY, 20)[:60])
