"""Describes the corpus, and the verdict on a word."""
