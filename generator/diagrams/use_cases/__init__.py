"""Use case diagrams and overviews."""
