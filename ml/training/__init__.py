"""Training and evaluating the tagger."""
