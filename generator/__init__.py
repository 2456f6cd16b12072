"""Turn requirements into a UML use-case model. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from req2uml.config import Config as Config
    from req2uml.config import init_config as init_config
    from req2uml.config import load_config as load_config
    from req2uml.errors import Req2UmlError as Req2UmlError
    from req2uml.model import Analysis as Analysis
    from req2uml.model import Model as Model
    from req2uml.options import Options as Options
    from req2uml.pipeline import analyze as analyze
    from req2uml.training import evaluate as evaluate
    from req2uml.training import train as train

# Imported on first use, so that `--help` does not wait for numpy.
_MODULES = {
    "Analysis": "model",
    "Config": "config",
    "Model": "model",
    "Options": "options",
    "Req2UmlError": "errors",
    "analyze": "pipeline",
    "evaluate": "training",
    "train": "training",
    "init_config": "config",
    "load_config": "config",
}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'req2uml' has no attribute '{name}'")
    return getattr(import_module(f"req2uml.{_MODULES[name]}"), name)
