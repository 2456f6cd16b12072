"""Arrange requirements whose readings are given, so that a test depends on no tagger."""

import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np

from req2uml.commands.analyze import arrange
from req2uml.ml.records import Goal, Link, Mention, Reading
from req2uml.options import Options
from req2uml.reconcile.state import parse_state, render_sections, state_file
from req2uml.requirements import Intake, Requirement, Source
from req2uml.scratch.spool import joined


@dataclass(frozen=True)
class Row:
    text: str
    reading: Reading
    id: str | None = None
    under: tuple[str, ...] = ()
    file: str = "backlog.csv"


def story(actor, *names, id=None, under=(), why="", links=(), **more):
    actors = (actor,) if actor else ()
    goals = tuple(
        Goal(name, name.split()[0].lower(), " ".join(name.split()[1:]), actors=actors, function_type="EI")
        for name in names
    )
    text = f"As a {actor or 'system'}, I want to {' and '.join(names).lower()}{why and ', so that ' + why}."
    links = tuple(Link(*link) for link in links)
    reading = Reading("functional", tuple(map(Mention, actors)), goals, links, "input")
    return Row(text, reading, id, (under,) if isinstance(under, str) else under, **more)


def remark(text, kind="quality", **more):
    return Row(text, Reading(kind), **more)


@cache
def vector(text):
    """Texts that share words are close, and others are not."""
    words = [word.strip(".,").removesuffix("s") for word in text.lower().split()]
    total = sum(np.random.default_rng(zlib.crc32(word.encode())).normal(size=256) for word in words)
    return (total / np.linalg.norm(total)).astype(np.float32)


def embed(texts):
    return np.array([vector(text) for text in texts])


def arranged(rows, *corrections, after=None, **options):
    """`after` is the analysis of the last run, whose state goes through its file format."""
    requirements = tuple(
        Requirement(row.text, Source(row.file, line), row.id, row.under) for line, row in enumerate(rows, 1)
    )
    analysis = arrange(
        Intake(requirements),
        [row.reading for row in rows],
        embed([row.text for row in rows]),
        Options(corrections=corrections, **{"summaries": False} | options),
        parse_state(render_state(after.state), "state") if after else None,
        embed,
    )
    check_valid(analysis.model)
    return analysis


def check_valid(model):
    for elements in (model.actors, model.use_cases):
        assert len({element.name.casefold() for element in elements.values()}) == len(elements)
    assert len({(p.parent_id, p.name.casefold()) for p in model.packages.values()}) == len(model.packages)
    held = [element.package_id for element in (*model.use_cases.values(), *model.entries.values())]
    assert {package.id for id_ in set(held) for package in model.package_path(id_)} == set(model.packages)
    for use_case in model.use_cases.values():
        assert set(use_case.actor_ids) <= set(model.actors)
        assert all(use_case.id in model.entries[key].use_case_ids for key in use_case.requirement_keys)
    for entry in model.entries.values():
        assert len(set(entry.use_case_ids)) == len(entry.reading.goals)
        assert {*entry.use_case_ids, *entry.constrained_ids} <= set(model.use_cases)
        assert {name for goal in entry.reading.goals for name in goal.actors} <= set(ids(model.actors))
    for relation in model.relations.values():
        is_between_actors = relation.type == "generalization" and not model.is_part_link(relation)
        ends = model.actors if is_between_actors else model.use_cases
        assert relation.source_id != relation.target_id
        assert {relation.source_id, relation.target_id} <= set(ends)


def ids(elements):
    return {element.name: element.id for element in elements.values()}


def homes(analysis):
    model = analysis.model
    return {
        use_case.name: "/".join(package.name for package in model.package_path(use_case.package_id))
        for use_case in model.use_cases.values()
    }


def performers(analysis):
    model = analysis.model
    return {u.name: sorted(model.actors[id_].name for id_ in u.actor_ids) for u in model.use_cases.values()}


def relations(analysis):
    elements = analysis.model.actors | analysis.model.use_cases
    return {(elements[r.source_id].name, r.type, elements[r.target_id].name) for r in analysis.model.relations.values()}


def topic(actor, thing, verbs="Add Edit Delete View Print", **more):
    return [story(actor, f"{verb} {thing}", **more) for verb in verbs.split()]


def render_state(state):
    return joined(state_file(render_sections(state)))
