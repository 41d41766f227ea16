"""A game of any sport, and how a text about it names its teams and players."""
