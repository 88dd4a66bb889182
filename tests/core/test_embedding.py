import dataclasses
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from numpy.linalg import norm
from scipy.spatial.distance import pdist, squareform
from sklearn.isotonic import IsotonicRegression
from sklearn.manifold import smacof, trustworthiness

from cogeo_core import geometry
from cogeo_core.embedding import METHODS, align_frames, embed, shepard, sweep, sweep_betas
from cogeo_core.solver import solve_all
from cogeo_core.world import GridWorld

DEFAULT, CORNERS = GridWorld(), [0, 10, 110, 120]
ROOMS = GridWorld(7, 7, "manhattan", walls=(4, 11, 25, 28, 29, 31, 32, 33, 38))
SNAKE = GridWorld(7, 7, "manhattan", walls=(*range(7, 13), *range(22, 28), *range(35, 41)))
SPLIT = GridWorld(4, 7, walls=(3, 10, 17, 24, 5, 12, 13))


def unit(points):
    points = points[np.isfinite(points[:, 0])]
    return points / np.linalg.norm(points)


@pytest.mark.parametrize(
    ("beta", "best", "ratio"),
    [(100, 0.0703, 1.98), (5, 0.0568, 1.74), (0.3, 0.1739, 1.10), (0.1, 0.1755, 0.75)],
)
def test_figure_3(beta, best, ratio):
    space = solve_all(DEFAULT, beta)
    shape, true = embed(space), geometry.symmetrised(space)
    assert true[0, 120] / true[0, 60] == pytest.approx(ratio, abs=0.005)
    assert shape.stress == pytest.approx(best, rel=0.005)
    fitted = pdist(shape.points)
    error = np.linalg.norm(fitted - squareform(true)) / np.linalg.norm(fitted)
    assert shape.stress == pytest.approx(error)


def test_low_beta_is_a_ball_with_its_corners_together_on_top():
    points = embed(solve_all(DEFAULT, 0.1)).points
    radii = np.linalg.norm(points, axis=1)
    assert radii.std() < 0.2 * radii.mean()
    assert pdist(points[CORNERS]).max() < 0.5 * pdist(points).max()
    assert points[60, 2] < 0 < points[CORNERS, 2].min()


@pytest.mark.parametrize(
    ("world", "beta", "dimensions", "distance"),
    [
        (GridWorld(7, 7), 0.01, 3, "free_energy"),
        (GridWorld(7, 7), 0.5, 3, "free_energy"),
        (GridWorld(7, 7), 0.1, 2, "free_energy"),
        (GridWorld(4, 9), 1, 2, "information"),
        (GridWorld(5, 6, wrap=True), 1, 3, "free_energy"),
        (GridWorld(7, 7, wrap=True), 10, 2, "free_energy"),
        (ROOMS, 0.1, 3, "steps"),
        (SNAKE, 100, 3, "free_energy"),
        (GridWorld(15, 15), 0.2, 3, "free_energy"),  # large enough to be screened on a sample
    ],
)
def test_stress_is_within_2_percent_of_20_random_starts(world, beta, dimensions, distance):
    space = solve_all(world, beta)
    true = geometry.symmetrised(space, distance)[np.ix_(world.states, world.states)]
    _, best = smacof(
        true, n_components=dimensions, n_init=20, eps=1e-7, normalized_stress=True, random_state=0
    )
    assert embed(space, dimensions, distance=distance).stress < 1.02 * best


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize(
    "world",
    [GridWorld(7, 7), GridWorld(8, 4), GridWorld(4, 6, wrap=True), ROOMS, SNAKE],
)
def test_the_picture_never_flips_as_beta_moves(world, dimensions):
    shapes = [unit(embed(solve_all(world, b), dimensions).points) for b in sweep_betas(13)]
    for before, after in pairwise(shapes):
        # A mirror image would reverse an axis. One with next to no extent has no direction.
        assert ((before * after).sum(axis=0) > -0.01).all()
    row, col = np.divmod(world.states, world.cols)
    for points in shapes:
        assert points[:, 1] @ row < 0
        assert points[:, 0] @ col > 0 or world == SNAKE  # which unrolls into a line down the rows


