"""How often the check is right."""
