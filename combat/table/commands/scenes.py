"""Scenes, and who is on which."""

from combat.table.requests import Command

COMMANDS: tuple[type[Command], ...] = ()
