"""The diagrams in which something changed, with old and new elements together and in colour."""

from collections.abc import Collection
from dataclasses import replace
from html import escape
from typing import Any

from req2uml.commands.diff.records import Change, Difference
from req2uml.diagrams import lay_out
from req2uml.diagrams.highlight import Highlight
from req2uml.diagrams.records import Diagram
from req2uml.ml.tallies import grouped
from req2uml.model import Domain, Model, Package
from req2uml.reconcile.graph.nodes import xml_safe
from req2uml.writers.plantuml import render_plantuml
from req2uml.writers.svg import render_svg, size_of

COLOURS = {"added": "#1A7F37", "removed": "#CF222E", "changed": "#BF8700"}

# For those who cannot tell the colours apart.
_SIGNS = {"added": "+", "removed": "−", "changed": "Δ"}
_LEGEND = {f"{sign} {state}": COLOURS[state] for state, sign in _SIGNS.items()}
_TITLE_HEIGHT = 34
_NOTHING = "No diagram changed"


def render_diff_plantuml(difference: Difference) -> str:
    union = _Union(difference)
    diagrams = union.diagrams() or [Diagram("", _NOTHING, None, (), ())]
    return render_plantuml(union.model, diagrams, highlight=Highlight(union.colours, _LEGEND))


def render_diff_svg(difference: Difference) -> str:
    """One picture, with the diagrams below one another."""
    union = _Union(difference)
    diagrams = union.diagrams()
    parts, width, height = ([], 0, 0) if diagrams else ([_title(_NOTHING, 0)], 220, _TITLE_HEIGHT + 12)
    for diagram in diagrams:
        picture = render_svg(diagram, Highlight(union.colours, _LEGEND if diagram is diagrams[-1] else {}))
        if not any(shape.kind == "subject" for shape in diagram.shapes):
            parts.append(_title(diagram.name, height))
            height += _TITLE_HEIGHT
        parts.append(f'<g transform="translate(0 {height})">{picture}</g>')
        own_width, own_height = size_of(picture)
        width, height = max(width, own_width), height + own_height
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' role="img">\n<title>Changes in the model</title>\n<rect width="100%" height="100%" fill="#FFFFFF"/>'
    )
    return "\n".join([head, *parts, "</svg>\n"])


def _title(text: str, top: int) -> str:
    font = 'font-family="Arial, Helvetica, sans-serif" font-size="15" font-weight="bold"'
    return f'<text x="16" y="{top + _TITLE_HEIGHT - 8}" {font}>{escape(xml_safe(text))}</text>'


