"""From the text of a requirement to its reading: actors, goals, relations and timing."""
