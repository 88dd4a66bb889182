"""Use the dashboard in a browser as a person would. The tests and benchmarks share this."""

import os
import shutil
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

SETTLED = "return window.cogeo?.panels?.settled() && cogeo.graphs.settled()"

PLACE = """
const [id, x, y] = arguments, plot = cogeo.graphs.plot(id), {xaxis, yaxis} = plot._fullLayout;
const box = plot.querySelector('.nsewdrag').getBoundingClientRect();
return [box.left + xaxis.d2p(x), box.top + yaxis.d2p(y)];
"""

# Where a point of a scene is on screen: its model, view and projection matrices, in turn.
PROJECT = """
const [id, state] = arguments, plot = cogeo.graphs.plot(id), scene = plot._fullLayout.scene._scene;
const dots = plot.data.find(({name}) => name === 'states'), index = dots.customdata.indexOf(state);
let point = [...['x', 'y', 'z'].map((axis, i) => dots[axis][index] * scene.dataScale[i]), 1];
for (const name of ['model', 'view', 'projection']) {
  const matrix = scene.glplot.cameraParams[name];
  point = [0, 1, 2, 3].map((row) => point.reduce((sum, v, i) => sum + v * matrix[4 * i + row], 0));
}
const box = scene.glplot.canvas.getBoundingClientRect();
return [box.left + box.width * (1 + point[0] / point[3]) / 2,
        box.top + box.height * (1 - point[1] / point[3]) / 2];
"""


def chrome_options():
    os.environ.setdefault("SE_AVOID_STATS", "true")
    if shutil.which("chromedriver"):  # otherwise Selenium fetches a browser and its driver
        os.environ.setdefault("SE_OFFLINE", "true")
    options = webdriver.ChromeOptions()
    flags = "headless enable-unsafe-swiftshader disable-background-networking disable-quic"
    for flag in [*flags.split(), "disable-component-update", "disable-sync", "no-first-run"]:
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return options


class Dashboard:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url.rstrip("/")
        self.resize(1440, 900)

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def prefer(self, **features):
        """Set media features, such as `color_scheme="dark"`."""
        named = [
            {"name": f"prefers-{k.replace('_', '-')}", "value": v} for k, v in features.items()
        ]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": named})

    def open(self, path="/"):
        self.driver.get(self.url + path)
        return self.settle()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, timeout=60):
        return WebDriverWait(self.driver, timeout, 0.03).until(lambda _: condition())

    def frames(self, count=2):
        self.driver.execute_async_script(
            "const [count, done] = arguments;"
            "const next = (left) => left ? requestAnimationFrame(() => next(left - 1)) : done();"
            "next(count)",
            count,
        )

    def settle(self):
        """Wait until every panel has its answer and every graph is drawn."""
        self.until(lambda: self.run(SETTLED) and (self.frames() or self.run(SETTLED)))
        return self

    def find(self, selector):
        return self.until(lambda: self.find_all(selector))[0]

    def find_all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0]).textContent", selector)

    def alerts(self):
        return " ".join(alert.text for alert in self.find_all("[role=alert]"))

    @property
    def query(self):
        """The keys in the address bar, once it has caught up with the view."""
        self.until(lambda: self.run("return cogeo.written()"))
        pairs = parse_qsl(urlsplit(self.driver.current_url).query)
        return dict(pair for pair in pairs if pair != ("v", "1"))

    def reveal(self, element):
        """Open the sections around an element, and scroll to it."""
        self.run(
            "for (let e = arguments[0]; e = e.parentElement?.closest('details');)"
            "  if (e.firstElementChild !== arguments[0]) e.open = true;"
            "arguments[0].scrollIntoView({block: 'center'})",
            element,
        )
        return element

    def click(self, selector):
        self.reveal(self.find(selector)).click()
        return self.settle()

    def press(self, label):
        """Click the button, link or summary with exactly this text."""
        path = f'//*[self::button or self::a or self::summary][normalize-space()="{label}"]'
        self.reveal(self.until(lambda: self.driver.find_elements("xpath", path))[0]).click()
        return self.settle()

    def slider(self, name):
        return self.reveal(self.find(f'[role=slider][aria-label="{name}"]'))

    def nudge(self, name, stops):
        self.slider(name).send_keys((Keys.RIGHT if stops > 0 else Keys.LEFT) * abs(stops))
        return self.settle()

    def enter(self, key, text):
        box = self.reveal(self.find(f'[data-control="{key}"] :is([type=text], textarea)'))
        box.click()
        self.run("arguments[0].select()", box)
        box.send_keys(Keys.DELETE, str(text), Keys.TAB)
        return self.settle()

    def choose(self, key, value):
        return self.click(f'[data-control="{key}"] :is(option, [type=radio])[value="{value}"]')

    def figure(self, graph):
        script = "const {data, layout} = cogeo.graphs.plot(arguments[0]); return {data, layout}"
        return self.run(script, graph)

    def values(self, graph):
        """[row, col]: a heatmap's numbers."""
        return np.array(self.figure(graph)["data"][0]["z"], dtype=float)

    def cell(self, graph, state):
        """Where the middle of a map's cell is on screen."""
        figure = self.figure(graph)
        meta, size = figure["layout"]["meta"], figure["layout"]["images"][0]
        area = self.reveal(self.find(f"#{graph} .nsewdrag"))
        box = self.run("return arguments[0].getBoundingClientRect().toJSON()", area)
        if meta["cells"] == "squares":
            y, x = divmod(state, meta["cols"])
        else:
            states = figure["data"][1]
            x, y = (states[axis][states["customdata"].index(state)] for axis in "xy")
        return (
            box["left"] + box["width"] * (x + 0.5) / size["sizex"],
            box["top"] + box["height"] * (y + 0.5) / size["sizey"],
        )

    def point(self, graph, state):
        """Where a state of a 3D embedding is on screen."""
        self.reveal(self.find(f"#{graph}"))
        return self.run(PROJECT, graph, state)

    def drag(self, *places, hover=0.0, hold=0.0):
        """Press at the first place, move through the rest, and let go."""
        first, *rest = [(round(x), round(y)) for x, y in places]
        builder = ActionBuilder(self.driver, duration=30)
        pointer = builder.pointer_action
        pointer.move_to_location(*first).pause(hover).pointer_down().pause(hold)
        for place in rest:
            pointer.move_to_location(*place)
        pointer.pointer_up()
        builder.perform()
        self.frames(5)
        return self.settle()

    def click_cell(self, graph, state):
        return self.drag(self.cell(graph, state))

    def click_point(self, graph, state):
        return self.drag(self.point(graph, state))

    def click_at(self, graph, x, y):
        """Click a chart where its axes read x and y."""
        self.reveal(self.find(f"#{graph}"))
        return self.drag(self.run(PLACE, graph, x, y), hover=0.3)

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()
        return self.settle()

    def undo(self):
        held = ActionChains(self.driver).key_down(Keys.CONTROL)
        held.send_keys("z").key_up(Keys.CONTROL).perform()
        return self.settle()

    def camera(self, graph="embedding"):
        script = "return cogeo.graphs.plot(arguments[0])._fullLayout.scene._scene.getCamera().eye"
        eye = self.run(script, graph)
        return np.array([eye[axis] for axis in "xyz"])

    def asked(self, interaction):
        """The names of the panels that `interaction()` made the server answer."""
        self.run(
            "window.asked ?? document.addEventListener('cogeo:reply',"
            "  ({detail}) => detail.pending || window.asked.push(detail.name));"
            "window.asked = []"
        )
        interaction()
        return sorted(self.settle().run("return window.asked"))

    def errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser")]
