"""Find what makes requirements hard to model."""

from req2uml.linting.checks import lint
from req2uml.linting.records import Finding

__all__ = ["Finding", "lint"]
