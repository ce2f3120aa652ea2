"""Sheets, powers and levels."""
