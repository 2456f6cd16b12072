"""Work inside a model that a team has made: which of its elements the requirements mean, and where the rest goes."""
