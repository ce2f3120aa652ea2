"""Secret plans and counters, revealed together."""
