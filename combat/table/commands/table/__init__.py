"""Seats, settings, chat and undo."""
