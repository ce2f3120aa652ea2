"""Sight and light."""
