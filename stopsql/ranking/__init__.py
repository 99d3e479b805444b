"""From term statistics to a ranking."""
