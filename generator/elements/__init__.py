"""From readings to the elements of a model, with a folder for each kind."""
