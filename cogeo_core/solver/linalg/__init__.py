"""Banded, sparse, dense and triangular linear solves."""
