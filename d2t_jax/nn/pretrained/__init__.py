"""T5 and GPT-2, with their vocabularies and adapters."""
