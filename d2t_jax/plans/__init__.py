"""Macro plans: how they are found in a summary, enumerated, verbalised and stored."""
