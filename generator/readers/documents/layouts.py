"""More documents to learn from: other layouts of one, and lists made of the tagger's corpus."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from req2uml.ml.blocks.features import Role
from req2uml.ml.extraction.model_files import CORPUS
from req2uml.ml.training.markup import Example, parse_document
from req2uml.readers.labels import split_field, split_label
from req2uml.readers.markup import normalise

_HEADINGS = ("subject", "section", "performer", "topic", "case", "label", "role")
_FIELDS = ("case", "goal", "actors", "pre", "post", "includes", "extends", "meta", "background", "role")
_PROSE = ("requirement", "background", "step", "branchstep", "pre", "post")
_LAYOUTS = 45
_RELATIONS: dict[Role, tuple[str, ...]] = {
    "includes": ("Includes", "Include", "Included use cases", "Uses", "Sub use cases"),
    "extends": ("Extends", "Extend", "Extended use case", "Base use case"),
}


@dataclass(frozen=True)
class Line:
    role: Role
    text: str
    indent: int = 0
    column: int = 0
    style: int = 0
    prominence: float = 0


def lists(chance: random.Random) -> Iterator[tuple[str, list[Line]]]:
    """The tagger's corpus has far more ways to word a requirement, a role and a subject."""
    for file in sorted(CORPUS.glob("*.txt")) + sorted(CORPUS.glob("*/*.txt")):
        examples = [each for each in parse_document(file.read_text("utf-8"), file.name) if each.tagging.kind != "other"]
        for make in (
            _stretch,
            _stretch,
            _stretch,
            _stretch,
            _titles,
            _under_roles,
            _under_roles,
            _under_roles,
            _titles,
        ):
            if examples and (lines := list(make(examples, chance))):
                yield file.stem, lines


def _stretch(examples: Sequence[Example], chance: random.Random) -> Iterator[Line]:
    first, marker = chance.randrange(len(examples)), chance.choice(["", "", "- ", "{}. ", "R-{}: ", "3.{} "])
    section, style = "", chance.choice([None, None, 0, 2])
    for number, example in enumerate(examples[first : first + chance.choice([1, 3, 6, 12, 30])], start=1):
        if example.section != section and style is not None:
            yield Line("subject", section := example.section, style=style)
        yield Line("requirement", marker.format(number) + normalise(example.text))


def _goals(example: Example) -> Iterator[tuple[str, str]]:
    """Each actor with a bare title, such as "Print receipt"."""
    for verb in example.tagging.verbs[:1]:
        things = [tag.of(example.text) for tag in verb.arguments if tag.name == "O"]
        if things and verb.actors and not verb.base_form:
            title = (" " if example.text.isascii() else "").join([verb.tag.of(example.text), things[0]])
            yield verb.actors[0].of(example.text).capitalize(), title.capitalize()


def _under_roles(examples: Sequence[Example], chance: random.Random) -> Iterator[Line]:
    titles = defaultdict(list)
    for actor, title in (goal for example in examples for goal in _goals(example)):
        titles[actor].append(title)
    style, heading = chance.choice([0, 0, 2]), chance.choice(["{}", "{}", "{}:", "{} functions"])
    if titles and chance.random() < 0.5:
        yield Line("section", chance.choice(["Features", "Functional requirements", "Product functions"]), style=1)
    for actor in chance.sample(sorted(titles), min(len(titles), 3)):
        yield Line("performer", heading.format(actor), style=style, prominence=not style and len(heading) == 2)
        yield from (Line("requirement", f"- {title}") for title in titles[actor][:5])


def _titles(examples: Sequence[Example], chance: random.Random) -> Iterator[Line]:
    marker, style = chance.choice(["", "- "]), chance.choice([None, 0, 1, 2])
    for example in chance.sample(examples, min(len(examples), 2)):
        if style is not None:
            yield Line("subject", split_label(example.section).text, style=style, prominence=not style)
        same = (title for each in examples if each.section == example.section for _, title in _goals(each))
        yield from (Line("requirement", marker + title) for title in same)


def _with_relations(lines: Sequence[Line], chance: random.Random) -> Iterator[Line]:
    """Few documents have these fields, so any use case may get one."""
    titles = [line.text for line in lines if line.role == "case"]
    for line in lines:
        if line.role in ("pre", "post") and not line.column and split_field(line.text)[0] and chance.random() < 0.1:
            role, cited = chance.choice(sorted(_RELATIONS)), split_label(chance.choice(titles or ["UC-1"]))
            yield Line(role, f"{chance.choice(_RELATIONS[role])}: {chance.choice([cited.text, cited.id or 'UC-2'])}")
        yield line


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


def _mixed(lines: Sequence[Line], others: Mapping[Role, Sequence[Line]], chance: random.Random) -> Iterator[Line]:
    """With text from other documents, longer sections, and the accidents of a PDF."""
    borrowing, lengthening = chance.choice([0, 0.2, 0.5]), chance.choice([0, 0, 0.3])
    for line in lines:
        if line.role not in _PROSE or len(line.text) < 40 or line.text.endswith(":") or not line.text.isascii():
            yield line
            continue
        marker = line.text[: len(line.text) - len(split_label(line.text).text)]
        for count in range(
            1 + (chance.randint(1, 5) if chance.random() < lengthening and "step" not in line.role else 0)
        ):
            is_borrowed = count or chance.random() < borrowing
            text = marker + split_label(chance.choice(others[line.role]).text).text if is_borrowed else line.text
            cut = text.find(" ", chance.randrange(20, max(len(text), 21)))
            if cut > 0 and chance.random() < 0.03:
                yield replace(line, text=text[:cut])
                yield replace(line, text=text[cut + 1 :], role="detail" if line.role == "step" else line.role)
            else:
                yield replace(line, text=text)


def by_role(documents: Iterable[Sequence[Line]]) -> dict[Role, list[Line]]:
    """The lines that `layouts` may borrow."""
    found = defaultdict(list)
    for line in (line for lines in documents if len(lines) > 60 for line in lines if line.text.isascii()):
        if line.role not in _PROSE or (len(line.text) > 40 and not line.text.endswith(":")):
            found[line.role].append(line)
    return found


def layouts(
    lines: list[Line],
    others: Mapping[Role, Sequence[Line]],
    chance: random.Random,
    reworded: Callable[[Sequence[Line]], list[Line]],
) -> Iterator[list[Line]]:
    yield lines
    # A short document teaches less each time, and its kind is the commonest in use.
    for _ in range(_LAYOUTS * (1 if len(lines) > 60 else 2)):
        starts = [index for index, line in enumerate(lines) if line.role in ("subject", "section", "case")]
        part = (
            lines[chance.choice(starts) :][: chance.randint(12, 150)]
            if len(starts) > 5 and chance.random() < 0.4
            else lines
        )
        part = list(_mixed(part, others, chance)) if len(lines) > 60 else part
        part = reworded(part) if all(line.text.isascii() for line in part[:5]) else part
        varied = []
        for line in _restyled(list(_with_fields_moved(list(_with_relations(part, chance)), chance)), chance):
            # What a page break or a figure leaves in a long document, and what a reader joins to the line before.
            if len(part) > 60 and chance.random() < 0.01:
                varied.append(replace(chance.choice(others["meta"]), column=0))
            if len(part) < 20 or line.role in _HEADINGS[:-2] or chance.random() > 0.03:
                varied.append(line)
        yield varied
