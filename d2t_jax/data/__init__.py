"""Games and tables as typed records, and the readers that make them from files."""
