"""The typed building blocks of every attack, spell, trait and class feature."""
