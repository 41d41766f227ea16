"""A language model as the writer. It words a planned paragraph, which is read back and judged."""
