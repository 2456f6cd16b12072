"""Put the model together."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from req2uml.identity import element_id
from req2uml.ml.records import Reading
from req2uml.model import Actor, Analysis, Entry, Model, Package, Relation, UseCase
from req2uml.options import Options
from req2uml.requirements import Intake
from req2uml.state import State


def arrange(
    intake: Intake,
    readings: Sequence[Reading],
    vectors: NDArray[np.float32],
    options: Options,
    state: State | None = None,
) -> Analysis:
    """`readings` and `vectors` run parallel to the requirements. `state` is that of the last run."""
    from req2uml.ml.grouping import group

    requirements = intake.requirements
    order = sorted(range(len(requirements)), key=lambda i: requirements[i].text)
    paths = group([(requirements[i].text, readings[i]) for i in order], vectors[order], options.packages)
    model = Model(options.name or "model")
    entries = {}
    for i, path in zip(order, paths, strict=True):
        requirement, reading = requirements[i], readings[i]
        package = None
        for depth, name in enumerate(path, 1):
            parent, package = package, element_id("package", *path[:depth])
            model.packages[package] = Package(package, name, parent)
        assert package
        key = element_id("requirement", requirement.id or requirement.text)
        while key in model.entries:
            key = element_id(key)
        ids = []
        for goal in reading.goals:
            actors = {element_id("actor", name.casefold()): name for name in goal.actors}
            for id_, name in actors.items():
                model.actors.setdefault(id_, Actor(id_, name, (name,)))
            id_ = element_id("use case", goal.name.casefold())
            old = model.use_cases.get(id_) or UseCase(
                id_, goal.name, package, goal.verb, goal.object, (), (), goal.function_type, reading.interaction
            )
            model.use_cases[id_] = replace(
                old,
                actor_ids=tuple(sorted({*old.actor_ids, *actors})),
                requirement_keys=tuple(sorted({*old.requirement_keys, key})),
            )
            ids.append(id_)
        for link in reading.links:
            kind = "actor" if link.type == "generalization" else "use case"
            ends = [element_id(kind, name.casefold()) for name in (link.source, link.target)]
            if all(end in model.actors or end in model.use_cases for end in ends) and ends[0] != ends[1]:
                id_ = element_id(link.type, *ends)
                point = link.source if link.type == "extend" else None
                model.relations[id_] = Relation(id_, link.type, ends[0], ends[1], point, link.condition)
        entry = Entry(key, requirement.id or f"R-{key[1:7]}", requirement, reading, package, tuple(ids))
        entries[i] = model.entries[key] = entry
    parts = (model.actors, model.packages, model.use_cases, model.relations, model.entries)
    model = Model(model.name, *(dict(sorted(part.items())) for part in parts))  # type: ignore[arg-type]
    return Analysis(model, tuple(entries[i] for i in sorted(entries)), vectors, intake.skipped, intake.notices)
