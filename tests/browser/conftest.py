import logging

import pytest

from components.application import create_app
from tests.browser.dashboard import Dashboard


@pytest.fixture
def page(dash_duo):
    """The dashboard in a fresh browser. A test fails if the console has an error at its end."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    dash_duo.server(create_app())
    dashboard = Dashboard(dash_duo.driver, dash_duo.server.url)
    dashboard.downloads = dash_duo.download_path
    dash_duo.driver.implicitly_wait(0)
    yield dashboard
    assert dashboard.errors() == []
