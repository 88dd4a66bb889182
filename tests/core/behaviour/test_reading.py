import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import cogeo_core as cg
from cogeo_core import limits
from cogeo_core.behaviour import Upload

WORLD = cg.GridWorld(4, 5, "manhattan", walls=[6, 13])
TABLE = cg.simulate(WORLD, [4, 16], 0.5, trials=10, subjects=2).to_frame().drop(columns="bumps")
TABLE["rt"] = 0.25
CSV = TABLE.to_csv(index=False)
EXPECTED = cg.log_likelihood(cg.read_paths(TABLE, WORLD), 0.5, lapse=0.1)
ROW, COL = np.divmod(TABLE.state.astype(int), 5)


def read(text, world=WORLD, **options):
    return cg.read_paths(Upload("p.csv", text.encode()), world, **options)


@pytest.mark.parametrize(
    "text",
    [
        TABLE.to_csv(),
        TABLE.to_csv(index_label=False),
        TABLE.to_csv(index_label=False, sep=" ", quoting=2).replace("\n", "\n\n", 1),
        TABLE.to_string(),
        TABLE.astype(float).to_csv(index=False, sep=";", decimal=","),
        TABLE.astype(float).to_csv(index=False, decimal=","),
        TABLE.to_csv(index=False, sep="\t"),
        TABLE.to_string(index=False),
        TABLE.to_csv(index=False, quoting=1),
        CSV.upper(),
        CSV.replace(",", " , "),
        "\ufeff" + CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "\r"),
        CSV.replace("\n", ",\n"),
        CSV.replace("\n", "\n\n").replace("\n\n", "\n,,,,\n", 5),
        "Each trial, goal and state of the β study\n\n" + CSV,
        "sep=;\n" + CSV.replace(",", ";"),
        CSV.replace("subject", "Participant"),
    ],
    ids=lambda text: repr(text[:40]),
)
def test_a_table_as_people_save_it_gives_the_same_likelihood(text):
    paths = read(text)
    assert cg.log_likelihood(paths, 0.5, lapse=0.1) == pytest.approx(EXPECTED, rel=1e-12)
    assert paths.left_out.empty and set(paths.table.subject) == {1, 2}
    assert (paths.table.filter(regex="(?i)^rt$") == 0.25).all(axis=None)


