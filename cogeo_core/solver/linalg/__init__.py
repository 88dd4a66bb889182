"""Banded, sparse and triangular linear solves."""
