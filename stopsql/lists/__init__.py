"""The stop list, and what people do with it."""
