"""Imports run one way, and a run loads and reaches no more than it needs."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest
from support import EXAMPLES, ROOT

from req2uml.ml.extraction.model_files import SHIPPED

# Each may import only those before it.
LAYERS = (
    "errors ml metamodels templates requirements corrections options model scratch "
    "readers reconcile elements diagrams writers papyrus project commands cli"
).split()
# Run by hand, and imported by no package.
SCRIPTS = {"generator/readers/documents/corpus.py"}


def imports(part):
    """Those inside functions count too."""
    for file in [*(ROOT / part).rglob("*.py"), *ROOT.glob(f"{part}.py")]:
        source, place = file.read_text("utf-8"), file.relative_to(ROOT).as_posix()
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ImportFrom):
                yield from ((place, f"{node.module}.{alias.name}") for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((place, alias.name) for alias in node.names)


def own_imports(folder):
    return {(file, name.split(".")[1]) for file, name in imports(folder) if name.startswith("req2uml.")}


def module_of(file):
    return "req2uml." + file.removeprefix("generator/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def test_ml_knows_nothing_of_uml_or_files():
    assert {part for _, part in own_imports("ml")} == {"ml", "errors"}


def test_every_part_has_its_layer():
    parts = {path.stem for path in (ROOT / "generator").iterdir() if path.suffix == ".py" or any(path.glob("*.py"))}
    assert parts - set(LAYERS) == {"__init__"}


@pytest.mark.parametrize("part", LAYERS)
def test_a_layer_imports_no_later_one(part):
    later = LAYERS[LAYERS.index(part) + 1 :]
    assert {
        (file, used) for file, used in own_imports(f"generator/{part}") if used in later and file not in SCRIPTS
    } == set()


def test_no_modules_import_one_another():
    graph = defaultdict(set)
    for file, name in (found for folder in ("generator", "ml") for found in imports(folder)):
        graph[module_of(file)].add(name)
    # A name is that of a module, or of something in one.
    TopologicalSorter(
        {own: {name if name in graph else name.rpartition(".")[0] for name in names} for own, names in graph.items()}
    ).prepare()


def test_elements_come_from_readings_alone():
    assert "readers" not in {part for _, part in own_imports("generator/elements")}
    assert [found for found in imports("generator/elements") if found[1].startswith("req2uml.ml.extraction")] == []


@pytest.mark.parametrize("part", ["readers", "reconcile", "elements", "diagrams", "writers", "papyrus"])
def test_the_steps_get_only_the_options_that_they_need(part):
    users = {file for file, name in imports(f"generator/{part}") if name == "req2uml.options.Options"}
    # `size` is part of the API.
    assert {file for file in users if "/sizing/" not in file} == set()


def test_only_the_choice_of_an_extractor_names_a_language():
    named = {file for file, name in imports("generator") if re.match(r"req2uml\.ml\.languages\.[a-z]{2}\b", name)}
    assert named == {"generator/commands/readings.py"}


def test_nothing_loads_pickles():
    assert [found for folder in ("generator", "ml") for found in imports(folder) if "pickle" in found[1]] == []


@pytest.mark.parametrize(("language", "most"), [("en", 60_000_000), ("zh", 40_000_000)])
def test_the_shipped_models_are_small(language, most):
    assert 0 < sum(file.stat().st_size for file in SHIPPED.with_name(language).iterdir()) <= most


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
    assert "req2uml.ml.languages.zh" not in loaded
    assert loaded.isdisjoint({"torch", "spacy", "gensim", "sklearn", "scipy", "pypdfium2", "docx"})
