"""Labelled examples as padded tensors."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor

from req2uml.ml.extraction.tagging import (
    IMPLIED_VERBS,
    LABELS,
    PATTERNS,
    TAGS,
    TIES,
    VERB_TYPES,
    Tag,
    TaggedVerb,
    Tagging,
)
from req2uml.ml.extraction.tokens import Window, windows
from req2uml.ml.languages.en.word_forms import base_verb
from req2uml.ml.training.markup import Example

BATCH_TOKENS = 640
_CHINESE_IMPLIED = dict(zip(("查看", "使用", "接收", "录入", "管理"), IMPLIED_VERBS, strict=True))

Row = dict[str, Any]


@dataclass
class Encoded:
    """One window's targets, those of each of its verbs, and the vector of meaning to keep, if it is known."""

    text: str
    line: Row
    verbs: list[Row]
    things: list[tuple[int, int, int]] = field(default_factory=list)
    ties: list[tuple[int, int, int]] = field(default_factory=list)
    vector: Tensor | None = None


def encode_example(tokenizer: Tokenizer, example: Example) -> Iterator[Encoded]:
    tagging = example.tagging
    for window in windows(tokenizer, example.text):
        line = {
            "ids": window.ids,
            "shapes": window.shapes,
            "mask": [1.0] * len(window.ids),
            "verbs": _states(window, [verb.tag._replace(name="verb") for verb in tagging.verbs], "verbs"),
            "actors": _states(window, tagging.actors, "actors"),
            "timing": _states(window, tagging.timing, "timing"),
            "things": _states(window, tagging.things, "things"),
            "marks_things": example.marks_things,
            "label": LABELS.index(tagging.label),
            "pattern": (None, *PATTERNS).index(tagging.pattern),
        }
        verbs = [_verb_row(window, verb, example.text) for verb in tagging.verbs if _covered(window, verb.tag)]
        text = example.text[window.offsets[1][0] : window.offsets[-2][1]]
        yield Encoded(text, line, verbs, *_things(window, tagging))


def _things(window: Window, tagging: Tagging) -> tuple[list[tuple[int, int, int]], list[tuple[int, int, int]]]:
    """Each thing's first token, last token and kind; each tie's source, target and class."""
    things: list[tuple[int, int, int]] = []
    places, ties = {}, []
    for index, thing in enumerate(tagging.things):
        if tokens := _covered(window, thing):
            places[index] = len(things)
            things.append((tokens[0], tokens[-1], TAGS["things"].index(thing.name)))
    for tie in tagging.ties:
        if tie.source in places and tie.target in places:
            ends = [places[tie.source], places[tie.target]]
            source, target = sorted(ends, reverse=True) if tie.name == "with" else ends
            ties.append((source, target, 1 + TIES.index(tie.name)))
    return things, ties


def _verb_row(window: Window, verb: TaggedVerb, text: str) -> Row:
    tokens = _covered(window, verb.tag)
    implied = _CHINESE_IMPLIED.get(verb.base_form or "", verb.base_form)
    is_implied = implied in IMPLIED_VERBS and verb.base_form != base_verb(verb.tag.of(text))
    return {
        "trigger": [tokens[0], tokens[-1]],
        "arguments": _states(window, verb.arguments, "arguments"),
        "performs": [float(state > 0) for state in _states(window, verb.actors, "actors")],
        "verb_type": VERB_TYPES.index(verb.tag.name),
        "implied": (None, *IMPLIED_VERBS).index(implied) if is_implied else 0,
    }


def _covered(window: Window, tag: Tag) -> list[int]:
    return [i for i, (start, end) in enumerate(window.offsets) if start < tag.end and tag.start < end]


def _states(window: Window, tags: Sequence[Tag], head: str) -> list[int]:
    """Where spans nest, the first tag of the head's list wins."""
    states = [0] * len(window.ids)
    for tag in sorted(tags, key=lambda tag: TAGS[head].index(tag.name)):
        tokens = _covered(window, tag)
        if not any(states[token] for token in tokens):
            for token in tokens:
                states[token] = 2 * TAGS[head].index(tag.name) + (1 if token == tokens[0] else 2)
    return states


def batched(encoded: list[Encoded], chance: random.Random) -> list[list[Encoded]]:
    """Batches of similar length, in random order."""
    batches: list[list[Encoded]] = [[]]
    for item in sorted(encoded, key=lambda item: len(item.line["ids"]) * chance.uniform(0.93, 1.07)):
        if batches[-1] and (len(batches[-1]) + 1) * max(len(item.line["ids"]), 20) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(item)
    chance.shuffle(batches)
    return batches


def stack(rows: Sequence[Row], length: int, device: str) -> dict[str, Tensor]:
    def padded(name: str, value: Any) -> Any:
        return value + [0] * (length - len(value)) if isinstance(value, list) and name != "trigger" else value

    return {name: torch.tensor([padded(name, row[name]) for row in rows], device=device) for name in rows[0]}


def padded_length(batch: Sequence[Encoded]) -> int:
    return max(len(item.line["ids"]) for item in batch)
