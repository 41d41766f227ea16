"""The relation extractor, which finds the facts that a text states, for RG, CS and CO."""
