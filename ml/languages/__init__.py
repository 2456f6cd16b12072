"""All that is known of a natural language, in one folder for each."""
