"""A table, its columns, and the readers of the files that hold tables."""
