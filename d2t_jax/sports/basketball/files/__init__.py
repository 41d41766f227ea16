"""The readers of basketball files."""
