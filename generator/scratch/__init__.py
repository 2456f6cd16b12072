"""Data that a run may lose: the results of the last one, and large bytes held out of memory."""
