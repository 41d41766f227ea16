"""Typed records and the readers that make them."""
