"""Django's PostgreSQL engine, with its pool made fit for pages that wait on workers."""

import threading
from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError

_WORKER = "table"  # how vtt/live/workers.py names its threads
_of_workers: dict[str, Any] = {}
_of_pages: dict[str, Any] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    """Django makes one in each thread."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A page keeps its connection while it waits for a worker. Drawing on one pool, enough
        # pages at once would leave the workers none, and all would wait for each other.
        is_worker = threading.current_thread().name.startswith(_WORKER)
        self._connection_pools = _of_workers if is_worker else _of_pages

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:
            try:
                pool.check_connection(connection)
            except OperationalError:
                # A restart broke them all. The pool's own check pauses for seconds after each.
                pool.putconn(connection)
                pool.check()
                return super().get_new_connection(conn_params)
        return connection

    def close_pool(self) -> None:
        for pools in _of_workers, _of_pages:
            if pool := pools.pop(self.alias, None):
                pool.close()
