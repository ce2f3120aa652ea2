"""The figures of each class, a file each: its `OUTLINE`, and what it `gains` at each level."""
