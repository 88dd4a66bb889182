"""A draft of a shape, from a sample of the goals."""

import numpy as np
import pytest

import cogeo_core as cg
from cogeo_core import presets
from cogeo_core.embedding import landmarks
from cogeo_core.solver import Agent

WALLED = cg.GridWorld(13, 13, walls=(17, 58, 100, 141))


def unit(points):
    return points / np.linalg.norm(points)


@pytest.mark.parametrize(
    ("beta", "dimensions", "most"), [(30, 2, 0.01), (30, 3, 0.01), (1, 3, 0.1)]
)
def test_it_lies_as_the_finished_shape_does(beta, dimensions, most):
    draft = landmarks.draft(WALLED, Agent(beta), dimensions)
    finished = cg.embed(cg.solve_all(WALLED, beta), dimensions).points
    assert np.array_equal(np.isnan(draft), np.isnan(finished))
    assert np.square(unit(draft[WALLED.free]) - unit(finished[WALLED.free])).sum() < most


def test_pieces_lie_apart_and_a_lone_cell_is_a_point():
    world = cg.GridWorld(9, 9, "manhattan", walls=(1, 9, *range(36, 45)))
    draft = landmarks.draft(world, Agent(30), 2)
    assert np.isfinite(draft[world.free]).all()
    upper, lower = draft[2:36][world.free[2:36]], draft[45:]
    assert ((upper.min(axis=0) > lower.max(axis=0)) | (upper.max(axis=0) < lower.min(axis=0))).any()


def test_a_graph_has_one():
    assert np.isfinite(landmarks.draft(presets.hanoi(4), Agent(3), 3)).all()


def test_there_is_none_if_the_agent_cannot_reach_its_landmarks():
    one_way = Agent(1, prior=(1, 0, 0, 0))
    assert landmarks.draft(cg.GridWorld(5, 5, "manhattan"), one_way, 2) is None
