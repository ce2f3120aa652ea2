"""Sheets, gear and statuses."""
