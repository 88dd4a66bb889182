from components.compute.jobs.watches import Watches


def test_the_end_of_a_request_replaces_its_start():
    watches = Watches()
    watches.note("tab", 1.0, ["job"], finished=False)
    assert watches.wanted() == {"job"}
    watches.note("tab", 1.0, [], finished=True)
    assert watches.wanted() == set()


def test_a_request_that_ends_late_does_not_undo_a_newer_one():
    watches = Watches()
    watches.note("tab", 2.0, ["new"], finished=False)
    watches.note("tab", 1.0, ["old"], finished=True)
    assert watches.wanted() == {"new"}
