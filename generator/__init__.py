"""Turn requirements into a UML use-case model. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from req2uml.comparing import Change as Change
    from req2uml.comparing import Difference as Difference
    from req2uml.comparing import diff as diff
    from req2uml.config import Config as Config
    from req2uml.config import init_config as init_config
    from req2uml.config import load_config as load_config
    from req2uml.duplicates import Duplicate as Duplicate
    from req2uml.duplicates import near_duplicates as near_duplicates
    from req2uml.errors import Req2UmlError as Req2UmlError
    from req2uml.generation import Generation as Generation
    from req2uml.generation import generate as generate
    from req2uml.linting import Finding as Finding
    from req2uml.linting import lint as lint
    from req2uml.model import Analysis as Analysis
    from req2uml.model import Model as Model
    from req2uml.options import Options as Options
    from req2uml.pipeline import analyze as analyze
    from req2uml.searching import Filter as Filter
    from req2uml.searching import Hit as Hit
    from req2uml.searching import search as search
    from req2uml.sizing import Size as Size
    from req2uml.sizing import size as size
    from req2uml.training import evaluate as evaluate
    from req2uml.training import train as train
    from req2uml.writers.change_diagrams import render_diff_plantuml as render_diff_plantuml
    from req2uml.writers.change_diagrams import render_diff_svg as render_diff_svg
    from req2uml.writers.changes import render_diff_markdown as render_diff_markdown
    from req2uml.writers.changes import render_diff_text as render_diff_text
    from req2uml.writers.spreadsheet import Table as Table
    from req2uml.writers.spreadsheet import render_csv as render_csv
    from req2uml.writers.spreadsheet import render_xlsx as render_xlsx
    from req2uml.writers.tables import timing_table as timing_table
    from req2uml.writers.tables import trace_table as trace_table

# Imported on first use, so that `--help` does not wait for numpy.
_MODULES = {
    "Analysis": "model",
    "Config": "config",
    "Generation": "generation",
    "generate": "generation",
    "Model": "model",
    "Options": "options",
    "Req2UmlError": "errors",
    "analyze": "pipeline",
    "evaluate": "training",
    "train": "training",
    "init_config": "config",
    "load_config": "config",
    "Duplicate": "duplicates",
    "near_duplicates": "duplicates",
    "Filter": "searching",
    "Hit": "searching",
    "search": "searching",
    "Size": "sizing",
    "size": "sizing",
    "Change": "comparing",
    "Difference": "comparing",
    "diff": "comparing",
    "Finding": "linting",
    "lint": "linting",
    "render_diff_text": "writers.changes",
    "render_diff_markdown": "writers.changes",
    "render_diff_svg": "writers.change_diagrams",
    "render_diff_plantuml": "writers.change_diagrams",
    "Table": "writers.spreadsheet",
    "render_csv": "writers.spreadsheet",
    "render_xlsx": "writers.spreadsheet",
    "trace_table": "writers.tables",
    "timing_table": "writers.tables",
}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'req2uml' has no attribute '{name}'")
    return getattr(import_module(f"req2uml.{_MODULES[name]}"), name)
