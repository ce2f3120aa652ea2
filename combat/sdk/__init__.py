"""All that a rule set may import."""
