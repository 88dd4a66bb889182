"""Banded, triangular, sparse, dense and iterative linear solves."""
