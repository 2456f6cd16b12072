"""Papyrus's diagrams: the `.notation` file."""
