"""What a text claims, and whether its game bears that out."""
