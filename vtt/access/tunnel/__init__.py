"""Sharing this server on the internet, through a tunnel program that the host has installed."""
