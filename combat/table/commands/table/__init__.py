"""Seats, scenes, chat and undo."""
