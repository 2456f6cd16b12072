"""The domain's classes: from mentions in single sentences to one class model for the whole input."""
