"""Faults struck at the real server. See docs/durability.md."""
