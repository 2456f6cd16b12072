"""Each package's rows. They are made from an excerpt of the model alone, so they can be recalled while that holds."""

import zlib
from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from req2uml.elements.sizing import Size
from req2uml.ml.tallies import collected, grouped
from req2uml.model import Entry, Model
from req2uml.requirements import Requirement
from req2uml.scratch import memo
from req2uml.writers.report.items import as_json, items_of_rows
from req2uml.writers.report.listing import Listing, actor_names, points_of
from req2uml.writers.report.references import References
from req2uml.writers.templating import render_large

# A new row shifts the lines of all that follow, and the report shows none.
_WITHOUT_LINE = attrgetter(
    *(each.name for each in fields(Entry) if each.name not in ("requirement", "as_read")),
    *(f"requirement.{each.name}" for each in fields(Requirement) if each.name != "source"),
    "requirement.source.file",
)


class Part(NamedTuple):
    """In the order of the page. `notable` requirements are listed elsewhere too. The texts are deflated."""

    requirement_keys: list[str]
    use_case_ids: list[str]
    notable_keys: list[str]
    tables: bytes
    items: bytes


class Excerpts:
    def __init__(self, model: Model, size: Size) -> None:
        self._model, self._points = model, points_of(size)
        self._actor_ids = {actor.name: actor.id for actor in model.actors.values()}
        self._shows_files = len({entry.requirement.source.file for entry in model.entries.values()}) > 1

    def of(self, entries: Collection[Entry], use_case_ids: Collection[str]) -> Model:
        """With the use cases and actors that these lead to."""
        model = self._model
        linked = [id_ for entry in entries for id_ in entry.use_case_ids + entry.constrained_ids]
        use_cases = {id_: model.use_cases[id_] for id_ in (*use_case_ids, *linked)}
        actor_ids = [id_ for use_case in use_cases.values() for id_ in use_case.actor_ids]
        actor_ids += [self._actor_ids.get(name, "") for entry in entries for name in actor_names(entry.reading)]
        actors = {id_: model.actors[id_] for id_ in actor_ids if id_}
        notes = {id_: model.notes[id_] for id_ in use_case_ids if id_ in model.notes}
        return Model("", actors, use_cases=use_cases, entries={entry.key: entry for entry in entries}, notes=notes)

    def listing(self, excerpt: Model) -> Listing:
        return Listing(excerpt, self._points, shows_files=self._shows_files)

    def parts(self, references: References, flows: Mapping[str, list[bytes]]) -> dict[str, Part]:
        """By package. `flows` has the pictures that stand by each requirement."""
        model = self._model
        homes = {id_: use_case.package_id for id_, use_case in model.use_cases.items()}
        own = grouped(homes, homes.__getitem__)
        entries = collected(
            (package_id, entry)
            for entry in model.entries.values()
            for package_id in {entry.package_id, *map(homes.get, entry.use_case_ids + entry.constrained_ids)}
        )
        relations = collected(
            (homes[id_], each)
            for each in model.relations.values()
            if each.source_id in homes and each.target_id in homes
            for id_ in (each.source_id, each.target_id)
        )
        found = {}
        for id_ in model.packages:
            ends = [end for each in relations[id_] for end in (each.source_id, each.target_id)]
            excerpt = self.of(entries[id_], own[id_] + ends)
            excerpt.relations.update({each.id: each for each in relations[id_]})
            given = id_, references.within(excerpt), {key: flows[key] for key in excerpt.entries if key in flows}
            told = [(_WITHOUT_LINE(e), e.as_read != e.reading and e.as_read) for e in entries[id_]]
            points = list(map(self._points.get, own[id_]))
            basis = replace(excerpt, entries={}), told, points, self._shows_files, given
            found[id_] = memo.remembered("package in report", basis, Part, partial(self._part, excerpt, *given))
        return found

    def _part(self, excerpt: Model, package_id: str, references: References, flows: Mapping[str, list[bytes]]) -> Part:
        listing = self.listing(excerpt)
        requirements, use_cases = listing.requirements_in[package_id], listing.use_cases_in[package_id]
        values = {"requirements": requirements, "use_cases": use_cases, "notes": excerpt.notes, "flows": flows}
        return Part(
            [row.entry.key for row in requirements],
            [row.use_case.id for row in use_cases],
            [row.entry.key for row in requirements if row.doubts or row.reason or row.entry.reading.timing],
            zlib.compress(b"".join(render_large("report/tables.html.j2", **values)), 1),
            zlib.compress(as_json(items_of_rows(excerpt, references, use_cases, requirements)), 1),
        )
