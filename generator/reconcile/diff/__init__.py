"""Compare two versions of a model by meaning."""

from req2uml.reconcile.diff.compare import diff
from req2uml.reconcile.diff.records import Change, Difference

__all__ = ["Change", "Difference", "diff"]
