"""Plans and words a report from the facts of a game, whatever its sport."""
