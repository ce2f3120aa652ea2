"""Turns and prompts."""
