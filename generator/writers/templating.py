"""The Jinja environment of all writers."""

import io
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from req2uml.reconcile.graph.nodes import xml_safe


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("req2uml.templates", ""),
        autoescape=lambda name: not (name or "").endswith(".puml.j2"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,
    )


def compile_usual() -> None:
    """Those of Word files and activities are compiled when a run needs them, as few do."""
    environment = _environment()
    for name in environment.list_templates(extensions=["j2"]):
        if not name.startswith("word/") and "/activity." not in name:
            environment.get_template(name)


def render(template: str, /, **values: Any) -> str:
    """Fill a file of templates/. Values are escaped as XML, except in `*.puml.j2`."""
    return xml_safe(_environment().get_template(template).render(values))


def render_large(template: str, /, **values: Any) -> bytes:
    """The same in UTF-8, piece by piece: as one string, a large page would take several times its size."""
    stream, pieces = io.BytesIO(), _environment().get_template(template).stream(values)
    pieces.enable_buffering(200)
    stream.writelines(xml_safe(piece).encode() for piece in pieces)
    return stream.getvalue()
