"""The model's folder: which files are ours, and changing them all or none."""
