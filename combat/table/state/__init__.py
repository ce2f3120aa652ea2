"""What a table is made of, and how it changes."""
