"""A creature at the table: its sheet, what it has spent, and what lies on it."""
