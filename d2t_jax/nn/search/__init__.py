"""One beam search, and its constraints."""
