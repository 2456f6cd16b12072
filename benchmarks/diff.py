"""CPU seconds of the whole process `req2uml diff` for two models: python benchmarks/diff.py [SIZE]"""

import os
import subprocess
import sys
import tempfile
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from sample_models import large_model, with_stories, without

from req2uml.elements.sizing import weights
from req2uml.model import Analysis, Model
from req2uml.papyrus import xmi
from req2uml.papyrus.edits import EditedModel
from req2uml.papyrus.folds import Folded
from req2uml.reconcile.baseline import Baseline
from req2uml.reconcile.identity import element_id


def save(analysis: Analysis, path: Path) -> None:
    edited = EditedModel(analysis, weights, Folded(xmi.empty_document()), path.name, Baseline(), {}, ())
    edited.finish()
    path.write_bytes(b"".join(xmi.serialize(edited.tree.document)))


def with_real_ids(model: Model) -> Model:
    """The samples' ids are names, with spaces that a reference in XMI cannot hold."""

    def real(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(real, value))
        return element_id(value) if isinstance(value, str) and value[1:2] == ":" else value

    parts = (model.actors, model.packages, model.use_cases, model.relations)
    return Model(
        model.name, *({real(id_): type(each)(*real(astuple(each))) for id_, each in part.items()} for part in parts)
    )


def main(size: int, folder: Path) -> None:
    model = with_real_ids(large_model(size))
    ids = list(model.use_cases)
    new = without(model, set(ids[:20]))
    new.use_cases.update({id_: replace(new.use_cases[id_], name=f"Check {element_id(id_)}") for id_ in ids[40::500]})
    save(with_stories(without(model, set(ids[20:40]))), folder / "old.uml")
    save(with_stories(new), folder / "new.uml")
    for format_ in ("text", "markdown", "json", "svg"):
        process = subprocess.Popen(
            ["req2uml", "diff", "old.uml", "new.uml", "--format", format_, "-o", "out"],
            cwd=folder,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        print(f"{size:,} use cases, {format_}: {usage.ru_utime + usage.ru_stime:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 10_000, Path(scratch))
