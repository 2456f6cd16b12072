"""Write English's frames.tsv from FrameNet 1.7: `python -m req2uml.ml.training.build_frames FRAMENET FILE`.

FRAMENET is the folder `framenet_v17` of NLTK's data. Every fifth annotated document is held out, and the accuracy
on those is printed.
"""

import json
import math
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from req2uml.ml.languages.en.frames import WORD, Index, Sense, prior, weight_keys

_EXEMPLARS_PER_SENSE = 8
_EPOCHS = 4
_RATE = 0.1
_SMALLEST_WEIGHT = 0.15


class Unit(NamedTuple):
    phrase: str
    frame: str
    part_of_speech: str


class Usage(NamedTuple):
    """`words[first:end]` evoke the unit's frame."""

    unit: Unit
    words: list[str]
    first: int
    end: int

    @property
    def phrase(self) -> str:
        return " ".join(self.words[self.first : self.end])


class Choice(NamedTuple):
    """`right` is a position in `senses`."""

    senses: list[Sense]
    context: list[str]
    right: int


def _units(framenet: Path) -> dict[str, Unit]:
    """By id. "Problem" marks a unit that FrameNet's authors no longer stand by."""
    units = {}
    for element in etree.parse(framenet / "luIndex.xml").iter("{*}lu"):
        name, _, part_of_speech = element.get("name").rpartition(".")
        phrase = " ".join(WORD.findall(re.sub(r"[(\[].*[)\]]", "", name).lower()))
        if phrase and element.get("status") != "Problem":
            units[element.get("ID")] = Unit(phrase, element.get("frameName"), part_of_speech)
    return units


def _usages(file: Path, units: Mapping[str, Unit], own: str = "") -> Iterator[Usage]:
    """The sentences of a unit's `own` file do not name it."""
    with file.open("rb") as stream:
        for _, sentence in etree.iterparse(stream, tag="{*}sentence"):
            matches = list(WORD.finditer(sentence.findtext("{*}text")))
            words = [match[0].lower() for match in matches]
            for annotation in sentence.iterfind("{*}annotationSet"):
                labels = annotation.findall("{*}layer[@name='Target']/{*}label[@start]")
                ranges = [range(int(label.get("start")), int(label.get("end")) + 1) for label in labels]
                inside = [i for i, match in enumerate(matches) if any(match.start() in r for r in ranges)]
                if inside and (unit := units.get(annotation.get("luID", own))):
                    yield Usage(unit, words, inside[0], inside[-1] + 1)


def _choices(index: Index, usages: Iterable[Usage], *, is_counted: bool) -> Iterator[Choice]:
    """A usage must not count towards its own prior, or the weights would trust priors too much."""
    for usage in usages:
        senses = list(index.senses(usage.phrase))
        right = next((i for i, sense in enumerate(senses) if sense[:2] == usage.unit[1:]), None)
        if right is not None and len(senses) > 1:
            senses[right] = senses[right]._replace(uses=max(0, senses[right].uses - is_counted))
            yield Choice(senses, index.context(usage.words, usage.first, usage.end), right)


def _fit(choices: list[Choice]) -> dict[str, dict[str, float]]:
    """Logistic regression over each word's senses, by stochastic gradient descent."""
    weights: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    chance = random.Random(0)
    for epoch in range(_EPOCHS):
        for senses, context, right in chance.sample(choices, len(choices)):
            tables = [[weights[key] for key in weight_keys(sense)] for sense in senses]
            odds = [
                math.exp(prior(sense.uses) + sum(table[feature] for table in own for feature in context))
                for sense, own in zip(senses, tables, strict=True)
            ]
            for position, own in enumerate(tables):
                step = ((position == right) - odds[position] / sum(odds)) * _RATE / (1 + epoch)
                for table in own:
                    for feature in context:
                        table[feature] += step
    return {
        key: kept
        for key, table in weights.items()
        if (kept := {feature: round(w, 1) for feature, w in table.items() if abs(w) >= _SMALLEST_WEIGHT})
    }


def _render(entries: Mapping[str, object]) -> str:
    return "".join(
        f"{key}\t{json.dumps(entries[key], separators=(',', ':'), sort_keys=True)}\n" for key in sorted(entries)
    )


def _accuracy(index: Index, usages: list[Usage]) -> str:
    choices = [c for c in _choices(index, usages, is_counted=False) if len({sense.frame for sense in c.senses}) > 1]
    by_context, by_uses = (
        sum(index.choose(c.senses, c.context if use else ()).frame == c.senses[c.right].frame for c in choices)
        for use in (True, False)
    )
    return (
        f"{len(choices):,} held-out words with several frames: {by_context / len(choices):.3f} right by context, "
        f"{by_uses / len(choices):.3f} by the most frequent frame\n"
    )


def main(framenet: Path, target: Path) -> None:
    units = _units(framenet)
    documents = [list(_usages(file, units)) for file in sorted((framenet / "fulltext").glob("*.xml"))]
    running_text = [usage for number, document in enumerate(documents) if number % 5 for usage in document]
    uses = Counter(usage.unit for usage in running_text)
    senses = defaultdict(list)
    for unit in sorted(set(units.values())):
        senses[unit.phrase].append(Sense(unit.frame, unit.part_of_speech, uses[unit]))
    held_out = [usage for document in documents[::5] for usage in document]
    # A unit's file repeats the documents' sentences.
    annotated = {tuple(usage.words) for document in documents for usage in document}
    exemplars = (
        usage
        for id_, unit in units.items()
        if len(senses[unit.phrase]) > 1
        for usage in islice(_usages(framenet / "lu" / f"lu{id_}.xml", units, id_), _EXEMPLARS_PER_SENSE)
        if tuple(usage.words) not in annotated
    )
    words = Index(_render(senses))
    choices = list(_choices(words, running_text, is_counted=True))
    # Exemplars were picked for each sense alike, so no prior holds for them.
    for choice in _choices(words, exemplars, is_counted=False):
        choices.append(choice._replace(senses=[sense._replace(uses=0) for sense in choice.senses]))
    content = _render({**senses, **_fit(choices)})
    target.write_text(content, encoding="utf-8", newline="\n")
    sys.stdout.write(_accuracy(Index(content), held_out))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
