"""Other wording and punctuation for a labelled Chinese line."""

import random
import re
from collections.abc import Iterator

from req2uml.ml.training.editing import Edit, is_free
from req2uml.ml.training.markup import Example

_INTERCHANGEABLE = [
    ("可以", "能够", "应能", "应能够", "应可以"),
    ("我希望", "我想要", "我需要", "我想"),
    ("必须", "应当", "应该"),
]
_SYSTEM = re.compile("^(?:本|该)?(?:系统|平台|软件)(?=[应须需必支提可能])")
_SYSTEMS = ("系统", "本系统", "该系统", "平台", "本平台", "软件", "APP", "")
_MARKS = {"，": (",", ", ", " "), "、": ("，", "/"), "：": (":", ": "), "；": (";", "，", "。"), "。": ("", "；", ".")}


def is_chinese(text: str) -> bool:
    return bool(re.search("[\u4e00-\u9fff]", text))


def chinese_edits(example: Example, chance: random.Random) -> Iterator[Edit]:
    choices = [(re.compile("|".join(sorted(row, key=len, reverse=True))), row, 0.4) for row in _INTERCHANGEABLE]
    choices.append((_SYSTEM, _SYSTEMS, 0.4))
    choices += [(re.compile("。$" if mark == "。" else mark), others, 0.2) for mark, others in _MARKS.items()]
    for pattern, others, share in choices:
        if chance.random() < share:
            words = chance.choice(others)
            spans = (found.span() for found in pattern.finditer(example.text))
            yield from ((start, end, words) for start, end in spans if is_free(example, start, end))
