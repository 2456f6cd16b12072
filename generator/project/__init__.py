"""A project on disk: its configuration, the cache, the model's folder, and git."""
