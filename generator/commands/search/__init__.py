"""`search`: requirements by meaning, and near duplicates."""
