"""How tables and lists word what they show."""

from collections.abc import Iterable

from req2uml.model import Model


def joined(texts: Iterable[str]) -> str:
    """Several values in one cell, each once."""
    return "; ".join(dict.fromkeys(texts))


def package_names(model: Model) -> dict[str, str]:
    """By id, each package's name after those of the packages around it."""
    return {id_: " / ".join(package.name for package in model.package_path(id_)) for id_ in model.packages}
