"""Plans and words the text of a table's row, and the summary of a whole table."""
