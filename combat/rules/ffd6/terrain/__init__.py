"""Hazards, knockback and objects."""
