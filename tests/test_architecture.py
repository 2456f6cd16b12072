"""Imports run one way, and a run loads and reaches no more than it needs."""

import ast
import subprocess
import sys

from support import EXAMPLES, ROOT

from req2uml.ml.extraction.model_files import SHIPPED

LATER_STEPS = ("elements", "reconcile", "diagrams", "papyrus", "writers", "project", "commands", "cli")


def imports(folder):
    for file in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from ((file.name, f"{node.module}.{alias.name}") for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((file.name, alias.name) for alias in node.names)


def own_imports(folder):
    return {(file, name.split(".")[1]) for file, name in imports(folder) if name.startswith("req2uml.")}


def test_ml_knows_nothing_of_uml_or_files():
    assert {part for _, part in own_imports("ml")} == {"ml", "errors"}


def test_readers_import_no_command():
    assert {part for _, part in own_imports("generator/readers")}.isdisjoint(LATER_STEPS[-2:])


def test_nothing_loads_pickles():
    assert [found for folder in ("generator", "ml") for found in imports(folder) if "pickle" in found[1]] == []


def test_the_shipped_model_is_small():
    assert 0 < sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 30_000_000


def modules_after(arguments, folder):
    program = f"""
import os, sys
sys.addaudithook(lambda event, _: os._exit(9) if event in ("socket.connect", "socket.getaddrinfo") else None)
os.environ["REQ2UML_CACHE_DIR"] = "cache"
from req2uml.cli.main import main
main({arguments!r}, standalone_mode=False)
print(*sys.modules)
"""
    result = subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, text=True, check=True)
    return set(result.stdout.splitlines()[-1].split())


def test_help_loads_no_library_but_click(tmp_path):
    assert modules_after(["--help"], tmp_path).isdisjoint({"numpy", "lxml", "jinja2", "msgspec"})


def test_generate_uses_no_network_and_no_heavy_library(tmp_path):
    loaded = modules_after(["generate", str(EXAMPLES / "backlog.txt")], tmp_path)
    assert "onnxruntime" in loaded
    assert loaded.isdisjoint({"torch", "spacy", "gensim", "sklearn", "scipy", "pypdfium2", "docx"})
