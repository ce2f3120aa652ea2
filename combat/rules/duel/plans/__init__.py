"""Writing a plan or a counter."""
