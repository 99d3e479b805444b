"""Results: how rows are written out, and how a file is written safely."""
