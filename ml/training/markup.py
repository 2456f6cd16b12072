"""Parse the inline markup of labelled requirements, as corpus/README.md describes it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from req2uml.errors import Req2UmlError
from req2uml.ml.extraction.tagging import LABELS, PATTERNS, Tag, TaggedVerb, Tagging, Tie

_PIECE = re.compile(r"\\(?P<escaped>.)|(?P<open>\[)|\|(?P<tags>[^\[\]|]*)\]|(?P<plain>[^\\\[\]|]+)|(?P<stray>.)")
_VERB_TAG = re.compile(r"(EI|EO|EQ|V)(?:=([\w-]+))?")
_LINK_TAG = re.compile(r"(A|O|M|S|D|P|C|includes|extends)(\d+(?:,\d+)*)?")
_TIE_TAG = re.compile(r"(of|with|isa):(\w+)")
_THING_TAG = re.compile(r"([KFE])(?::(\w+))?")


class MarkupError(Req2UmlError):
    """A line that does not follow the markup."""


@dataclass(frozen=True)
class Example:
    """Unless it `marks_things`, a line may well have classes that nobody tagged."""

    text: str
    tagging: Tagging
    system: str = ""
    section: str = ""
    marks_things: bool = False


def parse_line(line: str, system: str = "", section: str = "") -> Example:
    """Read one `LABELS | text` line."""
    head, _, marked = line.partition("|")
    label, *rest = head.split() or [""]
    pattern = next((pattern for pattern in PATTERNS if [pattern] == rest), None)
    if label not in LABELS or (rest and not pattern):
        raise MarkupError("start with a label such as 'input', 'quality' or 'output deadline', then '|'")
    text, tags = _strip_markup(marked.strip())
    if not text:
        raise MarkupError("write the requirement after '|'")
    tagging = Tagging(label, pattern)
    for tag in tags:
        if verb := _VERB_TAG.fullmatch(tag.name):
            tagging.verbs.append(TaggedVerb(tag._replace(name=verb[1]), verb[2] and verb[2].replace("_", " ")))
    for tag in _without_things(tagging, tags):
        _place(tagging, tag)
    if tagging.verbs and tagging.kind != "functional":
        raise MarkupError(f"a '{label}' line has no verb spans")
    if tagging.timing and not pattern:
        raise MarkupError("T and B need a timing label such as 'deadline'")
    return Example(text, tagging, system, section, bool(tagging.things))


def _strip_markup(marked: str) -> tuple[str, list[Tag]]:
    text = ""
    starts: list[int] = []
    tags: list[Tag] = []
    for piece in _PIECE.finditer(marked):
        if piece["open"]:
            starts.append(len(text))
        elif piece["tags"] and starts and starts[-1] < len(text):
            start = starts.pop()
            tags += [Tag(name, start, len(text)) for name in piece["tags"].split()]
        elif piece["escaped"] or piece["plain"]:
            text += piece["escaped"] or piece["plain"]
        else:
            raise MarkupError(f"'{piece[0]}' stands outside a [words|TAG] span; put a backslash before it")
    if starts:
        raise MarkupError("a '[' is not closed by '|TAG]'")
    return text, sorted(tags, key=lambda tag: tag.start)


def _without_things(tagging: Tagging, tags: list[Tag]) -> list[Tag]:
    """Place the classes, attributes and values with their ties, and return the other tags."""
    named = {}
    for tag in tags:
        if thing := _THING_TAG.fullmatch(tag.name):
            if tagging.things and tagging.things[-1].overlaps(tag):
                raise MarkupError("spans of K, F and E do not overlap")
            named[thing[2]] = len(tagging.things)
            tagging.things.append(tag._replace(name=thing[1]))
    for tag in tags:
        if tie := _TIE_TAG.fullmatch(tag.name):
            source = next((index for index, thing in enumerate(tagging.things) if thing[1:3] == tag[1:3]), None)
            if source is None or named.get(tie[2], source) == source:
                raise MarkupError(f"'{tag.name}' stands beside K, F or E, and gives the letter of another such span")
            tagging.ties.append(Tie(tie[1], source, named[tie[2]]))
    return [tag for tag in tags if not _THING_TAG.fullmatch(tag.name) and not _TIE_TAG.fullmatch(tag.name)]


def _place(tagging: Tagging, tag: Tag) -> None:
    if tag.name == "G":
        tagging.actors.append(tag)
    elif tag.name in ("T", "B"):
        tagging.timing.append(tag)
    elif link := _LINK_TAG.fullmatch(tag.name):
        _link(tagging, tag._replace(name=link[1]), link[2])
    elif not _VERB_TAG.fullmatch(tag.name):
        raise MarkupError(f"'{tag.name}' is not a tag")


def _link(tagging: Tagging, tag: Tag, numbers: str | None) -> None:
    positions = [int(n) for n in numbers.split(",") if int(n)] if numbers else range(1, len(tagging.verbs) + 1)
    if any(position > len(tagging.verbs) for position in positions):
        raise MarkupError(f"{tag.name}{numbers} names a verb that the line does not have")
    verbs = [tagging.verbs[position - 1] for position in positions]
    if tag.name == "A":
        tagging.actors.append(tag)
        for verb in verbs:
            verb.actors.append(tag)
    elif tag.name in ("includes", "extends"):
        source = next((verb for verb in tagging.verbs if verb.tag.overlaps(tag)), None)
        if source is None or not numbers or source in verbs:
            raise MarkupError(f"'{tag.name}' stands on a verb and gives the number of another")
        source.arguments += [verb.tag._replace(name=tag.name) for verb in verbs]
    elif not verbs:
        raise MarkupError(f"{tag.name} needs a verb span in the line")
    else:
        for verb in verbs:
            verb.arguments.append(tag)


def parse_document(text: str, name: str) -> list[Example]:
    """Read a labelled document. The error lists every faulty line."""
    examples, faults, section = [], [], ""
    for number, line in enumerate(text.splitlines(), start=1):
        if line.startswith("#"):
            section = line.lstrip("# ").strip()
        elif line.strip():
            try:
                examples.append(parse_line(line, Path(name).stem, section))
            except MarkupError as fault:
                faults.append(f"{name}:{number}: {fault}")
    if faults:
        raise MarkupError("\n".join(faults))
    marks_things = any(example.marks_things for example in examples)
    return [replace(example, marks_things=marks_things) for example in examples]
