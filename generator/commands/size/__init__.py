"""`size`: function points and use-case points."""
