"""The gin files that `d2t train` finds by name, and those for T5X's own scripts."""
