"""The game, in plain Python: no Django, no I/O, no clock, no global randomness."""
