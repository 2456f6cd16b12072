"""Turn requirements into a UML use-case model. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from req2uml.commands.analyze import analyze as analyze
    from req2uml.commands.diff import Change as Change
    from req2uml.commands.diff import Difference as Difference
    from req2uml.commands.diff import diff as diff
    from req2uml.commands.diff.pictures import render_diff_plantuml as render_diff_plantuml
    from req2uml.commands.diff.pictures import render_diff_svg as render_diff_svg
    from req2uml.commands.diff.text import render_diff_markdown as render_diff_markdown
    from req2uml.commands.diff.text import render_diff_text as render_diff_text
    from req2uml.commands.generate import Generation as Generation
    from req2uml.commands.generate import generate as generate
    from req2uml.commands.lint import Finding as Finding
    from req2uml.commands.lint import lint as lint
    from req2uml.commands.search.duplicates import Duplicate as Duplicate
    from req2uml.commands.search.duplicates import near_duplicates as near_duplicates
    from req2uml.commands.search.hits import Filter as Filter
    from req2uml.commands.search.hits import Hit as Hit
    from req2uml.commands.search.hits import search as search
    from req2uml.commands.train import evaluate as evaluate
    from req2uml.commands.train import train as train
    from req2uml.elements.sizing import Size as Size
    from req2uml.elements.sizing import size as size
    from req2uml.errors import Req2UmlError as Req2UmlError
    from req2uml.model import Analysis as Analysis
    from req2uml.model import Model as Model
    from req2uml.options import Options as Options
    from req2uml.project.config import Config as Config
    from req2uml.project.config import init_config as init_config
    from req2uml.project.config import load_config as load_config
    from req2uml.writers.spreadsheet import Table as Table
    from req2uml.writers.spreadsheet import render_csv as render_csv
    from req2uml.writers.spreadsheet import render_xlsx as render_xlsx
    from req2uml.writers.tables import timing_table as timing_table
    from req2uml.writers.tables import trace_table as trace_table

_NAMES = {
    "commands.analyze": "analyze",
    "commands.diff": "Change Difference diff",
    "commands.diff.pictures": "render_diff_plantuml render_diff_svg",
    "commands.diff.text": "render_diff_markdown render_diff_text",
    "commands.generate": "Generation generate",
    "commands.lint": "Finding lint",
    "commands.search.duplicates": "Duplicate near_duplicates",
    "commands.search.hits": "Filter Hit search",
    "commands.train": "evaluate train",
    "elements.sizing": "Size size",
    "errors": "Req2UmlError",
    "model": "Analysis Model",
    "options": "Options",
    "project.config": "Config init_config load_config",
    "writers.spreadsheet": "Table render_csv render_xlsx",
    "writers.tables": "timing_table trace_table",
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'req2uml' has no attribute '{name}'")
    return getattr(import_module(f"req2uml.{_MODULES[name]}"), name)
