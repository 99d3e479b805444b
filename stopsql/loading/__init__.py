"""From documents to the stored corpus."""
