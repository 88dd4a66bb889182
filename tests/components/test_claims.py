"""What the lessons and captions say in words, checked against the numbers of their own views."""

import numpy as np
import pytest

from cogeo_core import geometry
from cogeo_core.routes import gap_ceiling, infodesics
from components import compute
from components.compute import tradeoff
from components.compute.geometry import pivots
from components.compute.jobs import inline
from components.pages.lessons.library import gallery, library
from components.pages.lessons.numbers import pivot_counts
from components.pages.lessons.placeholders import checked_view, placeholder, plain
from tests.components.panels import cell_labels, shown

approx = pytest.approx


@pytest.fixture(autouse=True)
def at_once():
    with inline():
        yield


class Scene:
    """`scene("bits start=0")` is the value of that placeholder."""

    def __init__(self, query):
        self.query, self.view = query, checked_view(query)

    def __call__(self, source):
        return placeholder(f"{{{source}}}", self.query).value()

    @property
    def space(self):
        return compute.space(self.view.world, self.view.agent)


def steps(name):
    """Each step before and after its answer, and the choice that it marks as right."""
    lesson = library().lessons[name]
    for step in lesson.step:
        right = step.choices[step.correct - 1] if step.choices else None
        yield Scene(lesson.query(step)), Scene(lesson.query(step, revealed=True)), right


def figure(key):
    (exhibit,) = (exhibit for exhibit in gallery().values() if key in exhibit.part)
    return Scene(exhibit.view | exhibit.part[key].view)


def test_one_choice():
    def likeliest(scene, names="Crisps Toast Soup Curry Feast"):
        return max(names.split(), key=lambda name: scene(f"chosen outcome={name}"))

    lesson = steps("one-choice")
    before, after, right = next(lesson)
    assert (likeliest(before), likeliest(after), right) == ("Toast", "Soup", "Soup")
    assert before("nats") == 0 and before("chosen outcome=Feast") < after("chosen outcome=Feast")
    assert before("worth lottery_beta=-inf") == 0 and before("worth lottery_beta=inf") == 4

    before, after, right = next(lesson)
    assert before("worth") == approx(before("utility") - before("nats") / 0.6)
    price = after("nats lottery_beta=inf") / 0.6
    assert price > 4 and after("own_score") == approx(4 - price)
    assert after("own_score") < after("worth") == before("worth") and right == "Our agent"

    before, after, right = next(lesson)
    worths = [before(f"worth lottery_beta={beta}") for beta in (0, 0.6, 3, 20, 1e3, 1e6)]
    assert worths[0] == approx(before("utility lottery_beta=0")) and after("worth") == worths[3]
    assert worths == sorted(worths) and 3.999 < worths[-1] <= 4 and right == "Levels off"

    before, after, right = next(lesson)
    assert likeliest(after, "Walk Bus Bicycle Teleport") == right == "Bicycle"
    assert after("chosen outcome=Teleport") == 0


def test_bits():
    lesson = steps("bits")
    before, after, right = next(lesson)
    assert before.view.solution.prior == approx(0.25) and before("chance move=E") == approx(1)
    assert (after("bits"), after("bits start=10"), right) == (approx(2), approx(4), "2 bits")

    before, after, right = next(lesson)
    assert (after("steps"), after("bits"), right) == (approx(2), approx(3), "Fewer")
    assert [after("chance move=E"), after("chance move=S")] == approx([0.5, 0.5])

    before, after, right = next(lesson)
    assert before("thinking") < 0.1 and before("bits") / 0.3 > after("free_energy")
    assert after("steps") > 2 * before("steps") and after("bits") < before("bits") / 3
    assert after("free_energy") == approx(after("steps") + after("bits") / 0.3)
    assert right == "Wander, and think less"

    before, after, right = next(lesson)
    assert before("mean_bits") < 0.05 and after("mean_bits") == approx(1, abs=0.05)
    assert round(before("mean_bits beta=100")) == 4
    first = before("mean_steps") - after("mean_steps")
    assert first > 3 * (after("mean_steps") - after("mean_steps beta=100")) and right == "The first"


