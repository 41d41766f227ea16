"""Baseball, as the MLB corpus has it."""
