"""Attacks, spells and Teamwork Attacks."""
