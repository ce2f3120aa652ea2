"""Keeping secrets out of the server's output."""

import logging
import re

_SECRET = re.compile(r"[0-9a-f]{32,}")


class Discreet(logging.Formatter):
    """An error names its request's path, or a database's row, and either may hold a key."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("[secret]", super().format(record))
