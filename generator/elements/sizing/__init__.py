"""Estimate a model's size in function points and use-case points."""

from req2uml.elements.sizing.count import size, weights
from req2uml.elements.sizing.records import Size

__all__ = ["Size", "size", "weights"]
