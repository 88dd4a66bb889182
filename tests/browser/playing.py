"""Play the Behaviour page's game as a person would."""

import numpy as np
from selenium.webdriver import ActionChains

from cogeo_core.drawing.diagram import diagram

# The clock runs out only when a test says so, and there is no pause between walks.
HOLD_CLOCK = """
const set = window.setTimeout;
window.setTimeout = (run, ms, ...rest) => run.name === 'late' ?
  ((window.runOut = run), set(() => {})) : set(run, ms === 650 ? 0 : ms, ...rest);
"""
NOW = """
const round = document.querySelector('.round'), number = (key) =>
  +round.querySelector(`[data-${key}]`).dataset[key];
return round && {turn: +round.dataset.turn, at: number('at'), goal: number('goal'),
  running: round.dataset.running === 'true', invited: Boolean(round.querySelector('.invitation'))};
"""
ON_SCREEN = """
const svg = document.querySelector('.board svg');
const {x, y} = new DOMPoint(...arguments).matrixTransform(svg.getScreenCTM());
return [Math.round(x), Math.round(y)];
"""
LETTERS = dict(zip(["NW", "N", "NE", "W", "E", "SW", "S", "SE"], "qweadzsc", strict=True))


def hold_clock(page):
    page.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": HOLD_CLOCK})


def now(page):
    """The present walk once it can take a step, or None if the round is over."""
    while (seen := page.run(NOW)) and not seen["running"]:
        if seen["invited"]:
            page.click(".invitation button")
        page.frames(1)
    return seen


def best_action(world, state, goal):
    left = world.shortest_paths([goal])[0][world.successors[state]]
    expected = (np.nan_to_num(left, posinf=1e9) * world.chances[state]).sum(axis=1)
    return int(np.where(world.allowed[state], expected, np.inf).argmin())


def by_key(page, world, state, action):
    key = LETTERS.get(world.actions[action], str(action + 1))
    ActionChains(page.driver).send_keys(key).perform()


def by_tap(page, world, state, action):
    """A finger on the state that the action aims at."""
    aim = world.successors[state, action, world.chances[state, action].argmax()]
    x, y = page.run(ON_SCREEN, *diagram(world).centres[aim].tolist())
    touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    page.run("window.tapped = new Promise((done) => addEventListener('click', done, {once: true}))")
    page.driver.execute_cdp_cmd("Input.dispatchTouchEvent", touch)
    page.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.driver.execute_async_script("tapped.then(() => arguments[0]())")


def walk(page, world, move=by_key, until=None, choose=best_action):
    """Play up to the turn `until`, or to the end. Returns each step's state and action."""
    made = []
    while (seen := now(page)) and seen["turn"] != until:
        made.append((seen["at"], choose(world, seen["at"], seen["goal"])))
        move(page, world, *made[-1])
    return made
