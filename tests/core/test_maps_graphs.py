"""Graphs from files."""

import json

import networkx as nx
import numpy as np
import pytest

from cogeo_core import World, load_map
from cogeo_core.maps import preview_map
from tests.core.test_maps import RESAVES, npy

EDGES = "from,to,line,minutes\nHome,Park,red,5\nPark,Work,blue,2.5\nWork,Home,green,9\n"
TOWN = nx.Graph()
for start, end, line, minutes in (row.split(",") for row in EDGES.split()[1:]):
    TOWN.add_edge(start, end, line=line, minutes=float(minutes))
WORLD = World.from_graph(TOWN, "line", "minutes")


def load(data, kind=None, **settings):
    return preview_map(data, kind=kind).to_map(**settings)


def ruled(rule):
    return EDGES.replace("\n", f"\n{rule}\n", 1)


def graphml(graph):
    return "\n".join(nx.generate_graphml(graph))


@pytest.mark.parametrize(
    "data",
    [
        EDGES,
        EDGES.replace(",", ";").replace("2.5", "2,5"),
        EDGES.replace(",", "\t"),
        EDGES.replace(",", "|"),
        "| " + ruled(":-- |-| --- |--:").replace(",", " | ").replace("\n", " |\n| ")[:-2],
        ruled("-----+----+-----+--------").replace(",", " | "),
        ruled("====  ==  ====  =======").replace(",", "  ") + "====  ==  ====  =======",
        EDGES.replace("\n", ",a;b\n"),
        EDGES.replace(",", " "),
        EDGES.replace(",", ", ").replace("from, to", "Source, Target"),
        EDGES.replace("\n", ",,\n") + ",,,,,\n",
        *(resave(EDGES) for name, resave in RESAVES.items() if "case" not in name),
        graphml(TOWN),
        "\n".join(nx.generate_edgelist(TOWN)),
        "\n".join(nx.generate_edgelist(TOWN)).replace("2.5", "np.float64(2.5)"),
        EDGES + "Home,Park,red,5\n",
        EDGES.replace("\nWork", "\nfrom,to,line,minutes\nWork"),
        repr(nx.node_link_data(TOWN, edges="edges")),
        json.dumps(nx.node_link_data(TOWN, edges="edges")).replace("2.5", '"2.5"')[:-1] + ",}",
        json.dumps(nx.node_link_data(TOWN, edges="edges")),
        json.dumps(nx.node_link_data(TOWN, edges="links")),
    ],
    ids=lambda data: str(len(data)),
)
def test_every_form_of_a_graph_reads_alike(data):
    assert load(data, actions="line", cost="minutes").world == WORLD


@pytest.mark.parametrize(
    "rows", ["a,b,1.200\nb,c,1", "a;b;1.200\nb;c;0.5", "a;b;1,200\nb;c;0,5", "a;b;1.2000\nb;c;1"]
)
def test_three_digits_after_a_mark_are_decimals_if_the_file_shows_it(rows):
    header = rows[1].join(["from", "to", "cost"])
    assert load(f"{header}\n{rows}").world.costs.max() == 1.2


@pytest.mark.parametrize("slip", ["WORK", "Work.", "\uff37ork"])
def test_a_name_that_is_nearly_another_gets_a_notice(slip):
    assert repr(slip) in load(f"from,to\nHome,Work\n{slip},Zoo").notices[0]


@pytest.mark.parametrize(
    ("line", "notice"),
    [
        ("Exported by Ann, 2024", "rest of the graph: 'Exported by Ann', '2024'"),
        ("---\n" * 1000, "headings or rules: 4, 5, 6"),
        ("Work,NA", "not as missing values: 'NA'"),
    ],
    ids=lambda text: text[:12],
)
def test_a_line_that_is_probably_no_edge_gets_a_notice(line, notice):
    edges = "from,to\nHome,Park\nPark,Work\n"
    (added,) = set(load(edges + line).notices) - set(load(edges).notices)
    assert notice in added


@pytest.mark.parametrize(
    ("matrix", "notice"),
    [("0,1,-1\n1,0,1\n-1,1,0", "Negative entries"), ("0,1,0\n,0,1\n,,0", "one triangle")],
)
def test_a_matrix_that_may_follow_another_convention_gets_a_notice(matrix, notice):
    plain = load("0,1,0\n1,0,1\n0,1,0", "matrix")
    (added,) = set(load(matrix, "matrix").notices) - set(plain.notices)
    assert notice in added


def test_a_space_in_a_name_is_the_same_if_it_does_not_break():
    assert preview_map("from,to\nOld Town,a\nOld\xa0Town,b").nodes == ("Old Town", "a", "b")


