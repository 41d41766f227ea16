"""A user's own table: its facts, plans for its rows and its summary, fixed sentences, its check."""
