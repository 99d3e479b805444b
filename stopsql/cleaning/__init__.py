"""Writes text again without its stop words."""
