"""Round-off must not choose between equally good shapes."""

import dataclasses
import io
import os
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest

from cogeo_core import GridWorld, World, embed, presets, solve_all

SYMMETRIC = {
    "torus": GridWorld(7, 7, wrap=True),
    "even torus": GridWorld(6, 6, "manhattan", wrap=True),
    "ring": GridWorld(1, 9, wrap=True),
    "square": GridWorld(7, 7),
    "simplex": GridWorld(3, 3, wrap=True),  # all its eigenvalues are equal
    "hanoi": presets.hanoi(),
    "communities": presets.communities(),
    "heading": presets.heading(3, 3),  # four states at each position
    "hypercube": World.from_graph(nx.hypercube_graph(4)),  # these have no positions
    "petersen": World.from_graph(nx.petersen_graph()),
    "tree": World.from_graph(nx.balanced_tree(2, 3)),
}


def moved(one, other):
    return np.linalg.norm(one - other) / np.linalg.norm(one)


@pytest.mark.parametrize("beta", [10, 0.3])
@pytest.mark.parametrize("name", SYMMETRIC)
def test_noise_in_the_distances_moves_no_shape(name, beta):
    space = solve_all(SYMMETRIC[name], beta)
    noise = np.random.default_rng(0).normal(size=space.free_energy.shape)
    for dimensions, method in [
        (2, "multistart"),
        (3, "multistart"),
        (3, "plain"),
        (2, "nonmetric"),
    ]:
        points = embed(space, dimensions, method=method).points
        # The larger noise is enough to change the distances in single precision too.
        for size in (1e-13, 1e-8):
            noisy = dataclasses.replace(space, free_energy=space.free_energy * (1 + size * noise))
            assert moved(points, embed(noisy, dimensions, method=method).points) < 0.005


def shapes():
    spaces = [solve_all(world, 10) for world in SYMMETRIC.values()]
    return [embed(space, dimensions).points for space in spaces for dimensions in (2, 3)]


def test_another_blas_kernel_moves_no_shape():
    code = f"import sys, numpy, runpy; shapes = runpy.run_path({__file__!r})['shapes']()\n"
    code += "numpy.savez(sys.stdout.buffer, *shapes)"
    # Every x86-64 processor that NumPy supports has this kernel; elsewhere the name is ignored.
    environment = os.environ | {"OPENBLAS_CORETYPE": "Nehalem", "OPENBLAS_NUM_THREADS": "1"}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment)
    with np.load(io.BytesIO(output)) as others:
        for own, other in zip(shapes(), others.values(), strict=True):
            assert moved(own, other) < 0.005
