"""More documents to learn from: the same use cases in a template of the authors' own making.

With other names for the fields, or none, the classifier must go by what a block says and by what the document repeats.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from req2uml.ml.blocks.features import Role
from req2uml.ml.languages import language_of
from req2uml.readers.blocks import labelled_block
from req2uml.readers.documents.fields import FIELDS
from req2uml.readers.documents.layouts import Line
from req2uml.readers.documents.titles import title_and_id
from req2uml.readers.labels import split_field, split_label
from req2uml.requirements import Source

_STEP_MARKS = ("", "", "- ", "{n}. ", "({n}) ", "{n}0. ", "3.{case}.{n} ", "4.2.{case}.{n} ", "S{n} ", "{letter}) ")
_TITLES = (
    "{}",
    "{}",
    "{}",
    "3.{case} {}",
    "4.2.{case} {}",
    "{code}-{case} {}",
    "{code}_{case}0: {}",
    "{} ({code}{case})",
)


def home_made(lines: Sequence[Line], others: Mapping[Role, Sequence[Line]], chance: random.Random) -> list[Line]:
    changes = {_other_fields: 0.2, _other_steps: 0.2, _other_titles: 0.2, _other_subjects: 0.2, _run_in: 0.06}
    for change, share in changes.items():
        if chance.random() < share:
            lines = list(change(lines, others, chance))
    return list(lines)


def _code(chance: random.Random) -> str:
    return "".join(chance.choices("ABCDEFGHLMNPRSTVW", k=chance.randint(2, 4)))


def _other_fields(
    lines: Sequence[Line], others: Mapping[Role, Sequence[Line]], chance: random.Random
) -> Iterator[Line]:
    """Each name gives way to the same meaningless one throughout, or is left out."""

    def any_name() -> str:
        words = re.findall("[a-z]{3,}", chance.choice(others["background"]).text) or ["item"]
        return "" if chance.random() < left_out else " ".join(words[-chance.randint(1, 2) :]).capitalize()

    left_out, names = chance.choice([0, 0, 0.3]), defaultdict[str, str](any_name)
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        name, value = split_field(line.text)
        # Nothing but its label tells a precondition from a postcondition.
        if line.role == "label" and below and below.role in ("step", "goal", "actors", "case"):
            label = split_label(line.text).text
            if names[label] or line.column:
                yield replace(line, text=line.text.replace(label, (names[label] or label) + ":" * label.endswith(":")))
        elif line.role in ("goal", "actors", "case") and name and value and names[name]:
            yield replace(line, text=f"{names[name]}: {value}")
        else:
            yield line


def _other_steps(lines: Sequence[Line], _: object, chance: random.Random) -> Iterator[Line]:
    mark, case, step = chance.choice(_STEP_MARKS), 1, 0
    kept = {role for role in FIELDS if role == "step" or chance.random() < 0.7}
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        if line.role == "case":
            case, step = case + bool(step), 0
        if line.role == "step" and (text := split_label(line.text).text) and not text.isdigit():
            step += 1
            yield replace(line, text=mark.format(case=case, n=step, letter=chr(97 + (step - 1) % 26)) + text)
        elif (content := below.role if below and line.role == "label" else line.role) not in FIELDS or content in kept:
            yield line


def _run_in(lines: Sequence[Line], _: object, chance: random.Random) -> Iterator[Line]:
    """Each flow in one paragraph."""
    mark, name = chance.choice(["{}) ", "({}) ", "{}. "]), chance.choice(["Steps: ", "Flow: ", "Description: "])
    for role, group in groupby(lines, lambda line: line.role):
        run = list(group)
        steps = (mark.format(number) + split_label(line.text).text for number, line in enumerate(run, start=1))
        yield from [replace(run[0], text=name + " ".join(steps))] if role == "step" and run[1:] else run


def _other_titles(
    lines: Sequence[Line], others: Mapping[Role, Sequence[Line]], chance: random.Random
) -> Iterator[Line]:
    form, code, nouns, case = chance.choice(_TITLES), _code(chance), chance.choice([0, 0.7]), 0
    for line in lines:
        title = title_and_id(labelled_block(line.text, Source("")))[0] if line.role == "case" else ""
        if title and line.column <= 1:
            case += 1
            title = split_label(chance.choice(others["subject"]).text).text if chance.random() < nouns else title
            yield replace(line, text=form.format(title, case=case, code=code))
        else:
            yield line


def _other_subjects(lines: Sequence[Line], _: object, chance: random.Random) -> Iterator[Line]:
    """Steps call everybody by initials, or leave the subject out."""
    is_left_out, names = chance.random() < 0.3, defaultdict[str, str](lambda: _code(chance))
    for line in lines:
        text = split_label(line.text).text
        subject, form, _ = language_of(text).documents.clause(text)
        if line.role in ("step", "branchstep") and subject and form == "does":
            rest = text.partition(f"{subject} ")[2]
            reworded = rest[:1].upper() + rest[1:] if is_left_out else f"{names[subject.lower()]} {rest}"
            line = replace(line, text=line.text.removesuffix(text) + reworded)
        yield line
