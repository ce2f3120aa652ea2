"""What rules are written against: knowledge, drafts, steps, events and turns."""
