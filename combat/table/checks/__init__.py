"""What must hold after each command, and in each import."""
