"""Who the actors are."""
