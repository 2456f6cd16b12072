"""Compare two versions of a model by meaning."""

from req2uml.commands.diff.compare import diff
from req2uml.commands.diff.records import Change, Difference

__all__ = ["Change", "Difference", "diff"]
