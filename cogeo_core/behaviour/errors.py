"""The error for a table that cannot be read as paths."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .numbering import Numbering
    from .paths import Paths


class ReadingError(ValueError):
    """It keeps what was understood before the fault, so that a preview can help to correct it.

    Attributes
    ----------
    headings : tuple of str
        The table's own headings.
    columns : dict
        The heading that each standard column was read from.
    paths : Paths or None
        The paths as they were read, which must not be fitted.
    numbering : Numbering or None
        Another numbering that fits the table far better.
    foreign : tuple of int
        The places among the sources of the files that were recorded in another world.
    """

    def __init__(
        self, message: str, numbering: Numbering | None = None, foreign: tuple[int, ...] = ()
    ) -> None:
        super().__init__(message)
        self.numbering, self.foreign = numbering, foreign
        self.headings: tuple[str, ...] = ()
        self.columns: dict[str, str] = {}
        self.paths: Paths | None = None
