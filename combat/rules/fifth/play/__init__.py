"""Playing a feature out: rolls, prompts, damage and lasting effects."""
