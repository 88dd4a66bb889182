"""The wheel is whole, and serves the dashboard away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
import requests
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
SHIPPED = {"cogeo_core": "", "components": "cogeo_app/", "assets": "cogeo_app/"}
PREFIX = "/class/"


def pip(*words):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, words)], check=True)


def files_in(folder):
    found = (ROOT / folder).rglob("[!.]*")
    return [path for path in found if path.is_file() and "__pycache__" not in path.parts]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")  # a copy, since a build leaves files behind
    for folder in (*SHIPPED, "tests"):
        shutil.copytree(ROOT / folder, source / folder)
    for file in (
        *ROOT.glob("*.py"),
        *(ROOT / n for n in ("pyproject.toml", "README.md", "LICENSE")),
    ):
        shutil.copy(file, source)
    pip("wheel", "--no-deps", "--no-index", "--no-build-isolation", "--wheel-dir", source, source)
    return next(source.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """A folder outside the checkout, with the wheel installed in `site`."""
    home = tmp_path_factory.mktemp("installed")
    target = home / "site"
    pip("install", "--no-deps", "--no-index", "--no-compile", "--target", target, wheel)
    return home


@pytest.fixture(scope="module")
def site(installed):
    """The address of the installed `cogeo` command, serving under a prefix."""
    home, target = installed, installed / "site"
    command = [shutil.which("cogeo", path=target / "bin"), "--no-browser", "--port", "0"]
    with subprocess.Popen(
        [*command, "--cache-dir", home / "cache", "--url-prefix", PREFIX],
        cwd=home,
        env={**os.environ, "PYTHONPATH": str(target)},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            yield re.search(rf"(http://127\.0\.0\.1:\d+){PREFIX}", server.stdout.readline())[1]
        finally:
            server.terminate()


def test_the_wheel_holds_every_source_asset_and_data_file_and_nothing_else(wheel):
    expected = {"cogeo_app/app.py"} | {
        package + path.relative_to(ROOT).as_posix()
        for folder, package in SHIPPED.items()
        for path in files_in(folder)
    }
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_installed_command_serves_the_page_and_all_it_links_to(site):
    page = requests.get(site + PREFIX, timeout=60).text
    links = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert any("/assets/" in link for link in links)
    for link in (*links, *(PREFIX + x for x in ("health", "_dash-layout", "_dash-dependencies"))):
        assert link.startswith(PREFIX)
        response = requests.get(site + link, timeout=60)
        assert response.status_code == 200 and response.text != page, link


def test_the_installed_command_serves_every_asset(site):
    for path in files_in("assets"):
        response = requests.get(site + PREFIX + path.relative_to(ROOT).as_posix(), timeout=60)
        assert response.content == path.read_bytes(), path


def test_the_installed_package_makes_the_papers_figures_as_vector_pdfs(installed):
    script = shutil.copy(ROOT / "examples" / "paper_figures.py", installed)
    code = f"exec(open({script!r}, encoding='utf-8').read()); print(cg.__file__)"
    environment = {**os.environ, "PYTHONPATH": str(installed / "site")}
    origin = subprocess.check_output([sys.executable, "-c", code], cwd=installed, env=environment)
    assert Path(origin.decode().strip()).is_relative_to(installed)
    for name in ("figure3.pdf", "figure6.pdf"):
        data = (installed / name).read_bytes()
        assert data.startswith(b"%PDF") and len(data) > 20_000 and b"/Subtype /Image" not in data


def test_the_installed_command_exports_a_map_for_print(site):
    content = {"panel": "maps", "graph": "free-energy-map", "title": "F", "link": ""}
    order = {"file": "figure", "format": "pdf", "content": content}
    ask = {"name": "download", "query": {"rows": "3", "cols": "3"}, "payload": order}
    replies = (requests.post(f"{site}{PREFIX}panel", json=ask, timeout=60) for _ in range(200))
    done = next(reply for reply in replies if b'"pending"' not in reply.content[:200])
    assert done.content.startswith(b"%PDF")


def test_an_oversized_request_is_refused_before_it_is_read(site):
    with closing(HTTPConnection(urlsplit(site).netloc, timeout=60)) as connection:
        headers = {"Content-Length": "5000000"}
        connection.request("POST", PREFIX + "panel", headers=headers)
        assert connection.getresponse().status == 413


@pytest.mark.parametrize(
    ("file", "extras"),
    [("requirements.txt", ["host"]), ("requirements-dev.txt", ["host", "test", "dask"])],
)
def test_the_pins_meet_the_requirements(file, extras):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = re.findall(r"^([\w.-]+)==(\S+)", (ROOT / file).read_text("utf-8"), re.MULTILINE)
    wanted = [text for extra in extras for text in project["optional-dependencies"][extra]]
    for requirement in map(Requirement, project["dependencies"] + wanted):
        pinned = [pin for name, pin in pins if name == canonicalize_name(requirement.name)]
        met = pinned and all(pin in requirement.specifier for pin in pinned)
        assert met, f"{requirement}: run scripts/pin"


@pytest.mark.parametrize("name", ["numpy", "scipy"])
def test_a_newer_python_gets_its_own_pin(name):
    """The last releases for Python 3.11 have no wheels for 3.15."""
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    pins = [Requirement(line) for line in lines if line.startswith(f"{name}==")]
    (old,), (new,) = (
        [pin for pin in pins if pin.marker.evaluate({"python_full_version": version})]
        for version in ("3.11.0", "3.15.0")
    )
    assert old.specifier != new.specifier
