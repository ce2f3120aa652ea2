import os

import pytest
from hypothesis import HealthCheck, settings

from tests.server import Server
from tests.table.play import Game

pytest.register_assert_rewrite("tests.vtt.clients")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

NO_BROWSER = "no browser"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that leave it running."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running


def without_browser(cause):
    if os.environ.get("CI"):
        pytest.fail(f"CI needs a browser: {cause}")
    pytest.skip(NO_BROWSER)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    missed = [report.nodeid for report in skipped if NO_BROWSER in report.longrepr[2]]
    if missed:
        terminalreporter.section(
            f"{len(missed)} BROWSER TESTS DID NOT RUN", "!", red=True, bold=True
        )
        terminalreporter.line("\n".join(missed))
        terminalreporter.line(
            "Install Chromium or Chrome, or run `.venv/bin/playwright install chromium`, "
            "or set VTT_TEST_BROWSER to a browser's path.",
            red=True,
        )


@pytest.fixture
def game():
    return Game()
