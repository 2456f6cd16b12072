"""The character-level BiLSTM-CRF of the paper on actors and use cases. docs/papers.md describes it."""
