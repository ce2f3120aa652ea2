"""Spells of this level."""

ROWS: dict = {}
