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
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from req2uml import tagged
from req2uml.ml.blocks import classifier, training
from req2uml.ml.blocks.features import ROLES, Role
from req2uml.ml.extraction import model_files
from req2uml.readers.blocks import Block, heading, labelled_block
from req2uml.readers.documents import looks, tree
from req2uml.readers.labels import split_field, split_label
from req2uml.readers.markup import normalise
from req2uml.requirements import Source

_FOLDER = classifier.WEIGHTS.with_name("corpus")
_LINE = re.compile(r"(\w+) \| ( *)(?:@(\d+) ?)?( *)(?:(#+) )?(.*)")
_HEADINGS = ("subject", "section", "performer", "topic", "case", "label", "role")
_FIELDS = ("case", "goal", "actors", "pre", "post", "includes", "extends", "meta", "background", "role")
_LAYOUTS = 16
_EPOCHS = 3


@dataclass(frozen=True)
class Line:
    role: Role
    text: str
    indent: int = 0
    column: int = 0
    style: int = 0
    prominence: float = 0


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


def _lists(chance: random.Random) -> Iterator[tuple[str, list[Line]]]:
    """Stretches of the tagger's corpus, which has far more ways to word a requirement."""
    from req2uml.ml.training.markup import parse_document

    for file in sorted(_FOLDER.parent.with_name("corpus").glob("*.txt")):
        examples = [each for each in parse_document(file.read_text("utf-8"), file.name) if each.tagging.kind != "other"]
        for _ in range(4):
            first, marker = chance.randrange(len(examples)), chance.choice(["", "", "- ", "{}. ", "R-{}: ", "3.{} "])
            lines, section, style = [], "", chance.choice([None, None, 0, 2])
            for number, example in enumerate(examples[first : first + chance.choice([1, 3, 6, 12, 30])], start=1):
                if example.section != section and style is not None:
                    lines.append(Line("subject", section := example.section, style=style))
                lines.append(Line("requirement", marker.format(number) + normalise(example.text)))
            yield file.stem, lines


def _restyled(lines: Sequence[Line], chance: random.Random) -> Iterator[Line]:
    """As another format would keep it: with other signs for headings, or fewer."""
    styles, bold = chance.choice(["kept", "sized", "bold", "plain"]), chance.choice([0, 1, 1, 1])
    is_flat, has_bullets, has_tables = chance.random() < 0.3, chance.random() < 0.85, chance.random() < 0.7
    capitals = chance.choice(_HEADINGS * 2 + (None,) * 30)
    bulleted = {role for role in ("pre", "post", "actors", "requirement", "background") if chance.random() < 0.1}
    for line in lines:
        size = {"sized": max(7 - 2 * line.style, 1), "bold": 1}.get(styles, 0) if line.style else line.prominence * bold
        text = line.text if has_bullets else line.text.removeprefix("- ")
        text = text.upper() if line.role == capitals and len(text) < 50 else text
        if line.role == "label" and chance.random() < 0.3:
            text = text[:-1] if text.endswith(":") else f"{text}:"
        elif line.role in bulleted and not split_label(text).is_marked and not split_field(text)[0]:
            text = f"- {text}"
        elif chance.random() < 0.05:
            text = text.removesuffix(".")
        yield Line(
            line.role,
            text,
            line.indent * (not is_flat),
            line.column * has_tables,
            line.style * (styles == "kept"),
            size,
        )


def _with_fields_moved(lines: Sequence[Line], chance: random.Random) -> Iterator[Line]:
    """The name of a field stands in front of its value, over it, or in the margin."""
    way, in_margin = chance.choice(["kept", "kept", "inline", "over", "margin"]), False
    for above, line, below in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        name, _, value = line.text.partition(": ")
        if way == "inline" and above and _are_field(above, line):
            yield replace(line, text=f"{above.text.rstrip(':')}: {line.text}", column=0)
        elif (
            way in ("over", "margin") and line.role in _FIELDS[:-3] and value and len(name) < 25 and name[-1].isalpha()
        ):
            in_margin = way == "margin"
            yield Line("label", name + chance.choice(["", ":"]), column=in_margin)
            yield Line(line.role, value, column=2 * in_margin)
        elif way == "margin" and not line.column:
            in_margin = line.role == "label" or (in_margin and line.role not in _HEADINGS)
            yield replace(line, column=1 + (line.role != "label"), style=0, prominence=0) if in_margin else line
        elif not (way == "inline" and below and _are_field(line, below)):
            yield line


def _are_field(name: Line, value: Line) -> bool:
    return name.role == "label" and value.role in _FIELDS and not split_label(value.text).is_marked


def _layouts(lines: list[Line], strays: Sequence[Line], chance: random.Random) -> Iterator[list[Line]]:
    yield lines
    for _ in range(_LAYOUTS - 1):
        starts = [index for index, line in enumerate(lines) if line.role in ("subject", "section", "case")]
        part = (
            lines[chance.choice(starts) :][: chance.randint(12, 150)]
            if len(starts) > 5 and chance.random() < 0.4
            else lines
        )
        varied = []
        for line in _restyled(list(_with_fields_moved(part, chance)), chance):
            # What a page break or a figure leaves in a long document, and what a reader joins to the line before.
            if len(part) > 60 and chance.random() < 0.01:
                varied.append(replace(chance.choice(strays), column=0))
            if len(part) < 20 or line.role in _HEADINGS[:-2] or chance.random() > 0.03:
                varied.append(line)
        yield varied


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
    strays = [line for lines in taught.values() for line in lines if line.role == "meta"]
    lessons = [_lesson(name, layout) for name, lines in taught.items() for layout in _layouts(lines, strays, chance)]
    lessons += [_lesson(name, lines) for name, lines in _lists(chance)]
    vocabulary = Tokenizer.from_file(str(model_files.SHIPPED / model_files.TOKENIZER)).get_vocab()
    words = sorted(word for word in vocabulary if word.isascii() and word.isalpha())
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "weights.npz") if hold_out else classifier.WEIGHTS
        training.train(lessons, words, tagged.embed(words), file, _EPOCHS, lambda line: _say([line]))
        if hold_out:
            _say(list(_scores(classifier.Classifier(file), [_lesson(name, every[name]) for name in sorted(held)])))


def _say(lines: Sequence[str]) -> None:
    sys.stderr.write("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(hold_out="--held-out" in sys.argv)
