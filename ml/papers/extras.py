"""Import the libraries that only the papers' methods need."""

from importlib import import_module
from types import ModuleType

from req2uml.errors import Req2UmlError


def library(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ImportError as error:
        raise Req2UmlError(
            f"The papers' methods need {name.partition('.')[0]}. In req2uml's folder, run: pip install '.[papers]'"
        ) from error
