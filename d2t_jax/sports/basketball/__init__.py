"""Basketball, as RotoWire has it."""
