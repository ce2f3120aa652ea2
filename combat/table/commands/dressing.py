"""Pen strokes, text, notes, traps and lights."""

from combat.table.requests import Command

COMMANDS: tuple[type[Command], ...] = ()
