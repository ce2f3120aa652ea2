"""Rooms and corridors."""

from combat.table.requests import Command

COMMANDS: tuple[type[Command], ...] = ()