@pytest.mark.parametrize("world", [GridWorld(4, 9), GridWorld(9, 4, "manhattan")])
def test_an_oblong_grid_lies_as_its_map_does(world):
    points = embed(solve_all(world, 100)).points
    row, col = np.divmod(world.states, world.cols)
    # The sheet may twist, but x must grow with the columns alone, and y fall with the rows alone.
    overlap = points.T @ np.column_stack([col, -row])
    np.testing.assert_allclose(overlap / np.linalg.norm(overlap, axis=0), np.eye(3, 2), atol=0.01)


def test_the_shape_depends_on_the_inputs_alone():
    space = solve_all(ROOMS, 0.05)
    first = embed(space)
    embed(solve_all(ROOMS, 3))
    np.testing.assert_array_equal(embed(space).points, first.points)
    nudged = dataclasses.replace(space, free_energy=space.free_energy * (1 + 1e-7))
    np.testing.assert_allclose(unit(embed(nudged).points), unit(first.points), atol=1e-3)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_pieces_lie_side_by_side_and_keep_their_own_shapes(dimensions):
    space = solve_all(SPLIT, 1)
    shape = embed(space, dimensions)
    assert shape.pieces == 3
    np.testing.assert_array_equal(np.isfinite(shape.points).all(axis=1), SPLIT.free)
    left, middle, right = (shape.points[SPLIT.components == piece] for piece in range(3))
    assert left[:, 0].max() < middle[:, 0].min() and middle[:, 0].max() < right[:, 0].min()
    alone = embed(solve_all(GridWorld(4, 3), 1), dimensions).points
    np.testing.assert_allclose(pdist(left), pdist(alone), atol=1e-2)
    plot = shepard(space, shape)
    assert plot.total == len(plot.pairs) == 12 * 11 / 2 + 8 * 7 / 2
    error = np.linalg.norm(plot.embedded - plot.true) / np.linalg.norm(plot.embedded)
    assert shape.stress == pytest.approx(error)


def test_states_with_no_way_between_them_do_not_overlap():
    chessboard = GridWorld(5, 5, "manhattan", walls=range(1, 25, 2))
    one_way = solve_all(GridWorld(3, 3, "manhattan"), 1, prior=(0, 1, 1, 1))
    for space, pieces in [(solve_all(chessboard, 1), 13), (one_way, 3)]:
        shape = embed(space)
        assert shape.pieces == pieces and pdist(shape.points[space.world.states]).min() > 0.1


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("world", [GridWorld(1, 1), GridWorld(2, 1), GridWorld(2, 2, walls=(0,))])
def test_tiny_worlds_fit_exactly(world, dimensions):
    space = solve_all(world, 1)
    shape = embed(space, dimensions)
    assert shape.points.shape == (world.size, dimensions)
    assert np.isfinite(shape.points[world.states]).all() and shape.stress < 1e-4


def test_distances_that_are_all_zero_give_one_point():
    space = solve_all(GridWorld(2, 3), 1)
    shape = embed(dataclasses.replace(space, information=np.zeros((6, 6))), distance="information")
    assert not shape.points.any() and shape.stress == 0
    assert not align_frames([shape.points] * 2).any()


def test_a_shepard_sample_is_capped_and_seeded():
    space = solve_all(ROOMS, 1)
    shape = embed(space, distance="steps")
    plot = shepard(space, shape, limit=50)
    assert plot.total == 780 and len(np.unique(plot.pairs, axis=0)) == 50
    np.testing.assert_array_equal(plot.pairs, shepard(space, shape, limit=50).pairs)
    np.testing.assert_allclose(plot.true, geometry.symmetrised(space, "steps")[*plot.pairs.T])


