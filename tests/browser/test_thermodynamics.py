"""Each experiment of the lab, driven as a student would."""

import math

import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys

import cogeo_core as cg
from cogeo_core import thermodynamics as td


def cell(page, name):
    return page.reveal(page.find(f'#lab-sheet [aria-label="{name}"]'))


def fill(page, name, text):
    box = cell(page, name)
    box.click()
    page.run("arguments[0].select()", box)
    box.send_keys(text, Keys.ENTER)
    return page.settle()


def trace(page, graph, name):
    return next(trace for trace in page.figure(graph)["data"] if trace["name"] == name)


def test_a_lottery_is_edited_and_bad_priors_are_kept(page):
    page.open("/thermodynamics?outcomes=Tea,1,0;Coffee,1,1").enter("lottery_beta", "2")
    assert trace(page, "lottery-choice", "Choice p")["y"][1] == pytest.approx(1 / (1 + math.e**-2))
    fill(page, "utility of Tea", "3")
    for bad, words in (("-1", "not '-1'"), ("0,5", "not '0,5'")):
        assert words in fill(page, "prior of Tea", bad).alerts()
        assert "the prior of “Tea”" in page.alerts()
        assert cell(page, "prior of Tea").get_attribute("value") == bad
        assert cell(page, "prior of Tea").get_attribute("aria-invalid") == "true"
    fill(page, "prior of Tea", "0")
    assert "0 for all" in fill(page, "prior of Coffee", "0").alerts()
    page.driver.refresh()
    assert "0 for all" in page.settle().alerts()
    assert cell(page, "utility of Tea").get_attribute("value") == "3"

    assert not fill(page, "prior of Tea", "0.3").press("Add an outcome").alerts()
    fill(page, "name of New", "<b>Milk</b>")
    assert "<b>Milk</b>" in page.text("#lottery-choice")
    choice = td.lottery([0.3, 0, 0.1], [3, 1, 0], 2)
    verdict = (
        f"scores {choice.trial([1, 0, 0]).score:.2f}, against {choice.certainty_equivalent:.2f}"
    )
    assert verdict in fill(page, "own weight of Tea", "1").text("#lottery-frontier-reading")
    page.slider("lottery beta").send_keys(Keys.HOME)
    assert trace(page.settle(), "lottery-choice", "Choice p")["y"] == [0, 0, 1]
    assert page.query["lottery_beta"] == "-inf"


def test_a_tree_follows_the_plane_and_its_edits(page):
    page.open("/thermodynamics?experiment=tree")
    assert "Motorway (100 %). The tree is worth 5.80" in page.press("Bellman").text("#tree-reading")
    assert "Train (100 %). The tree is worth 3.00" in page.press("Minimax").text("#tree-reading")
    assert "Risk-sensitive control" in page.nudge("environment beta", 5).text("#tree-plane-reading")
    query = page.click_at("tree-plane", 16, 16).query
    assert (query["tree_agent_beta"], query["tree_environment_beta"]) == ("1.5", "1.5")
    assert "KL control" in page.text("#tree-plane-reading")
    assert "Back roads" in page.text("#tree-reading")

    page.nudge("one temperature", -3)
    before, after = (page.figure(graph)["data"] for graph in ("tree", "tree-rewritten"))
    assert before[-2]["text"] != after[-2]["text"]
    chances = [[text.split(" · ")[0] for text in data[-2]["text"]] for data in (before, after)]
    assert chances[0] == chances[1]

    page.press("Minimax")
    assert "worth 5.80" in fill(page, "β of Motorway", "0").text("#tree-reading")
    page.click('[aria-label="Add a branch after Home"]')
    assert "New (100 %)" in fill(page, "reward of New", "8").text("#tree-reading")
    page.click('[aria-label="Remove Motorway"]')
    assert "Jam" not in page.query["tree"] and "Tractor" in page.query["tree"]

    page.open("/thermodynamics?experiment=tree&tree=0,Root" + ";1" * 40)
    assert "nodes must be at most 40, not 41" in page.alerts()
    assert not page.click('[aria-label="Remove row 41"]').alerts()


def test_a_double_click_removes_one_branch_and_undo_brings_it_back(page):
    page.open("/thermodynamics?experiment=tree&rows=5")
    remove = page.reveal(page.find('[aria-label="Remove Train"]'))
    ActionChains(page.driver).double_click(remove).perform()
    once = page.settle().query["tree"]
    assert "Train" not in once and "Motorway" in once
    assert "Jam" not in page.click('[aria-label="Remove Jam"]').query["tree"]
    ActionChains(page.driver).key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
    assert page.settle().query["tree"] == once
    assert page.press("Undo").query == {"experiment": "tree", "rows": "5"}
    assert "Train" in page.text("#tree") and not page.find(".lab-sheet > button").is_enabled()


def test_the_box_and_the_urn_of_numbers(page):
    page.open("/thermodynamics").choose("experiment", "bit").enter("box_fraction", "0.125")
    assert "3.00 bits" in page.text("#box-reading")
    share = "return document.querySelector('.chamber').offsetWidth / box.clientWidth"
    page.until(lambda: page.run(share) == pytest.approx(0.125, abs=0.005))

    page.choose("experiment", "satisficing").nudge("draws", 2)
    expected = td.best_of(*td.truncated_poisson(), 11)
    assert trace(page, "draws-best", "Best of M + 1")["y"] == pytest.approx(expected, abs=1e-12)
    assert "Best M: 33" in page.text("#draws-returns") and "paper’s 35" in page.text(
        "#draws-returns"
    )
    assert "3.00 bits" in page.choose("experiment", "bit").text("#box-reading")


def test_risk_diverges_and_opens_in_explore(page):
    page.open("/thermodynamics?experiment=risk").nudge("environment beta", -6)
    assert "The cost is infinite at β = −0.4" in page.text("#risk-sensitive-reading")
    assert page.enter("risk_beta", "-0.3").values("risk-sensitive")[4, 5] < 0.01
    walls = np.flatnonzero(np.isnan(page.values("risk-neutral")))
    world = cg.GridWorld(9, 11, "manhattan", walls, slip=0.1, bump_cost=10)
    expected = cg.solve(world, 53, 10, environment_beta=-0.3).free_energy
    found = page.press("Open this world in Explore").values("free-energy-map").ravel()
    assert found == pytest.approx(expected, abs=1e-5, nan_ok=True)


def test_people(page):
    page.open("/thermodynamics?experiment=ellsberg").choose("urn_mix", "pure")
    worth = math.log((1 + math.exp(-3)) / 2) / -3
    assert f"worth {worth:.3f}" in page.text("#urn-worth-reading")
    assert "the unknown urn wins" in page.enter("urn_beta", "inf").text("#urn-worth-reading")

    assert page.choose("experiment", "allais").text("#allais-verdict").startswith("Yes")
    assert page.enter("allais_second_beta", "-4").text("#allais-verdict").startswith("No")

    page.choose("experiment", "diffusion").nudge("bound", 10)
    share = td.diffusion(0.5, 2).share
    words = f"{100 * share:.1f} % of the walks chose A. The lottery says 88.1 %."
    assert page.text("#diffusion-accuracy-reading") == words

    page.resize(390, 844)
    for name in ("tree", "lottery", "allais"):
        assert (
            page.choose("experiment", name).run("return document.documentElement.scrollWidth")
            <= 390
        )
