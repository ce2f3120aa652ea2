"""The bestiary, and stat blocks that are pasted."""

from combat.sdk import Command, Query

COMMANDS: tuple[type[Command], ...] = ()
QUERIES: tuple[type[Query], ...] = ()