def test_sweep_frames_are_the_solved_shapes_turned_to_their_neighbours():
    fractions = []
    film = sweep(ROOMS, sweep_betas(6), weighting="uniform", progress=fractions.append)
    assert fractions == sorted(fractions) and fractions[-1] == 1
    for beta, frame, stress in zip(film.betas, film.frames, film.stresses, strict=True):
        shape = embed(solve_all(ROOMS, beta, weighting="uniform"))
        assert stress == shape.stress
        np.testing.assert_allclose(pdist(unit(frame)), pdist(unit(shape.points)))
        assert np.linalg.det(unit(frame).T @ unit(shape.points)) > 0
    for before, after in pairwise(film.frames):
        overlap = unit(before).T @ unit(after)  # symmetric just when no turn would improve it
        np.testing.assert_allclose(overlap, overlap.T, atol=1e-7)


def test_progress_can_cancel():
    def cancel(fraction):
        if fraction > 0.3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        embed(solve_all(ROOMS, 1), progress=cancel)


def test_bad_arguments_are_named():
    space = solve_all(SPLIT, 1)
    for name, call in {
        "dimensions": lambda: embed(space, 4),
        "distance": lambda: embed(space, distance="bits"),
        "method": lambda: embed(space, method="tsne"),
        "betas": lambda: sweep(SPLIT, [1, 0]),
        "frames": lambda: align_frames([np.zeros((3, 2)), np.zeros((4, 2))]),
        "shape": lambda: shepard(solve_all(ROOMS, 1), embed(space)),
    }.items():
        with pytest.raises(ValueError, match=name):
            call()


def test_the_methods_of_scikit_learn():
    space = solve_all(GridWorld(6, 5), 0.3)
    true = geometry.symmetrised(space)
    best, plain, nonmetric = (embed(space, 2, method=method) for method in METHODS)
    _, stress = smacof(
        true / np.sqrt(np.square(true).mean()), n_init=4, normalized_stress=True, random_state=0
    )
    assert plain.method == "plain" and plain.stress == pytest.approx(stress, rel=1e-3)
    fitted = pdist(plain.points)
    assert plain.stress == pytest.approx(norm(fitted - squareform(true)) / norm(fitted))

    fitted = pdist(nonmetric.points)
    monotone = IsotonicRegression().fit_transform(squareform(true).round(5), fitted)
    assert nonmetric.stress == pytest.approx(norm(fitted - monotone) / norm(fitted), rel=0.03)
    assert nonmetric.stress < 0.9 * best.stress
    assert fitted.mean() == pytest.approx(squareform(true).mean(), rel=0.1)


def test_nonmetric_scaling_recovers_points_from_any_increasing_function_of_their_distances():
    space = solve_all(GridWorld(5, 5), 1)
    cubes = squareform(pdist(np.random.default_rng(0).normal(size=(25, 2)))) ** 3
    space = dataclasses.replace(space, free_energy=cubes)
    assert embed(space, 2, method="nonmetric").stress < 0.02 < 0.2 < embed(space, 2).stress


def test_trustworthiness_is_scikit_learns_but_ties_cost_nothing():
    world = GridWorld(9, 9)
    space = solve_all(world, 1)
    true = squareform(pdist(np.random.default_rng(0).normal(size=(81, 6))))
    shape = embed(dataclasses.replace(space, free_energy=true), 2)
    expected = trustworthiness(true, shape.points, metric="precomputed")
    assert shape.trustworthiness == pytest.approx(expected) and expected < 0.95

    exact = squareform(pdist(world.positions))
    shape = embed(dataclasses.replace(space, free_energy=exact), 2)
    assert shape.trustworthiness == 1 > trustworthiness(exact, shape.points, metric="precomputed")


def test_the_default_method_does_not_import_scikit_learn():
    code = "import sys, cogeo_core as cg; cg.embed(cg.solve_all(cg.GridWorld(4, 4), 1)); "
    code += "print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_scikit_learns_methods_refuse_a_large_world_before_solving_it():
    with pytest.raises(ValueError, match="up to 1,000 states, not 1,024"):
        sweep(GridWorld(32, 32), method="nonmetric")
