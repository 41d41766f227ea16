"""The two sides of each comparison that `run.py` makes."""
