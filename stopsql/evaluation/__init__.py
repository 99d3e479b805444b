"""What a list does to a corpus, and to tasks on it."""
