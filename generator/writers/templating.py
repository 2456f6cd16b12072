"""The Jinja environment of all writers."""

import zlib
from collections.abc import Iterator, Mapping, MutableMapping
from functools import cache
from importlib.machinery import SourceFileLoader
from itertools import groupby, islice
from pathlib import Path
from types import CodeType
from typing import Any, cast

import jinja2
import markupsafe
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup

from req2uml import templates
from req2uml.reconcile.graph.nodes import xml_safe

_FOLDER = Path(templates.__file__).parent
# In UTF-8, each character that XML cannot hold begins with one of these.
_SUSPECT_BYTES = bytes({*range(32), 0xED, 0xEF} - {*b"\t\n\r"})


def escape(value: Any) -> Any:
    """What templates do to each value. Jinja's own wraps each result in an object, which takes most of its time."""
    if type(value) is not str:
        return (
            value if type(value) in (Markup, bytes) else str(value) if type(value) is int else markupsafe.escape(value)
        )
    if "&" in value or "<" in value or ">" in value or '"' in value or "'" in value:
        return markupsafe.escape(value)
    return value


class _Compiler(CodeGenerator):
    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """`a.b` is an attribute, as in Python, and never an item. Jinja's look-up takes ten times as long."""
        self.visit(node.node, frame)
        self.write(f".{node.attr}")


class _Environment(jinja2.Environment):
    code_generator_class = _Compiler


class _TemplateFile(SourceFileLoader):
    """Python keeps its code in `__pycache__`, as it does a module's. Compiling all templates takes 0.15 s."""

    def source_to_code(self, data: Any, path: Any, *_: Any) -> CodeType:  # type: ignore[override]
        source = _environment().compile(data.decode(), self.name, path, raw=True)
        return compile(f"{source}\nfrom {__name__} import escape", path, "exec")

    def path_stats(self, path: str) -> Mapping[str, Any]:
        """The code is also out of date under another Jinja, or other settings in this file."""
        found, compiler = Path(path).stat(), (jinja2.__version__, Path(__file__).stat().st_mtime_ns)
        return {"mtime": zlib.crc32(repr((found.st_mtime_ns, compiler)).encode()), "size": found.st_size}


class _Loader(jinja2.BaseLoader):
    def load(
        self, environment: jinja2.Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> jinja2.Template:
        code = _TemplateFile(name, str(_FOLDER / name)).get_code(name)
        assert code
        return jinja2.Template.from_code(environment, code, environment.make_globals(globals))


@cache
def _environment() -> jinja2.Environment:
    return _Environment(
        loader=_Loader(),
        autoescape=lambda name: not (name or "").endswith(".puml.j2"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,
    )


def compile_usual() -> None:
    """For a run without `__pycache__`. Those of Word files and activities wait until they are needed, as is rare."""
    for file in _FOLDER.glob("*/*.j2"):
        if file.parent.name != "word" and not file.name.startswith("activity."):
            _environment().get_template(f"{file.parent.name}/{file.name}")


def render(template: str, /, **values: Any) -> str:
    """Fill a file of templates/. Values are escaped as XML, except in `*.puml.j2`."""
    return xml_safe(_environment().get_template(template).render(values))


def render_large(template: str, /, **values: Any) -> Iterator[bytes]:
    """The same in UTF-8, piece by piece: as one string, a large page would take several times its size.

    Outside a macro, a value of bytes stands as it is.
    """
    pieces = _environment().get_template(template).generate(values)
    for is_encoded, run in groupby(pieces, bytes.__instancecheck__):
        while some := list(islice(run, 500)):
            yield from cast(list[bytes], some) if is_encoded else [_encoded("".join(some))]


def _encoded(text: str) -> bytes:
    content = text.encode(errors="surrogatepass")
    return content if len(content.translate(None, _SUSPECT_BYTES)) == len(content) else xml_safe(text).encode()
