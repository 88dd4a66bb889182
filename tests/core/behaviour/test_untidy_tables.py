"""Tables whose rows, trials or cells are not laid out as the manual's first example is."""

import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import cogeo_core as cg

WORLD = cg.GridWorld(5, 5, "manhattan", walls=[7, 17])
TABLE = cg.simulate(WORLD, 14, 0.5, trials=12, subjects=3).to_frame()
STEP = TABLE.groupby(["subject", "trial"]).cumcount()
CELLS = [divmod(int(state), 5) for state in TABLE.state]
INTERLEAVED = TABLE.assign(step=STEP).sort_values(["trial", "step"])


def score(table, **options):
    paths = cg.read_paths(table, WORLD, **options)
    return paths.trials, paths.steps, round(cg.log_likelihood(paths, 0.5, lapse=0.1), 8)


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (INTERLEAVED, {}),
        (TABLE.assign(Step=STEP).sample(frac=1, random_state=0), {}),
        (TABLE.assign(t=STEP / 2)[::-1], {"columns": {"step": "t"}}),
        (TABLE.assign(step="left"), {}),
        (TABLE.assign(step=STEP, trial=TABLE.trial % 2), {}),
        (TABLE.assign(block=TABLE.trial, trial=1), {}),
        (TABLE.assign(block=np.nan), {}),
        (TABLE.assign(step=TABLE.index, trial=TABLE.trial % 2)[::-1], {}),
        (TABLE.assign(state=CELLS, goal="[2 4]"), {}),
        (
            TABLE.assign(state=[f"({c + 1},{r + 1})" for r, c in CELLS], goal="(5, 3)"),
            {"first": 1, "swap_axes": True},
        ),
        (TABLE.assign(state=TABLE.state + 1), {"first": 1, "goal": 14}),
        (TABLE.set_index("trial", drop=False), {}),
        (pd.concat([TABLE, TABLE.state], axis=1), {}),
    ],
)
def test_the_same_paths_score_the_same(table, options):
    assert score(table, **options) == score(TABLE)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (INTERLEAVED.drop(columns="step"), {}, "stand alone.*column step"),
        (TABLE.assign(trial=1), {}, "start again after the goal.*block"),
        (TABLE.assign(state=TABLE.state + 1), {"first": 1, "goal": 15}, "end in state 14, not at"),
        (TABLE, {"columns": {"subject": "id"}}, "no column is headed “id”"),
        (TABLE.to_dict("list"), {}, "source must be"),
        (io.StringIO(TABLE.to_csv()), {}, "source must be"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(table, options, message):
    with pytest.raises(ValueError, match=message):
        cg.read_paths(table, WORLD, **options)


def test_wandering_on_past_the_goal_is_only_left_out():
    table = pd.DataFrame({"trial": 1, "goal": 1, "state": [0, 1, 2, 3, 4, 9, 14]})
    assert len(cg.read_paths(table, WORLD).left_out) == 5


def test_linear_rl_takes_a_world_with_a_dead_end():
    world = cg.World.from_graph(nx.DiGraph([(0, 1), (0, 2)]), blocked="forbidden")
    paths = cg.read_paths(pd.DataFrame({"trial": 1, "goal": 1, "state": [0, 1]}), world)
    assert cg.log_likelihood(paths, 1, "linear", lapse=0.5) == pytest.approx(np.log(0.75))


def test_paths_of_four_moves_in_a_world_of_eight_get_a_notice():
    moore = cg.GridWorld(5, 5, walls=WORLD.walls)
    assert "No path moves diagonally" in cg.read_paths(TABLE, moore).notices[0]
    assert cg.simulate(moore, 14, 0.5).notices == cg.read_paths(TABLE, WORLD).notices == ()


def read_text(tmp_path, world, *texts):
    files = [tmp_path / f"{number}.csv" for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text)
    return cg.read_paths(files, world)


@pytest.mark.parametrize(
    ("one", "other", "subjects"),
    [
        ("1.1", "1.10", ["1.1", "1.10"]),
        ("20260104163000001", "20260104163000002", ["20260104163000001", "20260104163000002"]),
        ("1e2", "100", ["1e2", "100"]),
        ("07", "7.0", [7]),
    ],
)
def test_subjects_that_are_equal_only_as_numbers_stay_apart(tmp_path, one, other, subjects):
    text = f"subject,trial,goal,state\n{one},1,1,0\n{one},1,1,1\n{other},2,1,0\n{other},2,1,1\n"
    assert read_text(tmp_path, WORLD, text).to_frame().subject.unique().tolist() == subjects


def test_labels_1_1_and_1_10_differ_in_other_columns_and_across_files(tmp_path):
    rows = "subject,trial,goal,state\n{0},1.1,1,0\n{0},1.1,1,1\n{0},1.10,1,0\n{0},1.10,1,1\n"
    paths = read_text(tmp_path, WORLD, rows.format("1.1"), rows.format("1.10"))
    assert (paths.trials, paths.table.subject.nunique()) == (4, 2)


@pytest.mark.parametrize(
    "names", [("1.1", "1.2", "1.10"), ("7", "8", "007"), ("true", "x", "TRUE")]
)
def test_states_and_actions_are_read_as_they_are_spelled(tmp_path, names):
    world = cg.World.from_graph(nx.cycle_graph(names))
    for end in (0, 2):
        goal = names[end]
        text = f"trial,goal,state,action\n1,{goal},{names[1]},{goal}\n1,{goal},{goal},\n"
        table = read_text(tmp_path, world, text).table
        assert (table.state.tolist(), table.goal.iloc[0], table.action.iloc[0]) == (
            [1, end],
            end,
            end,
        )


WIDE = "trial,goal,state," + ",".join(f"c{n}" for n in range(1000)) + "\n1,1,0\n"


@pytest.mark.parametrize(
    "texts",
    [
        [WIDE + "\n" * 5000],
        [WIDE + "1,1,0\n" * 5000],
        [WIDE, "trial,goal,state" + "\n1,1,0" * 5000],
    ],
    ids=["blank lines", "short lines", "a narrow file after a wide one"],
)
def test_a_small_file_cannot_stand_for_a_huge_table(tmp_path, texts):
    with pytest.raises(ValueError, match="1,003 columns, but most lines lack most columns"):
        read_text(tmp_path, WORLD, *texts)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda t: t.assign(state=t.state + 1, goal=t.goal + 1), r"table 21 differs .* from 1"),
        (lambda t: t.assign(state=t.state.where(t.index % 4 > 0, 0)), "in table 21 are impossible"),
    ],
)
def test_one_faulty_file_is_not_hidden_by_many_sound_ones(change, message):
    room = cg.GridWorld(9, 9, "manhattan")
    table = cg.simulate(room, 10, 0.5, trials=20).to_frame()
    assert cg.read_paths([table] * 31, room).trials == 31 * 20
    with pytest.raises(ValueError, match=message):
        cg.read_paths([*[table] * 20, change(table), *[table] * 10], room)
