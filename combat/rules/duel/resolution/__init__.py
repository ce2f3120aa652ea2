"""Playing an exchange out."""
