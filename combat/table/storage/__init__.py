"""Entries and snapshots as JSON, in every format that was ever released."""
