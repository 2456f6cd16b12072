"""Compare two versions of a model by meaning."""

from req2uml.comparing.compare import diff
from req2uml.comparing.records import Change, Difference

__all__ = ["Change", "Difference", "diff"]
