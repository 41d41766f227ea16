"""The readers of baseball files."""
