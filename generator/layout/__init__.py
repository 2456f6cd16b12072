"""Where each shape and line of a diagram goes."""