def test_corners():
    lesson = steps("corners")
    before, after, right = next(lesson)
    assert before.view.solution.prior == approx(0.25) and after("steps") == approx(before("steps"))
    assert after("bits") < before("bits") / 3 and right == "Far fewer"
    assert after.view.solution.prior == approx([0.5, 0, 0, 0.5], abs=1e-6)

    before, after, right = next(lesson)
    assert round(after("steps")) == int(right) and after("bits") < 0.01
    assert before("steps goal=12") == approx(before("steps") / 2)
    assert after("steps goal=12") > 2 * after("steps")

    before, after, right = next(lesson)
    assert [before("steps beta=100"), after("steps beta=100")] == approx([1, 3])
    assert after("free_energy") < before("free_energy") / 2 and right == "Cheaper"

    before, after, right = next(lesson)
    assert before("mean_free_energy") < before("mean_free_energy goal=12") / 2
    assert np.ptp(geometry.mean_costs(after.space).to_reach) < 1e-6 and right == "Neither"


def test_bending():
    def spread(scene):
        """The picture's distance between opposite corners, against its mean distance."""
        points = compute.shape(scene.view.world, scene.view.agent, 3).points
        apart = np.linalg.norm(points[:, None] - points, axis=2)
        return apart[0, 120] / apart.mean()

    lesson = steps("bending")
    before, after, right = next(lesson)
    assert spread(after) < 0.6 * spread(before) and right == "Draw together"
    assert after("free_energy") < after("free_energy goal=60")
    assert after("bits") < 0.1 * before("bits")

    before, after, right = next(lesson)
    assert before("distance") == approx(2 * before("distance goal=60"), rel=0.02)
    assert after("distance") < after("distance goal=60") and right == "The opposite corner"

    before, after, right = next(lesson)
    assert after("stress") > 1.3 * before("stress") and right == "Worse"


def test_split_the_task():
    lesson = steps("split-the-task")
    before, after, right = next(lesson)
    assert (before.view.world.graph.sum(axis=1) == 4).all() and right.startswith("5")
    assert after("gap") < 0 < after("gap via=3") < after("gap via=12")

    before, after, right = next(lesson)
    assert after("habit move=to_4 goal=5 via=") > after("habit move=to_4") and "More" in right
    assert after("route_steps") < after("steps") and after("route_bits") < after("bits")

    before, after, right = next(lesson)
    best = infodesics(after.space, 2, 7, max_states=4)[0]
    assert best.states == (2, *after.view.via, 7) == (2, 4, 5, 7) and right.startswith("4 and 5")
    assert after.view.world.shortest_paths([7])[0, 2] == 3

    (_, asked, right), (stricter, _, _) = lesson
    for scene in (asked, stricter):
        counts = pivot_counts(scene.view)
        assert np.flatnonzero(counts == counts.max()).tolist() == [0, 4, 5, 9, 10, 14]
        assert len(set(counts)) == 2 and "six" in right


def test_your_beta():
    walkers, _, bound, _ = steps("your-beta")
    before, after, right = walkers
    assert after("steps") > 1.3 * before("steps") and right == "They get longer"
    _, after, right = bound
    trip = "steps start=8 goal=60"
    assert after(f"{trip} beta=10") == approx(after(f"{trip} beta=100"), abs=0.05)
    assert after(f"{trip} beta=100") == approx(before("steps")) and "above" in right


def test_detours():
    lesson = steps("detours")
    before, after, right = next(lesson)
    assert before("gap") > 0.5 and after("gap") < -0.8 and right == "Far cheaper"

    before, after, right = next(lesson)
    assert before("habit move=NE") + before("habit move=W") > 0.95
    assert after("chance move=NE") + after("chance move=W") > 0.95
    assert right == "Bump into the walls"

    before, after, right = next(lesson)
    assert after("steps") - after("route_steps") > after("thinking") and right == "Steps"
    assert after("route_bits") < after("bits") / 50

    before, after, right = next(lesson)
    assert after("gap") > 0 and right == "None can"
    assert pivots(after.view.world, after.view.agent, 0.05).shortcuts == 0

    before, after, right = next(lesson)
    counts = pivot_counts(after.view)
    assert np.flatnonzero(counts == counts.max()).tolist() == [0, 6, 42, 48]
    assert counts[24] == counts.min() and right == "The corners"
    assert after("pivots start=2 beta=0.3") > 2 * after("pivots start=0 beta=0.3")


def test_the_published_numbers_are_met():
    rows = [
        (row, exhibit.view | row.view) for exhibit in gallery().values() for row in exhibit.compare
    ]
    assert [(row.published, plain(row.ours, view)) for row, view in rows] == [
        ("1", "1.00"),
        ("near 0", "−0.00109"),
        ("most", "60 %"),
        ("85 % cheaper", "86 % cheaper"),
        ("0.0026", "0.00258"),
        ("−0.100", "−0.100"),
    ]


