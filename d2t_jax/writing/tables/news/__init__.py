"""Finds what is news in a table. Each module computes one kind of finding, and words it."""
