import logging
import threading

import pytest
from werkzeug.serving import make_server

from components.server.application import create_app
from tests.browser.dashboard import Dashboard


@pytest.fixture
def url():
    # dash_duo's server would stop by killing every newer thread, the job queue's included.
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    server = make_server("127.0.0.1", 0, create_app().server, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture
def page(url, dash_br):
    """The dashboard in a fresh browser. A test fails if the console has an error at its end."""
    dashboard = Dashboard(dash_br.driver, url)
    dashboard.downloads = dash_br.download_path
    dash_br.driver.implicitly_wait(0)
    yield dashboard
    assert dashboard.errors() == []
