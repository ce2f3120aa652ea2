"""What every action shares, and those that need no target."""