def test_captions_of_figures_1_to_3():
    assert figure("1a")("bits") == approx(5.415, abs=1e-3)
    assert figure("1c")("free_energy") - figure("1c")("steps") < 0.1
    assert [figure("2a")(f"bits start={24 - n}") for n in range(1, 5)] == approx([1, 2, 3, 4])
    beside = figure("2b")
    assert beside("habit move=S") == approx(beside("habit move=E")) and beside("habit move=S") > 0.3
    assert beside("bits") > 2 * beside("bits start=13")
    blind = figure("2c").view.solution
    assert np.abs(blind.policy - blind.prior).max() < 0.05
    assert figure("2d")("mean_bits") > 10 * figure("2c")("mean_bits")
    scenes = [figure(f"3{part}") for part in "abcd"]
    ratios = [scene("distance") / scene("distance goal=60") for scene in scenes]
    assert ratios == approx([1.98, 1.74, 1.10, 0.75], abs=0.005)


def test_captions_of_figures_4_to_6():
    live = figure("4a").view.solution.live
    assert np.argsort(-live)[:2].tolist() == [12, 18]
    assert 0.5 < figure("4b")("passing state=12") < 1
    assert figure("4d")("route_steps") == approx(figure("4d")("steps"))
    afar = figure("5a")
    assert 0 < afar("gap") < gap_ceiling(0.05) and afar("route_bits") < afar("bits")
    assert figure("5b")("gap") == approx(-0.0533, abs=1e-4)
    trapped = figure("6a").view.solution
    assert trapped.information.argmax() == trapped.free_energy.argmax() == 0
    legs = figure("6d")
    assert legs("free_energy goal=8") + legs("free_energy start=8") == approx(10.799, abs=1e-3)


def test_captions_of_the_supplement():
    view = figure("s1").view
    for curve in tradeoff.curves(view.world, view.any_agent, (0, 6, 12)):
        middle = np.interp(curve.information[-1] / 2, curve.information, curve.value)
        assert middle - curve.value[0] > 2 * (curve.value[-1] - middle)
    assert figure("s1")("mean_bits goal=0") < 0.6 * figure("s1")("mean_bits")
    dear, dearer = (geometry.mean_costs(figure(key).space).to_reach for key in ("s2", "s3"))
    assert dear[0] < dear[2] < dear[6] < dear[12]
    assert dearer[0] < 1.05 * dear[0] and dearer[12] > 1.5 * dear[12]
    rim = np.abs(np.indices((5, 5)) - 2).max(axis=0).ravel()
    for key in ("s4", "s5"):
        shares = geometry.asymmetry(figure(key).space)
        assert (shares[rim == 2, 12] > 0).all() and shares[rim[:, None] > rim].mean() > 0
        assert shares[[4, 20, 24], 12] == approx(shares[0, 12])
    assert figure("s5")("overall_asymmetry") > figure("s4")("overall_asymmetry")


PARTS = {key: exhibit for exhibit in gallery().values() for key in exhibit.part}
# For each caption that quotes cells: the panel, the map, and which of its numbers are in cells.
QUOTED = {
    "1a": ("maps", "free-energy-map", [0, 1, 2]),
    "1c": ("maps", "free-energy-map", [0]),
    "2a": ("maps", "information-map", [0, 1, 2, 3, 4]),
    "2b": ("maps", "information-map", [0, 1]),
    "4a": ("maps", "information-map", [0, 1]),
    "4b": ("closer", "walk-map", [0]),
    "5c": ("study", "pivot-map", [0, 1, 2]),
    "6a": ("maps", "free-energy-map", [2]),
    "s2": ("study", "goal-atlas", [0, 1]),
    "s3": ("study", "goal-atlas", [1, 3]),
    "s4": ("study", "asymmetry-atlas", [0]),
    "s5": ("study", "asymmetry-atlas", [0]),
}


@pytest.mark.parametrize("key", PARTS)
def test_the_bar_agrees_with_the_gallery_and_with_the_map_under_it(key):
    bar = shown("guide", figure=key).props["guide", "content"]
    table = shown("gallery_numbers").children
    number = PARTS[key].name.removeprefix("Fig. ")
    for index, row in enumerate(PARTS[key].compare):
        assert (
            f"published {row.published}, here {table[f'gallery-{number}-{index}']}." in bar["note"]
        )
    if key == "s4":
        assert "published 0.0026, here 0.00258." in bar["note"]
    if key in QUOTED:
        panel, graph, places = QUOTED[key]
        quoted = ["".join(text.split()) for kind, text in bar["text"] if kind == "number"]
        labels = cell_labels(shown(panel, **bar["home"][1]).figures[graph])
        assert {quoted[place] for place in places} <= set(labels)
