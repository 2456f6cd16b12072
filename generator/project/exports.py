"""Each top-level package as a Papyrus model of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from req2uml.diagrams.records import Diagram
from req2uml.elements.kind import Weigh
from req2uml.elements.use_cases.view import is_constraint
from req2uml.ml.tallies import grouped
from req2uml.model import Analysis, Model, UseCase
from req2uml.papyrus import xmi
from req2uml.papyrus.edits import EditedModel
from req2uml.papyrus.folds import Folded
from req2uml.papyrus.notation.drawable import Drawable
from req2uml.papyrus.notation.file import NotationFile
from req2uml.project.papyrus_files import model_companions
from req2uml.reconcile.baseline import Baseline
from req2uml.reconcile.graph import ids
from req2uml.scratch.spool import joined
from req2uml.writers.filenames import safe_stems

FOLDER = "packages"


def export_packages(analysis: Analysis, diagrams: Sequence[Diagram], weigh: Weigh) -> Iterator[tuple[str, bytes]]:
    """The files by their path. They show the user's edits to the use-case model, and keep its ids and layout."""
    model = analysis.model
    tops = {id_: model.package_path(id_)[0].id for id_ in model.packages}
    parts = {id_: Model(package.name) for id_, package in model.packages.items() if not package.parent_id}
    parts.pop(ids.MODEL, None)
    drawn = grouped(diagrams, lambda diagram: tops.get(diagram.package_id or ""))
    _share_out(model, {id_: parts[top] for id_, top in tops.items() if top in parts})
    for id_, stem in safe_stems({id_: part.name for id_, part in parts.items()}).items():
        part = replace(analysis, model=parts[id_])
        edited = EditedModel(part, weigh, Folded(xmi.empty_document()), stem, Baseline(), {}, (), is_part=True)
        edited.finish()
        notation = NotationFile(None, stem, {})
        notation.update(drawn[id_], Drawable(edited), f"{stem}.uml")
        contents = {f"{stem}.uml": [*xmi.serialize(edited.tree.document)], f"{stem}.notation": notation.serialize()}
        for name, content in (
            {name: joined(pieces) for name, pieces in contents.items()} | model_companions(stem)
        ).items():
            yield f"{FOLDER}/{name}", content


def _share_out(model: Model, homes: dict[str, Model]) -> None:
    """Fill the part that each package belongs to. What its relations lead to comes along as a bare element."""
    for id_, home in homes.items():
        home.packages[id_] = model.packages[id_]
    for entry in filter(is_constraint, model.entries.values()):
        if part := homes.get(entry.package_id):
            inside = [id_ for id_ in entry.constrained_ids if homes.get(model.use_cases[id_].package_id) is part]
            part.entries[entry.key] = replace(entry, constrained_ids=tuple(inside))
    outgoing = grouped(model.relations.values(), lambda relation: relation.source_id)
    for use_case in model.use_cases.values():
        if not (part := homes.get(use_case.package_id)):
            continue
        part.use_cases[use_case.id] = use_case
        part.entries.update({key: model.entries[key] for key in use_case.requirement_keys})
        if activity := model.activities.get(use_case.id):
            part.activities[use_case.id] = activity
        actor_ids = list(use_case.actor_ids)
        while actor_ids:
            if (id_ := actor_ids.pop()) not in part.actors:
                part.actors[id_] = model.actors[id_]
                part.relations.update({relation.id: relation for relation in outgoing[id_]})
                actor_ids += [relation.target_id for relation in outgoing[id_]]
        for relation in outgoing[use_case.id]:
            target = model.use_cases[relation.target_id]
            if target.package_id in homes:
                part.relations[relation.id] = relation
                part.use_cases.setdefault(target.id, UseCase(target.id, target.name, target.package_id))
                part.packages.update({package.id: package for package in model.package_path(target.package_id)})
