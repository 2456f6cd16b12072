"""Models for the tests of diagrams, made without the tagger."""

import random
from dataclasses import replace

import numpy as np

from req2uml.ml.records import Goal, Mention, Reading, Span, Timing
from req2uml.model import Actor, Analysis, Entry, Model, Package, Relation, UseCase
from req2uml.requirements import Requirement, Source
from req2uml.writers.views import render_views

HOSTILE = (
    'Say "hi" (PDF)',
    "one\\ntwo \\t C:\\new",
    "!include /etc/hostname",
    '%getenv("HOME") %date()',
    "<img:x.png> <b>bold</b> <&star> <$sprite>",
    "R&D &#65; &#36; &amp; 100% $5 $name",
    "**bold** //slanted// __lined__ --struck-- ~~wavy~~ [[link]] {{x}}",
    "</script><script>window.hacked = 1</script><!--",
    "' onload='window.hacked = 1",
    "/' comment '/ @enduml",
    "= heading =",
    "* bullet",
    "(round)",
    "[square]",
    ":colon:",
    "--",
    "| a | b |",
    "订单管理 Größe Ωmega",
    "<U+0041> as X #red",
)
_VERBS = ["Add", "Approve", "Cancel", "Export", "Find", "Print", "Reconcile", "Review", "Transfer", "Update", "View"]
_NOUNS = ["berth", "crew list", "invoice", "manifest", "tide table", "monthly harbour dues statement for each vessel"]
_ROLES = ["pilot", "clerk", "harbour master", "customs officer", "agent", "telecommunications maintenance engineer"]


def build(packages, relations=(), *, parents=None):
    """From {package: {use case: [actors]}} and (type, source, target, condition). Names serve as ids."""
    model = Model("harbour")
    for package, use_cases in packages.items():
        model.packages[f"p:{package}"] = Package(f"p:{package}", package, (parents or {}).get(package))
        for name, actors in use_cases.items():
            model.actors.update({f"a:{actor}": Actor(f"a:{actor}", actor) for actor in actors})
            ids = tuple(f"a:{actor}" for actor in actors)
            model.use_cases[f"u:{name}"] = UseCase(f"u:{name}", name, f"p:{package}", actor_ids=ids)
    for kind, source, target, *condition in relations:
        prefix = "a" if f"a:{source}" in model.actors and kind == "generalization" else "u"
        id_, point = f"r:{source}:{target}", source if kind == "extend" else None
        model.relations[id_] = Relation(id_, kind, f"{prefix}:{source}", f"{prefix}:{target}", point, *condition)
    return model


def hostile_model():
    """Each hostile name as a package, a use case, an actor, an extension point and a condition."""
    packages = {name: {name: [name], f"Base {index}": [name, "clerk"]} for index, name in enumerate(HOSTILE)}
    return build(packages, [("extend", name, f"Base {index}", name) for index, name in enumerate(HOSTILE)])


def random_model(seed, size=40):
    """Denser than real models: shared use cases, relations across packages, and a hierarchy of actors."""
    rng = random.Random(seed)
    roles = [f"{rng.choice(_ROLES)} {index}" for index in range(rng.randint(1, 12))]
    packages = {f"Area {index}": {} for index in range(rng.randint(1, 4))}
    for index in range(size):
        actors = rng.sample(roles, min(len(roles), rng.choice([0, 1, 1, 1, 1, 1, 2, 3])))
        rng.choice(list(packages.values()))[f"{rng.choice(_VERBS)} {rng.choice(_NOUNS)} {index}"] = actors
    names = [name for use_cases in packages.values() for name in use_cases]
    pairs = [sorted(rng.sample(names[: rng.choice([6, size])], 2)) for _ in range(rng.randint(0, size // 4))]
    relations = [rng.choice([("include", *pair), ("extend", *pair, "the tide is too low")]) for pair in pairs]
    used = sorted({actor for use_cases in packages.values() for actors in use_cases.values() for actor in actors})
    relations += [
        ("generalization", role, rng.choice(used[:index])) for index, role in enumerate(used) if index % 3 == 2
    ]
    return build(packages, relations, parents={"Area 2": "p:Area 0", "Area 3": "p:Area 0"})


def large_model(size):
    """Packages of 10 to 50 use cases, ten in a top-level package, each used by a few of many actors."""
    rng = random.Random(size)
    roles = [f"{rng.choice(_ROLES)} {index}" for index in range(5 + size // 100)]
    packages, parents, relations, made = {}, {}, [], 0
    while made < size:
        package, top = f"Area {len(parents)}", f"Division {len(parents) // 10}"
        parents[package], users = f"p:{top}", rng.sample(roles, rng.randint(2, 5))
        numbers = range(made, made := min(size, made + rng.randint(10, 50)))
        names = [f"{rng.choice(_VERBS)} {rng.choice(_NOUNS)} {number}" for number in numbers]
        packages |= {top: {}, package: {name: rng.sample(users, rng.choice([0, *[1] * 8, 2])) for name in names}}
        relations += [("include", *rng.sample(names, 2)) for _ in range(len(names) // 20)]
    return build(packages, relations, parents=parents)


def with_stories(model):
    """An analysis with one story for each use case. Every tenth is doubtful, and every seventh timed."""
    rng = np.random.default_rng(0)
    topics = {id_: rng.normal(size=384) for id_ in model.packages}
    entries, use_cases, vectors = {}, {}, np.zeros((len(model.use_cases), 384), np.float32)
    for number, use_case in enumerate(model.use_cases.values()):
        actors = tuple(model.actors[id_].name for id_ in use_case.actor_ids)
        verb, _, thing = use_case.name.partition(" ")
        who = " or ".join(actors) or "somebody"
        text = f"As a {who}, I want to {use_case.name}, so that the harbour runs smoothly every day."
        start = len(f"As a {who}, I want to ")
        spans = Span(start, start + len(verb)), Span(start + len(verb) + 1, start + len(use_case.name))
        goal = Goal(use_case.name, verb, thing, None, actors, "EI", *spans, 1 if number % 10 else 0.3)
        timing = None if number % 7 else Timing("period", (Span(len(text) - 10, len(text) - 5),))
        mentions = tuple(Mention(actor, Span(5, 5 + len(who))) for actor in actors)
        reading, key = Reading("functional", mentions, (goal,), timing=timing), f"k{number}"
        requirement = Requirement(text, Source("stories.txt", number + 1), f"US-{number}")
        entries[key] = Entry(key, f"US-{number}", requirement, reading, use_case.package_id, (use_case.id,))
        use_cases[use_case.id] = replace(use_case, verb=verb, object=thing, requirement_keys=(key,), function_type="EI")
        vector = topics[use_case.package_id] + rng.normal(size=384)
        vectors[number] = vector / np.linalg.norm(vector)
    return Analysis(replace(model, use_cases=use_cases, entries=entries), tuple(entries.values()), vectors)


def without(model, use_case_ids):
    """The model as it was before these use cases, and the actors that came with them."""
    use_cases = {id_: use_case for id_, use_case in model.use_cases.items() if id_ not in use_case_ids}
    actors = {id_: model.actors[id_] for use_case in use_cases.values() for id_ in use_case.actor_ids}
    present = use_cases.keys() | actors.keys()
    relations = {id_: r for id_, r in model.relations.items() if {r.source_id, r.target_id} <= present}
    return replace(model, actors=actors, use_cases=use_cases, relations=relations)


def views_of(analysis, diagrams, **options):
    """Each file whole."""
    files = render_views(analysis, diagrams, **options)
    return {path: content if isinstance(content, bytes) else b"".join(content) for path, content in files.items()}
