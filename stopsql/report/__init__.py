"""One self-contained page that defends the list."""
