"""The facts of a game or a table, every figure derived from them, and their names in words."""
