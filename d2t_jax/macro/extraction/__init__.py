"""From a text to its relations, for RG, CS and CO."""
