"""A table: its state, the commands that change it, and what each seat may see."""
