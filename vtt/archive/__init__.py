"""Keeping tables: export, import, backup and deletion."""
