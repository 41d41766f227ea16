"""Text from tables."""
