"""Reading, grouping and searching text. Knows nothing of UML or of users' files."""
