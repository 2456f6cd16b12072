"""Which package holds what."""
