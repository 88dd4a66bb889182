"""How the ES modules are served."""

import mimetypes
import re
import shutil

from components.server import scripts
from components.server.application import create_app
from components.sources import ASSETS


def test_modules_are_kept_for_good_and_two_versions_never_mix(tmp_path, monkeypatch):
    assets = shutil.copytree(ASSETS, tmp_path / "assets")
    monkeypatch.setattr(scripts, "ASSETS", assets)
    monkeypatch.setenv("COGEO_URL_PREFIX", "/class/")
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))  # as on Windows
    client = create_app().server.test_client()

    def preloaded():
        return re.findall(r'"modulepreload" href="([^"]+)"', client.get("/class/").text)

    before = preloaded()
    assert len(before) == len(list(assets.rglob("*.js")))
    with client.get(before[0]) as response:
        assert response.mimetype == "text/javascript"
        assert response.cache_control.max_age == scripts.YEAR

    with (assets / "main.js").open("a") as main:
        main.write("// edited\n")
    assert not set(preloaded()) & set(before)
    assert client.get(before[0]).status_code == 404
