"""Scores for texts and plans, each on a scale of 0 to 100."""
