"""Maps stored as pictures, in which dark is wall."""

from __future__ import annotations

import colorsys
import io
import re
import warnings
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .. import limits
from .grid import Grid, MapError, Row

if TYPE_CHECKING:
    from PIL.Image import Image

SIGNATURE = re.compile(rb"\x89PNG|P[1-6]\s+[#0-9]")
HUES = ("red", "yellow", "green", "cyan", "blue", "magenta")


def read_picture(data: bytes, cell_size: float | None) -> Grid:
    """The shade or colour at the centre of each cell, as a symbol."""
    image = _decoded(data)
    grey = np.asarray(image.convert("L"))
    darkest, lightest = int(grey.min()), int(grey.max())
    if darkest == lightest:
        darkest, lightest = 0, 255
    size = cell_size or _cell_size(grey > (darkest + lightest) // 2)
    rows, cols = (max(1, round(side / size)) for side in grey.shape)
    found = f"{image.width}×{image.height} pixels, read as {rows}×{cols} cells of {size:g} a side"
    if max(rows, cols) > limits.MAX_SIDE:
        raise MapError(
            f"the picture has {found}, and the limit is {limits.MAX_SIDE}×{limits.MAX_SIDE}; "
            "crop any margin, and set the cell size in pixels"
        )
    centres = np.ix_(
        *(
            np.minimum((np.arange(count) + 0.5) * size, side - 1).astype(int)
            for count, side in zip((rows, cols), grey.shape, strict=True)
        )
    )
    colours, first, cells = np.unique(
        np.asarray(image)[centres].reshape(-1, 3), axis=0, return_index=True, return_inverse=True
    )
    shades = (grey[centres].ravel()[first] - darkest) / (lightest - darkest)
    if len(colours) <= 2:
        names = ["dark" if shade < 0.5 else "light" for shade in shades]
    else:
        names = [_name(*pair) for pair in zip(colours.tolist(), shades, strict=True)]
    symbols = np.array(names)[cells].reshape(rows, cols).tolist()
    notices = () if cell_size else (f"The picture has {found}. If not, set the cell size.",)
    return Grid("picture", [Row(n, row) for n, row in enumerate(symbols, 1)], "row", notices)


def _decoded(data: bytes) -> Image:
    """The picture in RGB, on white. Its size is checked before any pixel is decoded."""
    from PIL import Image

    too_large = f"the picture is larger than the limit of {limits.MAX_MAP_PIXELS:,} pixels"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "PPM"))
        if image.width * image.height > limits.MAX_MAP_PIXELS:
            raise Image.DecompressionBombError
        if image.mode.startswith("I"):  # Pillow would clip 16 bits to 8, not scale them.
            values = np.asarray(image)
            image = Image.fromarray((values // (int(values.max()) // 256 + 1)).astype(np.uint8))
        image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise MapError(too_large) from None
    except (OSError, ValueError, SyntaxError):
        raise MapError("the picture is damaged or cut short") from None
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def _cell_size(light: NDArray[np.bool_]) -> int:
    """The side of the largest squares that tile the picture and are each of one shade."""
    edges = [np.flatnonzero(np.diff(light, axis=axis).any(axis=1 - axis)) + 1 for axis in (0, 1)]
    found = np.concatenate(edges)
    return int(np.gcd.reduce([*found, *light.shape])) if len(found) else 1


def _name(colour: list[int], shade: float) -> str:
    """Greys and colours have no usual meaning, so they are named for the caller to assign."""
    if max(colour) - min(colour) > 64:
        return HUES[round(6 * colorsys.rgb_to_hsv(*colour)[0]) % 6]
    return "dark" if shade < 0.35 else "light" if shade > 0.85 else "grey"
