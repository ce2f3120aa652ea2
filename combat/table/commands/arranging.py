"""Moving, copying and deleting parts of a map."""

from combat.table.requests import Command

COMMANDS: tuple[type[Command], ...] = ()
