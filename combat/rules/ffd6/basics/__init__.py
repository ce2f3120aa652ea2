"""Rolls, ranges, damage and the parts of a turn."""
