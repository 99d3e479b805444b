"""Tells function words from frequent topic words."""
