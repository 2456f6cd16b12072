"""Find what makes requirements hard to model."""

from req2uml.commands.lint.checks import lint
from req2uml.commands.lint.records import Finding

__all__ = ["Finding", "lint"]