def test_nodes_that_are_named_by_signs_are_no_rule():
    assert preview_map("from,to\n--,--\n--,-+").nodes == ("--", "-+")
    assert preview_map("from to\n--- --+\n--+ ---").nodes == ("---", "--+")


def test_an_accent_is_the_same_however_it_is_encoded():
    assert preview_map("from,to\nCaf\u00e9,a\nCafe\u0301,b").nodes == ("Café", "a", "b")


def test_pandas_writes_an_edge_list_with_its_index():
    text = nx.to_pandas_edgelist(TOWN).to_csv()
    assert load(text, actions="line", cost="minutes").world == WORLD


MATRIX = nx.to_pandas_adjacency(TOWN, weight="minutes")


@pytest.mark.parametrize(
    ("data", "names"),
    [
        (MATRIX.to_csv(), True),
        ("Travel times,,,\n" + MATRIX.to_csv().replace("\n", ",\n"), True),
        (MATRIX.to_csv(index=False), True),
        (MATRIX.rename_axis("place").to_csv(sep=";", decimal=","), True),
        (MATRIX.to_csv(sep=" ", index_label=False), True),
        (MATRIX.to_csv(index=False, header=False), False),
        (",0,1,2\n0,,5,9\n1,5,,2.5\n2,9,2.5,", False),
        ('"","V1","V2","V3"\n"1",0,5,9\n"2",5,0,2.5\n"3",9,2.5,0', 1),
        ('"X1" "X2" "X3"\n"1" 0 5 9\n"2" 5 0 2.5\n"3" 9 2.5 0', 1),
        ("node,1,2,3\n1,0,5,9\n2,5,0,2.5\n3,9,2.5,0", 1),
        (json.dumps(MATRIX.to_numpy().tolist()), False),
        (npy(MATRIX.to_numpy()), False),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_matrix_is_read_when_asked_for_and_never_otherwise(data, names):
    graph = TOWN if names is True else nx.convert_node_labels_to_integers(TOWN, int(names))
    assert load(data, "matrix", cost="weight").world == World.from_graph(graph, cost="minutes")
    with pytest.raises(ValueError):
        load(data)


def test_an_edge_list_without_a_header_is_not_taken_for_a_maze():
    text = "0,1\n0,2\n1,3"
    with pytest.raises(ValueError, match=r"edge list.*set kind to edges"):
        load(text)
    with pytest.raises(ValueError, match=r"line 1, column 1: unknown symbol 'p'.*edge list"):
        load("p,q\nq,r\nr,p")
    assert load(text, "edges").world == World.from_graph(nx.Graph([(0, 1), (0, 2), (1, 3)]))
    assert load("a b 2\nb c 4", "edges", cost="weight").world.costs.max() == 4


@pytest.mark.parametrize(
    ("data", "layout"),
    [
        ("[[2, 1], [1, 0]]", {}),
        (npy(np.array([[2, 1], [1, 0]])), {}),
        (f"{2:.18e} {1:.18e}\n{1:.18e} {0:.18e}", {}),
        ("# source target\n2,1\n1,0", {"kind": None}),
        ("% sym unweighted\n2 1\n1 0", {}),
        ("first,second\n2,1\n1,0", {"skip": 1}),
        ("0,2,1\n1,1,0", {"index": True}),
        ('"from" "to"\n"1" 2 1\n"2" 1 0', {"index": True}),
        (",0,1,2\n0,False,True,False\n1,True,False,True\n2,False,True,False", {"kind": "matrix"}),
    ],
    ids=lambda value: str(value)[:12],
)
def test_numbered_nodes_as_programs_write_them(data, layout):
    world = preview_map(data, **{"kind": "edges"} | layout).to_map().world
    assert world == World.from_graph(nx.path_graph(3))


@pytest.mark.parametrize("maze", ["S.#\n..G", "S,0,1\n0,0,G", "S 0 1\n0 0 G"])
def test_a_title_that_says_from_and_to_is_no_header_of_an_edge_list(maze):
    loaded = load(f"Walk from the door to the food\n{maze}")
    assert (loaded.world.walls, loaded.start, loaded.goal) == ((2,), 0, 5)


def test_direction_costs_and_actions_are_stated_or_chosen(tmp_path):
    assert [notice.split()[0] for notice in load(EDGES).notices] == ["Edges", "Every", "Actions"]
    (tmp_path / "town.csv").write_text(EDGES)
    chosen = {"actions": "line", "cost": "minutes", "blocked": "forbidden"}
    loaded = load_map(tmp_path / "town.csv", directed=True, **chosen)
    assert (loaded.notices, loaded.name) == ((), "town")
    assert loaded.world.allowed.sum(axis=1).tolist() == [1, 1, 1]
    both_ways = "source,target,cost\na,b,2\nb,a,3\nb,c,1"
    assert preview_map(both_ways).directed and load(both_ways).world.costs.max() == 3
    assert load(both_ways).world.shortest_paths([0])[0].tolist() == [0, 1, np.inf]


def test_positions_labels_and_ends_come_from_the_file():
    graph = nx.Graph([("n0", "n1")], goal="n1")
    nx.set_node_attributes(graph, {"n0": {"label": "<b>", "x": 0, "y": 0}})
    nx.set_node_attributes(graph, {"n1": {"label": "=1+1", "x": 2, "y": 0}})
    for data in (graphml(graph), json.dumps(nx.node_link_data(graph, edges="edges"))):
        loaded = load(data, actions="direction")
        world = loaded.world
        assert (world.names, world.actions, loaded.goal) == (("<b>", "=1+1"), ("E", "W"), 1)
        assert world.positions.tolist() == [[0, 0], [2, 0]]


def test_the_default_rule_works_for_a_large_graph_without_positions():
    graph = nx.random_regular_graph(3, 200, seed=1)
    preview = preview_map(nx.to_pandas_edgelist(graph).to_csv(index=False))
    world = preview.to_map().world
    assert (preview.rules, world.actions) == (("order",), ("1", "2", "3"))
    assert all({*world.successors[node].flat} == {*graph[node]} for node in graph)
    assert preview_map(EDGES).rules == ("destination", "line", "order")


ENTITY = '<?xml version="1.0"?><!DOCTYPE g [<!ENTITY a "aa">]><graphml>&a;</graphml>'


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (ENTITY, {}, "entities"),
        (graphml(TOWN)[:-20], {}, "not valid GraphML.*line"),
        ("from,to\na,b\nc", {}, "line 3: an edge needs both its ends"),
        ("from,to\na,b,c", {}, "line 2 has 3 cells"),
        ("2,1\n3,1\n4,2\n5,2\n6,3", {}, "set kind to edges"),
        ("from,to", {}, "no edges"),
        ("a -> b\nb -> c", {"kind": "edges"}, "'->' would be read as a node"),
        ("V1,V2\na,b\nb,c", {"kind": "edges"}, "line 1 is either a header or an edge"),
        ("(0, 0) (0, 1) {}", {}, "line 1: a name is cut in two"),
        ("a b {'weight': open()}", {}, "line 1: .* not a dict of plain values"),
        ("0,1,inf\n1,0,1\ninf,1,0", {"kind": "matrix"}, "line 1: 'inf' is not a number"),
        ("\n".join(nx.generate_gml(TOWN)), {}, "GML; save it as GraphML"),
        ("\n".join(nx.generate_gexf(TOWN)), {}, "not valid GraphML"),
        ("from,to,cost\na,b,-1", {}, "cost of the edge from 'a' to 'b'"),
        ("from,to,cost\na,b,1\nb,c,", {}, "from 'b' to 'c' has no 'cost'"),
        ('from,to,cost\na,b,"1,234"', {}, "'1,234'"),
        ("from;to;cost\na;b;1.200\nb;c;800", {}, r"'1.200'.*'a' to 'b'.*write 1200 or 1.2000"),
        ("from\tto\tm\na\tb\t1.200\nb\tc\t2,5", {"cost": "m"}, "two ways"),
        ("0;1.200\n5;0", {"kind": "matrix", "cost": "weight"}, "two ways"),
        ("from,to,line\na,b,red\nb,c,red", {"actions": "line"}, "two edges leave node 'b'"),
        (EDGES, {"slip": 0.1}, "graph's setting.*slip"),
        (",5,9\n5,,2\n9,2,", {"kind": "matrix"}, "either labels or entries"),
        ("0,1,0\n1,0", {"kind": "matrix"}, "square"),
        ("0,1\n1,x", {"kind": "matrix"}, "line 2: 'x' is not a number"),
        (",a,b\nb,0,1\na,1,0", {"kind": "matrix"}, "line 2 is labelled 'b'"),
        ('{"nodes": [{"id": "a"}], "links": [{"source": "a", "target": 7}]}', {}, "unlisted.*7"),
        ('{"nodes": [1], "links": []}', {}, "not valid node-link"),
        ("from,to\n" + "\n".join(f"0,{n}" for n in range(1, 70)), {}, "69 actions"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_faults_are_named(data, options, message):
    with pytest.raises(ValueError, match=message):
        load(data, **options)
