"""Loads on a Spark cluster. Each task runs an ordinary load of its own; Spark only adds up the sums."""
