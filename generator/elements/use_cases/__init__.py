"""What the use cases are."""
