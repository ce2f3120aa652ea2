"""Steps and routes."""
