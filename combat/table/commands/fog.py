"""Revealing and covering by hand."""

from combat.table.requests import Command

COMMANDS: tuple[type[Command], ...] = ()