class _Union:
    """The new model with what was removed from the old one put back."""

    def __init__(self, difference: Difference) -> None:
        self._successors = difference.successors
        new = difference.new
        self.model = Model(new.name, dict(new.actors), dict(new.packages), dict(new.use_cases), dict(new.relations))
        self.colours: dict[str | tuple[str, str], str] = {}
        self._restore(difference)
        self._colour_associations(difference)
        changes = grouped(difference.changes, lambda change: (change.kind, change.id))
        domain = _changed_part(difference.old.domain, new.domain, {id_ for _, id_ in changes})
        self.model = replace(self.model, domain=domain)
        named: dict[str, dict[str, Any]] = {
            "class": domain.classes,
            "enumeration": domain.enumerations,
            "package": self.model.packages,
            "actor": self.model.actors,
            "use case": self.model.use_cases,
        }
        for (kind, id_), own in changes.items():
            state = own[0].action if own[0].action in COLOURS else "changed"
            # The domain's package has no use cases to show.
            is_named = id_ in named.get(kind, ()) and id_ != domain.id
            if is_named:
                named[kind][id_] = replace(named[kind][id_], name=_label(state, own))
            if is_named or id_ in domain.associations or (kind == "relation" and state != "removed"):
                self.colours[id_] = COLOURS[state]

    def _now(self, old_id: str) -> str:
        return self._successors.get(old_id, old_id)

    def _restore(self, difference: Difference) -> None:
        old, model = difference.old, self.model
        for id_, package in old.packages.items():
            parent_id = package.parent_id and self._now(package.parent_id)
            model.packages.setdefault(self._now(id_), Package(self._now(id_), package.name, parent_id))
        for id_, actor in old.actors.items():
            model.actors.setdefault(self._now(id_), actor)
        for id_, use_case in old.use_cases.items():
            if id_ not in self._successors:
                model.use_cases[id_] = replace(use_case, package_id=self._now(use_case.package_id), actor_ids=())
        for change in difference.changes:
            if (change.kind, change.action) == ("relation", "removed"):
                # Papyrus keeps the id of a relation whose end is dragged elsewhere.
                relation, id_ = old.relations[change.id], f"{change.id}.removed"
                source_id, target_id = self._now(relation.source_id), self._now(relation.target_id)
                model.relations[id_] = replace(relation, id=id_, source_id=source_id, target_id=target_id)
                self.colours[id_] = COLOURS["removed"]

    def _colour_associations(self, difference: Difference) -> None:
        before = {self._now(id_): set(map(self._now, u.actor_ids)) for id_, u in difference.old.use_cases.items()}
        for id_, use_case in self.model.use_cases.items():
            was, now = before.get(id_, set()), set(use_case.actor_ids)
            if was != now:
                self.colours |= {(actor, id_): COLOURS["added" if actor in now else "removed"] for actor in was ^ now}
                self.model.use_cases[id_] = replace(use_case, actor_ids=tuple(sorted(was | now)))

    def diagrams(self) -> list[Diagram]:
        """A diagram of use cases is not shown for an actor's sake alone, or one renaming could show them all."""
        shown = []
        for diagram in lay_out(self._part()):
            kinds = {shape.kind for shape in diagram.shapes}
            about = {"subject", "use_case"} if "subject" in kinds else {"package"} if "package" in kinds else kinds
            shapes = [shape.element_id for shape in diagram.shapes if shape.kind in about]
            relations = [edge.relation_id or "" for edge in diagram.edges]
            if not self.colours.keys().isdisjoint([*shapes, *relations]):
                # An overview's counts would be those of the part.
                shown.append(diagram.without_counts())
        return shown

    def _part(self) -> Model:
        """The packages in which something changed, with what their use cases lead to."""
        model = self.model
        touched = {key for key in self.colours if isinstance(key, str)}
        touched |= {end for id_, r in model.relations.items() if id_ in touched for end in (r.source_id, r.target_id)}
        homes = {u.package_id for id_, u in model.use_cases.items() if id_ in touched} | (touched & set(model.packages))
        inside = {id_ for id_, use_case in model.use_cases.items() if use_case.package_id in homes}
        inside |= {relation.target_id for relation in model.relations.values() if relation.source_id in inside}
        use_cases = {id_: use_case for id_, use_case in model.use_cases.items() if id_ in inside}
        performers = touched.union(*(use_case.actor_ids for use_case in use_cases.values()))
        actors = {id_: actor for id_, actor in model.actors.items() if id_ in performers}
        homes |= {use_case.package_id for use_case in use_cases.values()}
        packages = {package.id: package for id_ in sorted(homes) for package in model.package_path(id_)}
        present = use_cases.keys() | actors.keys()
        relations = {id_: r for id_, r in model.relations.items() if {r.source_id, r.target_id} <= present}
        return Model(model.name, actors, packages, use_cases, relations, domain=model.domain)


def _label(state: str, changes: list[Change]) -> str:
    notes = {
        "renamed": lambda change: f"was {change.old}",
        "moved": lambda change: f"moved from {change.old or 'the top level'}",
        "retyped": lambda change: f"now {change.new or 'untyped'}",
        "changed": lambda change: f"now {change.new}" if change.kind == "use case" else "changed",
    }
    about = "; ".join(notes[change.action](change) for change in changes if change.action in notes)
    return f"{_SIGNS[state]} {changes[0].name}" + (f" ({about})" if about else "")


def _changed_part(old: Domain, new: Domain, changed: Collection[str]) -> Domain:
    """The classes that changed or have a changed association or enumeration, with those that were removed."""
    classes, associations = old.classes | new.classes, old.associations | new.associations
    ids = {end for id_, each in associations.items() if id_ in changed for end in each.ends}
    for id_, each in classes.items():
        if id_ in changed or any(attribute.enumeration_id in changed for attribute in each.attributes):
            ids |= {id_, *each.general_ids}
    return Domain(
        new.id or old.id,
        {
            id_: replace(classes[id_], general_ids=tuple(sorted(ids & {*classes[id_].general_ids})))
            for id_ in sorted(ids)
        },
        {id_: each for id_, each in (old.enumerations | new.enumerations).items() if id_ in changed},
        {id_: each for id_, each in associations.items() if ids.issuperset(each.ends)},
    )
