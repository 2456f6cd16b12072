"""Lay each document of ml/blocks/corpus out in many ways, and train the block classifier on them all.

python -m req2uml.readers.documents.corpus [--held-out] rewrites ml/blocks/weights.npz. With --held-out it trains
without every sixth document, scores those, and leaves the weights alone.
"""

import random
import re
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from req2uml.ml.blocks import classifier, training
from req2uml.ml.blocks.features import ROLES, Role
from req2uml.ml.extraction import model_files
from req2uml.project import cached_tagger
from req2uml.readers.blocks import Block, heading, labelled_block
from req2uml.readers.documents import looks, tree
from req2uml.readers.documents.layouts import Line, by_role, layouts, lists
from req2uml.readers.documents.templates import home_made
from req2uml.readers.markup import normalise
from req2uml.requirements import Source

_FOLDER = classifier.WEIGHTS.with_name("corpus")
_LINE = re.compile(r"(\w+) \| ( *)(?:@(\d+) ?)?( *)(?:(#+) )?(.*)")


def _parsed(text: str) -> Iterator[Line]:
    for role, indent, column, inner, style, rest in (line.groups() for line in _LINE.finditer(text)):
        is_bold = bool(re.fullmatch(r"(?:\S+ )?\*\*[^*]+\*\*:?", rest))
        shown = normalise(rest.replace("**", ""))
        yield Line(cast(Role, role), shown, len(indent + inner), int(column or 0), len(style or ""), is_bold)


def documents() -> dict[str, list[Line]]:
    return {
        f"{file.stem} {number}": lines
        for file in sorted(_FOLDER.glob("*.txt"))
        for number, text in enumerate(re.split(r"(?m)^---$", file.read_text("utf-8")))
        if (lines := list(_parsed(text)))
    }


def _lesson(name: str, lines: Sequence[Line]) -> training.Lesson:
    source, nodes = Source(name), []
    table = Block("table", "", source)
    for line in lines:
        block = heading(line.text, source, line.style) if line.style else labelled_block(line.text, source, line.indent)
        block.prominence = line.prominence * (not line.column)
        table = table if line.column else Block("table", "", source)
        nodes.append(tree.Node(block, table if line.column else None, line.column, role=line.role))
    nodes = list(tree.with_their_numbers(nodes))
    tree.grow(nodes)
    return training.Lesson(name, looks.sights(nodes), [node.role for node in nodes])


def _scores(model: classifier.Classifier, lessons: Sequence[training.Lesson]) -> Iterator[str]:
    pairs = Counter(
        (role, ROLES[best])
        for lesson in lessons
        for role, best in zip(lesson.roles, model.odds(lesson.sights).argmax(axis=1), strict=True)
    )
    yield f"{sum(pairs[role, role] for role in ROLES) / pairs.total():.3f} of {pairs.total()} blocks are right."
    for role in ROLES:
        both = sum(count * pair.count(role) for pair, count in pairs.items())
        yield f"{role}: F1 {2 * pairs[role, role] / max(both, 1):.2f}"


def main(*, hold_out: bool) -> None:
    from tokenizers import Tokenizer

    chance, every = random.Random(0), documents()
    held = {name for name in every if hold_out and zlib.crc32(name.encode()) % 6 == 0}
    taught = {name: lines for name, lines in every.items() if name not in held}
    others = by_role(taught.values())
    lessons = [
        _lesson(name, layout)
        for name, lines in taught.items()
        for layout in layouts(lines, others, chance, partial(home_made, others=others, chance=chance))
    ]
    lessons += [_lesson(name, lines) for _ in range(3) for name, lines in lists(chance)]
    vocabulary = Tokenizer.from_file(str(model_files.SHIPPED / model_files.TOKENIZER)).get_vocab()
    words = sorted(word for word in vocabulary if word.isascii() and word.isalpha())
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "weights.npz") if hold_out else classifier.WEIGHTS
        training.train(lessons, words, cached_tagger.embed(words), file, lambda line: _say([line]))
        if hold_out:
            _say(list(_scores(classifier.Classifier(file), [_lesson(name, every[name]) for name in sorted(held)])))


def _say(lines: Sequence[str]) -> None:
    sys.stderr.write("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(hold_out="--held-out" in sys.argv)
