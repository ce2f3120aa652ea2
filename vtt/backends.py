"""The settings for PostgreSQL and Redis, which are extras."""

from hashlib import sha256
from importlib.util import find_spec
from typing import Any

import environ

_PATIENCE = 10  # seconds


def postgres(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise SystemExit("DATABASE_URL must begin postgres://. Unset it to use SQLite.")
    _require("psycopg_pool", "DATABASE_URL", "psycopg[binary,pool]")
    database: dict[str, Any] = environ.Env.db_url_config(url)
    pool = {"min_size": 2, "max_size": 20, "timeout": _PATIENCE}
    options = {"pool": pool, "connect_timeout": _PATIENCE} | database.get("OPTIONS", {})
    return database | {"OPTIONS": options, "CONN_HEALTH_CHECKS": True}


def redis(url: str, secret: str) -> dict[str, Any]:
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise SystemExit("REDIS_URL must begin redis://, rediss:// or unix://.")
    _require("channels_redis", "REDIS_URL", "channels-redis")
    # Publishing ignores Redis's database numbers, so two servers on one Redis need their own names.
    prefix = "battlemat" + sha256(f"redis {secret}".encode()).hexdigest()[:8]
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [url], "prefix": prefix},
    }


def _require(module: str, setting: str, package: str) -> None:
    if find_spec(module) is None:
        raise SystemExit(f'{setting} is set, which needs: pip install "{package}"')
