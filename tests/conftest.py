import os
import sys
import tempfile

import pytest


def pytest_configure(config):
    # Set before anything is imported, so that no test touches the user's own cache.
    folder = tempfile.TemporaryDirectory(prefix="cogeo-test-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    for name in [name for name in os.environ if name.startswith("COGEO_")]:
        patch.delenv(name)
    patch.setenv("COGEO_CACHE_DIR", folder.name)
    patch.setenv("MPLBACKEND", "agg")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.hookimpl(optionalhook=True)
def pytest_setup_options():
    from tests.browser.dashboard import chrome_options

    return chrome_options()
