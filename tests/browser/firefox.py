"""Drive Firefox by WebDriver BiDi, which it speaks itself. Debian has no geckodriver."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, closing, contextmanager
from itertools import count

import websocket
from selenium.webdriver.support.wait import WebDriverWait

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")


def until(condition, ignored=()):
    return WebDriverWait(None, 120, 0.1, ignored).until(lambda _: condition())


def preferences(proxy_port, downloads):
    """Only loopback can be reached: no name is resolved, and all else goes to a dead proxy."""
    proxied = {"type": 1, "failover_direct": False, "allow_bypass": False}
    for scheme in ("http", "ssl", "socks"):
        proxied |= {scheme: "127.0.0.1", f"{scheme}_port": proxy_port}
    return {f"network.proxy.{name}": value for name, value in proxied.items()} | {
        "network.dns.disabled": True,
        "network.trr.mode": 5,  # nor over HTTPS
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
    }


class Firefox:
    def __init__(self, connection, downloads):
        self.connection, self.downloads = connection, downloads
        self.ids, self.errors = count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": 1440, "height": 900}
        self.send("browsingContext.setViewport", context=self.tab, viewport=size)

    def send(self, method, **params):
        number = next(self.ids)
        self.connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.connection.recv())).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def run(self, body):
        """What a function with this body returns, by way of JSON."""
        expression = f"JSON.stringify((() => {{ {body} }})() ?? null)"
        target = {"context": self.tab}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def click(self, selector):
        find = f"return document.querySelector({json.dumps(selector)})?.getBoundingClientRect()"
        box = until(lambda: self.run(find))
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.send("input.performActions", context=self.tab, actions=[mouse])


@contextmanager
def started(folder):
    """A headless Firefox, with its profile and downloads in `folder`."""
    profile, downloads = folder / "profile", folder / "downloads"
    profile.mkdir()
    downloads.mkdir()
    with ExitStack() as stack:
        proxy = stack.enter_context(socket.socket())
        proxy.bind(("127.0.0.1", 0))  # it never listens, so it refuses every connection
        chosen = preferences(proxy.getsockname()[1], downloads).items()
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in chosen]
        (profile / "user.js").write_text("".join(lines))
        flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        # With the first of these, Firefox aborts rather than connect to another machine.
        variables = {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "HOME": str(folder)}
        process = subprocess.Popen([PROGRAM, *flags], env=os.environ | variables)
        stack.enter_context(process)
        stack.callback(process.terminate)
        note = profile / "WebDriverBiDiServer.json"
        server = until(lambda: json.loads(note.read_text()), [OSError, ValueError])
        address = f"ws://127.0.0.1:{server['ws_port']}/session"
        options = {"timeout": 120, "suppress_origin": True, "http_no_proxy": ["127.0.0.1"]}
        connection = stack.enter_context(closing(websocket.create_connection(address, **options)))
        yield Firefox(connection, downloads)
