"""Maneuvers, and handling objects."""
