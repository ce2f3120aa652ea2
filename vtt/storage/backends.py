"""The settings of SQLite, PostgreSQL and Redis, and whether the last two answer."""

from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

_PATIENCE = 10  # seconds
_PRAGMAS = (
    "fullfsync=ON",  # on macOS, a plain sync stops at the drive's cache
    "journal_mode=WAL",
    "synchronous=FULL",  # syncs each commit, so what was acknowledged survives a power cut
    "secure_delete=ON",  # or what is deleted stays in the file, on most builds of SQLite
)


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            "init_command": "; ".join(f"PRAGMA {each}" for each in _PRAGMAS),
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def postgres(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise SystemExit("DATABASE_URL must begin postgres://. Unset it to use SQLite.")
    _check_spelling(url, "DATABASE_URL")
    _require("DATABASE_URL", "psycopg[binary,pool]", "psycopg", "psycopg_pool")
    database: dict[str, Any] = environ.Env.db_url_config(url)
    if not database["NAME"]:
        raise SystemExit("DATABASE_URL must end with a database's name, such as /battlemat.")
    # Left to retry for longer, the pool waits minutes between tries, and so outlasts an outage.
    pool = {"min_size": 1, "max_size": 10, "timeout": _PATIENCE, "reconnect_timeout": 2}
    options = {"pool": pool, "connect_timeout": _PATIENCE} | database.get("OPTIONS", {})
    return database | {"ENGINE": "vtt.postgres", "OPTIONS": options}


def redis(url: str, secret: str) -> dict[str, Any]:
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise SystemExit("REDIS_URL must begin redis://, rediss:// or unix://.")
    _check_spelling(url, "REDIS_URL")
    _require("REDIS_URL", "channels-redis", "channels_redis")
    # Publishing ignores Redis's database numbers, so two servers on one Redis need their own names.
    prefix = "battlemat" + sha256(f"redis {secret}".encode()).hexdigest()[:8]
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # A listener sends nothing else, so it would never learn that Redis's machine had gone.
        "CONFIG": {
            "hosts": [{"address": url, "health_check_interval": _PATIENCE}],
            "prefix": prefix,
        },
    }


def check_reachable() -> None:
    if connection.vendor == "postgresql":
        import psycopg

        try:
            # Not through the pool, which would wait, and then not say why.
            psycopg.connect(**connection.get_connection_params()).close()
        except psycopg.Error as error:
            raise _unreachable("PostgreSQL", "DATABASE_URL", error) from None
    if settings.REDIS_URL:
        from redis import Redis, RedisError

        try:
            with Redis.from_url(settings.REDIS_URL, socket_timeout=_PATIENCE) as client:
                client.ping()
        except (RedisError, TypeError, ValueError) as error:  # the last two for a URL's options
            raise _unreachable("Redis", "REDIS_URL", error) from None


def _unreachable(service: str, setting: str, error: Exception) -> CommandError:
    reason = str(error).partition("\n")[0].rstrip(".")
    return CommandError(f"Cannot reach {service} at {setting}: {reason}.")


def _check_spelling(url: str, setting: str) -> None:
    """Part of a password would otherwise be taken for the host, and be quoted in an error."""
    try:
        parts = urlsplit(url)
        sound = parts.port != 0 and "@" not in parts.path + parts.query + parts.fragment
    except ValueError:
        sound = False
    if not sound:
        raise SystemExit(
            f"{setting} cannot be read. Check its port, and write any / ? # [ ] or @ in its "
            "password as %2F %3F %23 %5B %5D or %40."
        )


def _require(setting: str, package: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise SystemExit(f'{setting} is set, which needs: pip install "{package}"')
