import os
from functools import partial

import django.conf
import pytest
from django.db import connections
from hypothesis import HealthCheck, settings

import vtt.storage.backends
from tests.support.game import Game
from tests.support.server import Server
from tests.support.services import NotInstalled, Postgres, Redis, backends

pytest.register_assert_rewrite(
    "tests.faults.trials",
    "tests.fuzz.archive",
    "tests.fuzz.pictures",
    "tests.random_play.runs",
    "tests.random_play.scenes",
    "tests.support.clients",
    "tests.support.properties",
    "tests.support.starting",
    "tests.support.uploads",
    "tests.vtt.limits.refusals",
)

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
NO_SERVICE = "no PostgreSQL, Redis or nginx"
NO_AXE = "no axe"
LACKS = {
    NO_AXE: ("ACCESSIBILITY", "Install Node, and run `npm install --prefix .ci`."),
    NO_BROWSER: (
        "BROWSER",
        "None is installed, and Playwright could not fetch or start its own. "
        "Install Chromium or Chrome, or set VTT_TEST_BROWSER to a browser's path.",
    ),
    NO_SERVICE: (
        "HOSTING",
        "Install PostgreSQL, Redis and nginx: on Debian, postgresql redis-server nginx-light.",
    ),
}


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


@pytest.fixture(scope="session")
def postgres():
    with installed(Postgres) as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with installed(Redis) as running:
        yield running


def pytest_addoption(parser):
    parser.addoption("--shared", action="store_true", help="run on PostgreSQL and Redis")
    parser.addoption("--all", action="store_true", help="run the slow tests too")
    parser.addoption(
        "--rough", action="store_true", help="play any browser test on the rough table"
    )


def pytest_collection_modifyitems(config, items):
    named = config.option.keyword or config.args_source == config.ArgsSource.ARGS
    for item in items:
        if "browser" in item.fixturenames and not item.get_closest_marker("quick"):
            item.add_marker("slow")
    if not (config.getoption("all") or named):
        config.hook.pytest_deselected(
            items=[each for each in items if each.get_closest_marker("slow")]
        )
        items[:] = [each for each in items if not each.get_closest_marker("slow")]


def pytest_runtest_setup(item):
    if item.get_closest_marker("sqlite") and item.config.getoption("shared"):
        pytest.skip("about SQLite alone")


@pytest.fixture(scope="session", autouse=True)
def shared(request):
    """Whether every server, and Django in this process, is on PostgreSQL."""
    if not request.config.getoption("shared"):
        return False
    postgres, redis = map(request.getfixturevalue, ("postgres", "redis"))
    Server.backends = partial(backends, postgres, redis)
    django.conf.settings.SHARED = True
    database = connections.settings["default"]
    database |= vtt.storage.backends.postgres(postgres.url())
    database["TEST"]["NAME"] = None
    del connections["default"]
    return True


def installed(service, *arguments):
    try:
        return service(*arguments)
    except NotInstalled as error:
        without(NO_SERVICE, error)


def without_browser(cause):
    without(NO_BROWSER, cause)


def without(lack, cause):
    if os.environ.get("CI"):
        pytest.fail(f"CI cannot pass with {lack}: {cause}")
    pytest.skip(lack)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    for lack, (kind, remedy) in LACKS.items():
        if missed := [report.nodeid for report in skipped if lack in report.longrepr[2]]:
            terminalreporter.section(
                f"{len(missed)} {kind} TESTS DID NOT RUN", "!", red=True, bold=True
            )
            terminalreporter.line("\n".join(missed))
            terminalreporter.line(remedy, red=True)


@pytest.fixture
def game():
    return Game()
