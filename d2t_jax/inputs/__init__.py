"""Opens input files, and tells which kind of records each holds."""
