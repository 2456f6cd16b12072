"""New examples from labelled ones, so that the tagger learns the build of a sentence rather than its words."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from req2uml.ml.extraction.tagging import Tag
from req2uml.ml.languages.en.word_forms import singular
from req2uml.ml.training.augment_chinese import chinese_edits, is_chinese
from req2uml.ml.training.editing import Edit, edited, is_free
from req2uml.ml.training.markup import Example
from req2uml.ml.training.rebuild import Rebuilder

_INTERCHANGEABLE = [
    ("shall", "must", "will", "should"),
    ("allow", "enable", "permit"),
    ("I want to", "I want to be able to", "I would like to", "I need to", "I want to have the ability to", "I can"),
    ("be able to", "have the ability to", "have the capability to", "have the option to"),
    ("the ability to", "the capability to", "a means to", "the option to", "functionality to"),
]
_SYSTEM = re.compile(r"^(?:The )?([A-Za-z-]+) (?=shall|must|will|should)")

Pool = tuple[object, ...]


class Augmenter:
    def __init__(self, examples: Sequence[Example], chance: random.Random) -> None:
        self._chance = chance
        self._words: dict[Pool, list[str]] = defaultdict(list)
        for example in examples:
            for tag, pool in _swappable(example):
                self._words[pool].append(tag.of(example.text))
        english = [example for example in examples if not is_chinese(example.text)]
        self._rebuilder = Rebuilder(english, chance)
        self._nouns = [tag.of(e.text).split()[-1] for e in english for tag, pool in _swappable(e) if "object" in pool]

    def vary(self, example: Example) -> Example:
        chance = self._chance
        chinese = is_chinese(example.text)
        example = example if chinese else self._rebuilder.vary(example)
        edits = [
            (tag.start, tag.end, chance.choice(self._words[pool]))
            for tag, pool in _swappable(example)
            if self._words[pool] and chance.random() < 0.3
        ]
        if chinese:
            return edited(example, [*edits, *chinese_edits(example, chance)])
        ways: list[tuple[float, Callable[[Example], Iterator[Edit]]]] = [
            (0.4, self._rephrase),
            (0.35, self._other_system),
            (0.15, self._typo),
            (0.12, self._lose_punctuation),
            (0.1, self._recase),
        ]
        for share, way in ways:
            if chance.random() < share:
                edits += way(example)
        return edited(example, edits)

    def _rephrase(self, example: Example) -> Iterator[Edit]:
        for phrases in _INTERCHANGEABLE:
            found = re.search(rf"\b(?:{'|'.join(sorted(phrases, key=len, reverse=True))})\b", example.text)
            if found and is_free(example, *found.span()):
                yield found.start(), found.end(), self._chance.choice(phrases)

    def _other_system(self, example: Example) -> Iterator[Edit]:
        found = _SYSTEM.match(example.text)
        if found and found[1].lower() in ("system", "product") and is_free(example, *found.span(1)):
            acronym = "".join(self._chance.choices("ABCDEFGHILMNOPRSTUVW", k=self._chance.randint(2, 4)))
            brand = "".join(self._chance.choice(self._nouns or [acronym]).title() for _ in "ab")
            name = self._chance.choice([acronym, acronym, brand])
            name += self._chance.choice(["", "", " System", " software", " application"])
            yield self._chance.choice([0, found.start(1)]), found.end(1), name

    def _typo(self, example: Example) -> Iterator[Edit]:
        if words := list(re.finditer(r"[a-z]{5,}", example.text)):
            word = self._chance.choice(words)
            at = self._chance.randrange(word.start() + 1, word.end() - 2)
            pair = example.text[at : at + 2]
            yield at, at + 2, self._chance.choice([pair[::-1], pair[0], pair + pair[1]])

    def _lose_punctuation(self, example: Example) -> Iterator[Edit]:
        for mark in re.finditer(r",(?= )|\.$", example.text):
            yield mark.start(), mark.end(), ""

    def _recase(self, example: Example) -> Iterator[Edit]:
        for word in re.finditer(r"\b[a-z]{4,}", example.text):
            if self._chance.random() < 0.3:
                yield word.start(), word.start() + 1, word[0][0].upper()


def _swappable(example: Example) -> Iterator[tuple[Tag, Pool]]:
    """Spans with the pool of words that may replace them without changing any label."""
    tagging, chinese = example.tagging, is_chinese(example.text)
    objects = [tag for verb in tagging.verbs for tag in verb.arguments]
    tags = [*tagging.actors, *tagging.timing, *tagging.things, *objects, *(verb.tag for verb in tagging.verbs)]
    for tag, role in _roles(example, shortest_actor=2 if chinese else 5):
        if any(tag.start < edge < tag.end for other in tags for edge in (other.start, other.end)):
            continue
        things = tuple(thing.name for thing in tagging.things if thing.overlaps(tag)) if example.marks_things else None
        yield tag, (*role, chinese or singular(tag.of(example.text)) == tag.of(example.text), chinese, things)


def _roles(example: Example, shortest_actor: int) -> Iterator[tuple[Tag, Pool]]:
    tagging = example.tagging
    for tag in tagging.actors:
        if tag.end - tag.start >= shortest_actor:
            yield tag, ("actor", example.text.startswith(("As a", "作为")))
    for verb in tagging.verbs:
        for tag in verb.arguments:
            if tag.name == "O" and not verb.base_form and not any(map(tag.overlaps, [*tagging.actors, verb.tag])):
                yield tag, ("object", verb.tag.name == "EO")
