"""What is worked out from the state and kept up to date."""
