"""`diff`: where the two versions come from, and how the changes are shown."""
