"""The rules of the mat with nothing worked out ahead, which the real ones must match to the tie."""
