"""Map and token pictures."""

from combat.table.requests import Command

COMMANDS: tuple[type[Command], ...] = ()
