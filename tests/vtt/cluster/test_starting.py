"""Starting on PostgreSQL and Redis, and what is said when that cannot be done."""

import sys
from functools import partial

import psycopg
import pytest

from tests.support.server import Server, free_port
from tests.support.starting import failure_to_play
from vtt.storage import backends

PASSWORD = "open-sesame"
READERS = {"postgres": backends.postgres, "redis": partial(backends.redis, secret="")}


@pytest.mark.slow
def test_two_that_start_at_once_migrate_once(pair):
    with psycopg.connect(pair[0].env["DATABASE_URL"]) as database:
        applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
    assert len(applied) == len(set(applied)) > 0
    assert not (pair[0].folder.parent / "data" / "backups").exists()


@pytest.mark.slow
def test_a_process_without_redis_cannot_join_them(pair):
    folder, database = (pair[0].env[name] for name in ("VTT_DATA_DIR", "DATABASE_URL"))
    assert "all have REDIS_URL" in failure_to_play(folder, DATABASE_URL=database)


@pytest.mark.parametrize("listening", [True, False])
@pytest.mark.parametrize(
    ("name", "setting", "service"),
    [("postgres", "DATABASE_URL", "PostgreSQL"), ("redis", "REDIS_URL", "Redis")],
)
@pytest.mark.slow
def test_a_service_that_refuses_is_named(request, tmp_path, name, setting, service, listening):
    port = request.getfixturevalue(name).port if listening else free_port()
    said = failure_to_play(tmp_path, **{setting: f"{name}://ann:{PASSWORD}@127.0.0.1:{port}/0"})
    assert f"Cannot reach {service} at {setting}" in said
    assert ("password" if listening else str(port)) in said
    assert PASSWORD not in said


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("password", ["sesame/1", "sesame#1", "1?sesame", "a@sesame/", "[sesame"])
def test_a_password_that_breaks_its_url_is_not_quoted(name, password):
    with pytest.raises(SystemExit, match="cannot be read") as refused:
        READERS[name](f"{name}://ann:{password}@127.0.0.1/0")
    assert "sesame" not in str(refused.value)


@pytest.mark.parametrize("name", READERS)
def test_another_kind_of_url_is_refused(name):
    with pytest.raises(SystemExit, match=f"must begin {name}://"):
        READERS[name]("mysql://127.0.0.1/0")


@pytest.mark.parametrize(
    ("name", "module"),
    [("postgres", "psycopg"), ("postgres", "psycopg_pool"), ("redis", "channels_redis")],
)
def test_a_missing_extra_is_named(monkeypatch, name, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(SystemExit, match="pip install"):
        READERS[name](f"{name}://127.0.0.1/0")


def test_the_users_own_services_never_reach_a_test(monkeypatch, tmp_path):
    for name in "DATABASE_URL", "REDIS_URL", "PGHOSTADDR", "VTT_PUBLIC_URL":
        monkeypatch.setenv(name, "the user's own")
    assert "the user's own" not in Server(tmp_path).env.values()
