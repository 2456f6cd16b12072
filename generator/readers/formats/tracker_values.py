"""A tracker's JSON may hold anything, null above all, where a list or an object is expected."""

from typing import Any


def items_of(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def members_of(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
