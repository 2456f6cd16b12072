"""Parse the inline markup of labelled requirements, as corpus/README.md describes it."""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

INTERACTIONS = ("input", "output", "transformation", "transaction")
PATTERNS = ("deadline", "period", "duration", "precedence", "response", "until")

_PIECE = re.compile(r"\\(?P<escaped>.)|(?P<open>\[)|\|(?P<tags>[^\[\]|]*)\]|(?P<plain>[^\\\[\]|]+)|(?P<stray>.)")
_VERB_TAG = re.compile(r"(EI|EO|EQ|V)(?:=([\w-]+))?")
_LINK_TAG = re.compile(r"(A|O|M|S|D|P|C|includes|extends)(\d+(?:,\d+)*)?")

Range = tuple[int, int]


class MarkupError(ValueError):
    """A line that does not follow the markup."""


@dataclass
class LabelledVerb:
    span: Range
    function_type: str
    base_form: str | None
    actors: list[Range] = field(default_factory=list)
    arguments: list[tuple[str, Range]] = field(default_factory=list)


@dataclass
class Example:
    text: str
    label: str
    pattern: str | None
    verbs: list[LabelledVerb] = field(default_factory=list)
    actors: list[tuple[str, Range]] = field(default_factory=list)
    timing: list[tuple[str, Range]] = field(default_factory=list)
    system: str = ""
    section: str = ""

    @property
    def kind(self) -> str:
        return "functional" if self.label in INTERACTIONS else self.label


def parse_line(line: str) -> Example:
    """Read one `LABELS | text` line."""
    head, _, marked = line.partition("|")
    label, *rest = head.split() or [""]
    if label not in (*INTERACTIONS, "quality", "other") or rest[1:] or not set(rest) <= set(PATTERNS):
        raise MarkupError("start with a label such as 'input', 'quality' or 'output deadline', then '|'")
    text, spans = _strip_markup(marked.strip())
    if not text:
        raise MarkupError("write the requirement after '|'")
    example = Example(text, label, rest[0] if rest else None)
    for span, tag in spans:
        if verb := _VERB_TAG.fullmatch(tag):
            example.verbs.append(LabelledVerb(span, verb[1], verb[2] and verb[2].replace("_", " ")))
    for span, tag in spans:
        if tag == "G":
            example.actors.append((tag, span))
        elif tag in ("T", "B"):
            example.timing.append((tag, span))
        elif link := _LINK_TAG.fullmatch(tag):
            _link(example, span, link[1], link[2])
        elif not _VERB_TAG.fullmatch(tag):
            raise MarkupError(f"'{tag}' is not a tag")
    if example.verbs and example.kind != "functional":
        raise MarkupError(f"a '{label}' line has no verb spans")
    if example.timing and not example.pattern:
        raise MarkupError("T and B need a timing label such as 'deadline'")
    return example


def _strip_markup(marked: str) -> tuple[str, list[tuple[Range, str]]]:
    text = ""
    starts: list[int] = []
    spans: list[tuple[Range, str]] = []
    for piece in _PIECE.finditer(marked):
        if piece["open"]:
            starts.append(len(text))
        elif piece["tags"] and starts and starts[-1] < len(text):
            span = (starts.pop(), len(text))
            spans += [(span, tag) for tag in piece["tags"].split()]
        elif piece["escaped"] or piece["plain"]:
            text += piece["escaped"] or piece["plain"]
        else:
            raise MarkupError(f"'{piece[0]}' stands outside a [words|TAG] span; put a backslash before it")
    if starts:
        raise MarkupError("a '[' is not closed by '|TAG]'")
    return text, sorted(spans, key=lambda tagged: tagged[0])


def _link(example: Example, span: Range, role: str, numbers: str | None) -> None:
    positions = [int(n) for n in numbers.split(",") if int(n)] if numbers else range(1, len(example.verbs) + 1)
    if any(position > len(example.verbs) for position in positions):
        raise MarkupError(f"{role}{numbers} names a verb that the line does not have")
    verbs = [example.verbs[position - 1] for position in positions]
    if role == "A":
        example.actors.append((role, span))
        for verb in verbs:
            verb.actors.append(span)
    elif role in ("includes", "extends"):
        source = next((verb for verb in example.verbs if verb.span == span), None)
        if source is None or not numbers or source in verbs:
            raise MarkupError(f"'{role}' stands on a verb and gives the number of another")
        source.arguments += [(role, verb.span) for verb in verbs]
    elif not verbs:
        raise MarkupError(f"{role} needs a verb span in the line")
    else:
        for verb in verbs:
            verb.arguments.append((role, span))


def parse_document(text: str, name: str) -> list[Example]:
    """Read a labelled document. The error lists every faulty line."""
    examples, faults, section = [], [], ""
    for number, line in enumerate(text.splitlines(), start=1):
        if line.startswith("#"):
            section = line.lstrip("# ").strip()
        elif line.strip():
            try:
                example = parse_line(line)
            except MarkupError as fault:
                faults.append(f"{name}:{number}: {fault}")
            else:
                example.system, example.section = Path(name).stem, section
                examples.append(example)
    if faults:
        raise MarkupError("\n".join(faults))
    return examples


if __name__ == "__main__":
    counts: Counter[str] = Counter()
    for argument in sys.argv[1:]:
        try:
            for parsed in parse_document(Path(argument).read_text(encoding="utf-8"), argument):
                counts.update(["lines", parsed.label, parsed.pattern or "untimed"])
        except MarkupError as error:
            sys.stderr.write(f"{error}\n")
    sys.stdout.write(f"{dict(counts)}\n")
