"""Changing a sheet."""

from combat.sdk import Command, Query

COMMANDS: tuple[type[Command], ...] = ()
QUERIES: tuple[type[Query], ...] = ()
