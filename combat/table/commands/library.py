"""Saved creatures."""

from combat.table.requests import Command

COMMANDS: tuple[type[Command], ...] = ()
