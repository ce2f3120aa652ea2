"""What every rule set does: move, roll, damage and aim."""