def numbered(change):
    return TABLE.assign(state=change(TABLE.state), goal=change(TABLE.goal))


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (numbered(lambda s: s + 1), {"first": 1}, "numbers start from 1"),
        (numbered(lambda s: s % 5 * 4 + s // 5), {"swap_axes": True}, "are swapped"),
        (numbered(lambda s: (3 - s // 5) * 5 + s % 5), {"y_up": True}, "upwards"),
        (TABLE.drop(columns="state").assign(row=COL, col=ROW), {"swap_axes": True}, "are swapped"),
        (TABLE.drop(columns="state").assign(y=3 - ROW, x=COL), {"y_up": True}, "upwards"),
        (
            TABLE[["subject", "trial"]].assign(
                x=COL + 1, y=4 - ROW, goal_x=TABLE.goal % 5 + 1, goal_y=4 - TABLE.goal // 5
            ),
            {"first": 1, "y_up": True},
            "from 1 .* and rows count upwards",
        ),
    ],
)
def test_another_numbering_is_named_and_can_be_corrected(table, options, cause):
    with pytest.raises(ValueError, match=rf"row \d+.*The likely cause: .*{cause}"):
        cg.read_paths(table, WORLD)
    assert cg.log_likelihood(cg.read_paths(table, WORLD, **options), 0.5, lapse=0.1) == EXPECTED


def test_numbering_from_one_is_noticed_where_few_steps_are_impossible():
    world = cg.GridWorld(20, 20, "manhattan")
    table = cg.simulate(world, 210, 2, trials=100).to_frame()
    with pytest.raises(ValueError, match="numbers start from 1"):
        cg.read_paths(table.assign(state=table.state + 1, goal=211), world)


def test_the_wrong_moves_or_world_are_named():
    diagonal = cg.simulate(replace(WORLD, neighbourhood="moore"), 4, 1).to_frame()
    with pytest.raises(ValueError, match="include diagonals"):
        cg.read_paths(diagonal, WORLD)
    with pytest.raises(ValueError, match="another world, or their rows out of order"):
        cg.read_paths(TABLE.sample(frac=1, random_state=0).sort_values(["subject", "trial"]), WORLD)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CSV.replace("state", "place"), "p.csv has no column state.*columns are subject, trial"),
        ("trial,goal,state\n1,6,0\n1,6,1\n", "line 2 of p.csv: goal is “6”, so the goal is a wall"),
        ("\ntrial,goal,state\n1,1,0\n,1,1\n", "line 4 of p.csv: trial is empty"),
        ("trial,goal,state,action\n1,1,0,jump\n1,1,1,\n", "line 2 of p.csv: action is “jump”"),
        ("world,trial,goal,state\na,1,1,0\nb,1,1,1\n", "line 3 of p.csv: world is “b”"),
        ("trial,goal,state\n1,1,0\n2,1,0\n", "no trial has a step"),
        ("trial,goal,state\n", "no rows"),
        ("", "empty"),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_a_record_without_its_arrivals_is_refused():
    with pytest.raises(ValueError, match="no trial reaches its goal, and 20 of 20 stop one move"):
        cg.read_paths(TABLE[TABLE.state != TABLE.goal], WORLD)


def test_positions_sampled_in_time_are_read_once_bumps_are_hidden():
    room = cg.GridWorld(5, 5, "manhattan")
    paths = cg.simulate(room, 12, 0.5, trials=10, bumps="hidden")
    table = paths.to_frame().drop(columns="bumps")
    sampled = table.loc[table.index.repeat(3)]
    with pytest.raises(ValueError, match="likely cause: a state repeats"):
        cg.read_paths(sampled, room)
    read = cg.read_paths(sampled, room, bumps="hidden")
    assert cg.log_likelihood(read, 0.5) == cg.log_likelihood(paths, 0.5)


def test_every_step_left_out_is_counted_and_listed():
    untidy = {
        91: [3, 4, 3, 2],
        92: [0],
        93: [0, None, 2, 3, 4],
        94: [1, 6],
        95: [0, 1, 2],
        96: [2, 4],
    }
    rows = [(1, trial, 4, state) for trial, states in untidy.items() for state in states]
    table = pd.concat([TABLE, pd.DataFrame(rows, columns=TABLE.columns[:4])])
    paths = read(table.to_csv(index=False))
    assert paths.left_out.groupby("trial").reason.agg(list).to_dict() == {
        91: ["after the goal"] * 2,
        92: ["the trial has no step"],
        93: ["a state is missing"] * 2,
        94: ["a wall, or no state of the world"],
        96: ["no such move in the world"],
    }
    assert paths.left_out.line[0] == len(TABLE) + 4
    assert paths.steps == len(TABLE) - 20 + 5 and "2 (after the goal)" in paths.notices[-1]


def test_bumps_are_hidden_by_default_only_if_no_path_stays_put():
    moves = TABLE[TABLE.state.diff().fillna(1) != 0]
    assert cg.read_paths(TABLE, WORLD).bumps == "recorded"
    hidden = cg.read_paths(moves, WORLD)
    assert hidden.bumps == "hidden" and "hidden" in hidden.notices[0]
    assert cg.read_paths(moves.assign(bumps="recorded"), WORLD).bumps == "recorded"
    told = cg.read_paths(TABLE, WORLD, bumps="hidden")
    assert told.steps + len(told.left_out) == len(TABLE) - 20 and len(told.left_out) > 0


def test_files_are_subjects_and_worlds_go_by_name(tmp_path):
    worlds = {1: WORLD, "Metro": cg.presets.metro()}
    rides = cg.simulate(worlds["Metro"], "Docks", 1, trials=3).to_frame().drop(columns="bumps")
    for name, table in (("ann", TABLE.assign(world=1.0)), ("bo", rides.assign(world="metro"))):
        table.drop(columns="subject").to_csv(tmp_path / f"{name}.csv", index=False)
    paths = cg.read_paths(sorted(tmp_path.iterdir()), worlds)
    assert cg.fit(paths, "inforl", by="subject").subject.tolist() == ["ann", "bo"]
    again = cg.read_paths(paths.to_frame(), worlds)
    assert cg.log_likelihood(again, 1, lapse=0.1) == cg.log_likelihood(paths, 1, lapse=0.1)
    with pytest.raises(ValueError, match=r"line 2 of .*bo.csv: world is “metro”, which is none"):
        cg.read_paths(sorted(tmp_path.iterdir()), {1: WORLD})


def test_columns_and_a_goal_can_be_given():
    table = TABLE.query("goal == 4").rename(columns={"state": "Place"}).assign(state="ok")
    paths = cg.read_paths(
        table.drop(columns="goal"), WORLD, goal=(0, 4), columns={"state": "place"}
    )
    assert paths.steps == len(table) - 10 and paths.columns["state"] == "Place"


def test_the_limits_are_enforced(monkeypatch):
    assert limits.MAX_TABLE_ROWS >= 1_000_000
    monkeypatch.setattr(limits, "MAX_TABLE_ROWS", 50)
    with pytest.raises(ValueError, match="limit of 50 rows"):
        read(CSV)
    monkeypatch.setattr(limits, "MAX_TABLE_BYTES", 50)
    with pytest.raises(ValueError, match="larger than the limit"):
        read(CSV)


def test_solving_does_not_import_pandas():
    code = "import sys, cogeo_core as cg; cg.solve; assert 'pandas' not in sys.modules; cg.fit"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_list_of_states_in_a_cell_is_refused_with_the_remedy():
    table = pd.DataFrame({"trial": [1], "goal": [8], "state": [[0, 4, 8]]})
    with pytest.raises(ValueError, match="state holds lists"):
        cg.read_paths(table, cg.GridWorld(3, 3))
    assert cg.read_paths(table.explode("state"), cg.GridWorld(3, 3)).steps == 2
