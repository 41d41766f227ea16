"""The gin files that `d2t train` finds by name."""
