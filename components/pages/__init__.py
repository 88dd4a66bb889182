"""The pages, in the order of the navigation bar."""

from . import explore, geometry, lessons, thermodynamics, tradeoff

PAGES = (explore.PAGE, geometry.PAGE, tradeoff.PAGE, thermodynamics.PAGE, lessons.PAGE)
