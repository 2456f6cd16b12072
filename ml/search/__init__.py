"""How close texts are: vectors, ranking against a query, and close pairs."""
