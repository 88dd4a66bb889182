"""The pages, in the order of the navigation bar."""

from . import behaviour, explore, geometry, lessons, thermodynamics, tradeoff

PAGES = (
    explore.PAGE,
    geometry.PAGE,
    tradeoff.PAGE,
    behaviour.PAGE,
    thermodynamics.PAGE,
    lessons.PAGE,
)
