"""Know an ignored requirement again, although the state holds none of its words."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from req2uml.ml.tallies import collected
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.matcher import closest, match
from req2uml.reconcile.meaning import content_words
from req2uml.reconcile.memory import KnownRequirement
from req2uml.requirements import Requirement

# The share of two texts' words that a rewording keeps.
_REWORDED = 0.5
# A word that many new texts have tells none of them apart.
_TEXTS_PER_MARK = 200


def _sketch(text: str) -> set[int]:
    """One byte for each word: enough to compare two texts, while hundreds of words fit each byte."""
    return {zlib.crc32(word.encode(errors="replace")) & 0xFF for word in content_words(text)}


def concealed(row: KnownRequirement) -> KnownRequirement:
    return KnownRequirement(element_id(row.text), row.id, row.made_id, sketch=bytes(sorted(_sketch(row.text))).hex())


def recognize(known: dict[str, KnownRequirement], requirements: Sequence[Requirement]) -> None:
    """Give the concealed rows the text that they have now. One that is not found can still be matched by its id."""
    hidden = {key: row for key, row in sorted(known.items()) if row.sketch is not None}
    if not hidden:
        return
    by_hash = {element_id(requirement.text): requirement.text for requirement in requirements}
    found = {key: by_hash[row.text] for key, row in hidden.items() if row.text in by_hash}
    if changed := {key: row for key, row in hidden.items() if key not in found}:
        old_texts = {*found.values(), *(row.text for row in known.values())}
        new = [requirement for requirement in requirements if requirement.text not in old_texts]
        known_ids = {row.id for key, row in known.items() if key not in changed} - {None}
        new_ids = {requirement.id for requirement in new} - {None}
        unnamed = {key: row for key, row in changed.items() if row.id not in new_ids}
        texts = dict.fromkeys(each.text for each in new if each.id not in known_ids)
        found |= match(unnamed, texts, closest(_shared_marks, _REWORDED))
    for key, text in found.items():
        known[key] = replace(known[key], text=text, sketch=None)


def _shared_marks(rows: dict[str, KnownRequirement], texts: dict[str, None]) -> Iterator[tuple[float, str, str]]:
    sketches = {text: _sketch(text) for text in sorted(texts)}
    by_mark = collected((mark, text) for text, marks in sketches.items() for mark in marks)
    for key, row in rows.items():
        marks = set(bytes.fromhex(row.sketch or ""))
        votes = Counter(text for mark in sorted(marks) for text in by_mark[mark][:_TEXTS_PER_MARK])
        yield from ((len(marks & sketches[text]) / len(marks | sketches[text]), key, text) for text in sorted(votes))
