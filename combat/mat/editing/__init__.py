"""The geometry of making a map."""
