"""Change the build of a labelled sentence: another template, or more verbs, objects and modifiers."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from req2uml.ml.extraction.tagging import Tag, TaggedVerb
from req2uml.ml.languages.en.word_forms import base_verb
from req2uml.ml.training.editing import edited, is_free, without_things
from req2uml.ml.training.markup import Example

# The corpus spreads over a thousand verbs, while real documents keep using a few. By function type and interaction.
EVERYDAY_VERBS = {
    ("EI", "input"): "create create add add enter enter submit request select set upload import define specify "
    "register record collect capture store save input configure place indicate",
    ("EI", "transformation"): "edit edit update update delete delete remove remove modify change change manage manage "
    "cancel approve assign link move rename customize customise associate merge replace reset maintain tag "
    "activate deactivate enable disable override end close pay transfer deposit withdraw",
    ("EI", "transaction"): "control control schedule lock unlock authorize restrict",
    ("EQ", "output"): "view view view see see display display display show list search search find browse access "
    "retrieve download export read print monitor review preview provide",
    ("EQ", "transaction"): "filter filter sort sort",
    ("EO", "output"): "generate generate provide produce send send transmit broadcast plot",
    ("EO", "transaction"): "calculate calculate compute count estimate analyze analyse forecast",
    ("V", "transaction"): "process validate detect determine encrypt decrypt route synchronize parse execute handle",
    ("V", "transformation"): "archive cache convert purge",
}
_VERBS = [(verb, *types) for types, verbs in EVERYDAY_VERBS.items() for verb in verbs.split()]

# What stands before the actor, and between it and the verb.
_TEMPLATES = [
    ("The system shall allow ", " to "),
    ("The product shall allow the ", " to "),
    ("System must let the ", " "),
    ("The system shall provide the ", " with the ability to "),
    ("The ", " shall "),
    ("The ", " shall be able to "),
    ("The ", " will have the option to "),
    ("It shall be possible for the ", " to "),
    ("As a ", ", I want to "),
    ("As a ", " I want to be able to "),
    ("As the ", ", I'm able to "),
]
_OPENING = re.compile(r"As an? |The \w+ (?:shall|must|should|will) (?:allow|enable) (?:the |an? )?|The |An? ")
_CARRIER = re.compile(r",? (?:I (?:want|need|would like) )?(?:shall |must |should |will )?(?:to )?(?:be able to )?")
_SYSTEM_SHALL = re.compile(r"The (?:system|product|[A-Z]{2,}) (?:shall|must|should|will) ")
_SYSTEM_CARRIERS = ["be able to ", "support the ability to ", "have the capability to ", "provide the capability to "]
_ADVERBS = "automatically quickly easily securely directly manually accurately also bulk batch clearly remotely".split()
_JOINS = [" and ", " and ", " or ", " and/or ", "/"]


class Rebuilder:
    def __init__(self, examples: Sequence[Example], chance: random.Random) -> None:
        self._chance = chance
        tags = ((tag, e.text) for e in examples for verb in e.tagging.verbs for tag in verb.arguments)
        self._objects = [tag.of(text) for tag, text in tags if tag.name == "O" and len(tag.of(text)) > 4]
        self._clauses = [example for example in examples if _is_short_clause(example)]

    def vary(self, example: Example) -> Example:
        if not _is_simple(example):
            return example
        for share, way in [
            (0.35, self._everyday_verb),
            (0.25, self._other_template),
            (0.10, self._more_objects),
            (0.08, self._owner),
            (0.08, self._adverb),
            (0.10, self._more_verbs),
            (0.25, self._second_clause),
        ]:
            if self._chance.random() < share:
                changed = way(example)
                keeps_things = changed is example or way in (self._other_template, self._adverb)
                example = changed if keeps_things else without_things(changed)
        return example

    def _everyday_verb(self, example: Example) -> Example:
        verb = example.tagging.verbs[0].tag
        fitting = EVERYDAY_VERBS.get((verb.name, example.tagging.label))
        # Whether a thing that is shown is derived depends on the thing, so an output keeps its type.
        if fitting and example.tagging.label == "output":
            return edited(example, [(verb.start, verb.end, self._chance.choice(fitting.split()))])
        word, type_, label = self._chance.choice([row for row in _VERBS if row[2] != "output"])
        changed = edited(example, [(verb.start, verb.end, word)])
        changed.tagging.verbs[0].tag = changed.tagging.verbs[0].tag._replace(name=type_)
        changed.tagging.label = label
        return changed

    def _other_template(self, example: Example) -> Example:
        text, verb = example.text, example.tagging.verbs[0]
        if _SYSTEM_SHALL.fullmatch(text, 0, verb.tag.start):
            return edited(example, [(verb.tag.start, verb.tag.start, self._chance.choice(_SYSTEM_CARRIERS))])
        actor = verb.actors[0] if verb.actors else None
        if not actor or not (_OPENING.fullmatch(text, 0, actor.start) and actor.end < verb.tag.start):
            return example
        if not _CARRIER.fullmatch(text, actor.end, verb.tag.start):
            return example
        opening, carrier = self._chance.choice(_TEMPLATES)
        return edited(example, [(0, actor.start, opening), (actor.end, verb.tag.start, carrier)])

    def _more_objects(self, example: Example) -> Example:
        start = _object(example).start
        names = self._chance.choices(self._objects, k=self._chance.choice([1, 1, 2, 3]))
        comma = self._chance.choice([", ", ", ", " and "])
        changed = edited(example, [(start, start, comma.join(names) + self._chance.choice(_JOINS[:4]))])
        for name in names:
            changed.tagging.verbs[0].arguments.append(Tag("O", start, start + len(name)))
            start += len(name) + len(comma)
        return changed

    def _owner(self, example: Example) -> Example:
        """ "the order's total" or "the total of the order": one object either way."""
        thing, owner = _object(example), self._chance.choice(self._objects)
        has_modifier = any(tag.name == "M" for tag in example.tagging.verbs[0].arguments)
        if has_modifier or thing.end == len(example.text) or self._chance.random() < 0.4:
            owner = owner.split()[-1]
            owner += "'" if owner.endswith("s") else "'s"
            return edited(example, [(thing.start, thing.end, f"{owner} {thing.of(example.text)}")])
        phrase = f"of {self._chance.choice(['', 'the ', 'all ', 'a '])}{owner}"
        changed = edited(example, [(thing.end, thing.end + 1, f" {phrase}{example.text[thing.end]}")])
        changed.tagging.verbs[0].arguments.append(Tag("M", thing.end + 1, thing.end + 1 + len(phrase)))
        return changed

    def _adverb(self, example: Example) -> Example:
        start = example.tagging.verbs[0].tag.start
        return edited(example, [(start, start, f"{self._chance.choice(_ADVERBS)} ")])

    def _more_verbs(self, example: Example) -> Example:
        start = example.tagging.verbs[0].tag.start
        rows = self._chance.choices([row for row in _VERBS if row[1] != "EO"], k=self._chance.choice([1, 1, 2]))
        words = ", ".join(word for word, _, _ in rows) + self._chance.choice(_JOINS)
        changed = edited(example, [(start, start, words)])
        [last], verbs = changed.tagging.verbs, []
        for word, type_, _ in rows:
            verbs.append(replace(last, tag=Tag(type_, start, start + len(word))))
            start += len(word) + len(", ")
        labels = [*(label for _, _, label in rows), changed.tagging.label]
        main = max(labels, key=lambda label: (labels.count(label), label != "input"))
        return replace(changed, tagging=replace(changed.tagging, label=main, verbs=[*verbs, last]))

    def _second_clause(self, example: Example) -> Example:
        """Each clause keeps its own actor and object."""
        if not _is_short_clause(example):
            return example
        second, join = self._chance.choice(self._clauses), self._chance.choice([" and ", ", and ", "; ", ". "])
        initial = second.text[0] if join == ". " else second.text[0].lower()
        joined = edited(second, [(0, 0, example.text[:-1] + join), (0, 1, initial)])
        first, then = example.tagging, joined.tagging
        return replace(
            joined, tagging=replace(first, verbs=first.verbs + then.verbs, actors=first.actors + then.actors)
        )


def _is_short_clause(example: Example) -> bool:
    text, tagging = example.text, example.tagging
    is_plain = text.endswith(".") and not text.startswith("As ") and len(text) < 90 and not tagging.pattern
    return is_plain and len(tagging.verbs) == 1 and [tag.name for tag in tagging.actors] == ["A"]


def _object(example: Example) -> Tag:
    return next(tag for tag in example.tagging.verbs[0].arguments if tag.name == "O")


def _is_simple(example: Example) -> bool:
    """One verb in its base form, and then its one object."""
    if len(example.tagging.verbs) != 1:
        return False
    verb: TaggedVerb = example.tagging.verbs[0]
    word = verb.tag.of(example.text)
    if verb.base_form or word != base_verb(word) or " " in word:
        return False
    if [tag.name for tag in verb.arguments if tag.name != "M"] != ["O"]:
        return False
    thing = _object(example)
    is_near = 0 < thing.start - verb.tag.end <= len(" their own ") and is_free(example, verb.tag.end, thing.start)
    return is_near and not any(map(thing.overlaps, [*example.tagging.actors, *example.tagging.timing]))
