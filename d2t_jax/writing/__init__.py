"""Turns a plan into briefs, has a writer word them, and reads the words back."""
