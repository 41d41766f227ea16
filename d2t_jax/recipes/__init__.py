"""What `d2t train` runs."""
