"""The error that users are meant to see, and what messages share."""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType


class Req2UmlError(Exception):
    """Bad input or usage. The message gives the file, the place and the remedy."""


def library(name: str) -> ModuleType:
    """One of the libraries that only the papers' methods need, or the error that says how to install it."""
    try:
        return import_module(name)
    except ImportError as error:
        raise Req2UmlError(
            f"The papers' methods need {name.partition('.')[0]}. In req2uml's folder, run: pip install '.[papers]'"
        ) from error


def first_few(names: Sequence[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + (", ..." if len(names) > most else "")
