"""Turning stat blocks, in the wording of 2014 or of 2024, into sheets."""
