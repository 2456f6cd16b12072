"""Know a requirement again after it was reworded, renumbered, ignored or deleted."""
