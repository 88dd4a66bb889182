import time

import pytest

from components.compute.jobs.board import Board


@pytest.fixture
def boards(tmp_path):
    """Two server processes' copies."""
    return Board(tmp_path), Board(tmp_path)


def exchange(*boards):
    for board in (*boards, *boards):
        with board.shared():
            pass
    return [board.watched() for board in boards]


def test_the_end_of_a_request_replaces_its_start_everywhere(boards):
    boards[0].watch("tab", 1.0, ["job"], finished=False)
    assert exchange(*boards) == [{"job"}] * 2
    time.sleep(0.02)
    boards[0].watch("tab", 1.0, [], finished=True)
    assert exchange(*boards) == [set()] * 2


def test_a_request_that_ends_late_does_not_undo_a_newer_one(boards):
    boards[0].watch("tab", 2.0, ["new"], finished=False)
    boards[1].watch("tab", 1.0, ["old"], finished=True)
    assert exchange(*boards) == [{"new"}] * 2
