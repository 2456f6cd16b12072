"""Which initials stand for a role. Only the text can tell: many roles have the same ones."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from req2uml.ml.languages.en.roles import actor_meaning, role_words
from req2uml.ml.languages.en.synonyms import PREPOSITIONS
from req2uml.ml.languages.en.typos import typos

_INITIALS = r"(?:[A-Z]\.?){2,5}s?"
# The same as a word. With its capital first, the search skips all other letters.
_MENTION = re.compile(r"[A-Z](?<![\w.].)\.?(?:[A-Z]\.?){1,4}s?(?!\w)")
# What stands between a role and its initials, in either order.
_ROLE_FIRST = re.compile(
    r"(?:\s*[(\[]|,? or |,? \(?(?:hereafter|hereinafter|abbreviated(?: as| to)?) )(?:the )?[\"“]?$"
)
_INITIALS_FIRST = re.compile(r"[\"”]?(?:\s*[(\[:=|]|\s+[-–—]|,? or| stands for| means| is short for)\s*")
_REACH = 100
_LONGEST_ROLE = 8


def variants(counts: Mapping[str, int], texts: Iterable[str]) -> dict[str, str]:
    meant = typos(counts)
    return meant | _explained(counts.keys() - meant.keys(), texts)


def _explained(names: Collection[str], texts: Iterable[str]) -> dict[str, str]:
    """For each name that `texts` explain as the initials of exactly one other, that role's meaning."""
    short = {name: _letters(name) for name in names if re.fullmatch(_INITIALS, name)}
    if not short:
        return {}
    roles: dict[str, set[str]] = defaultdict(set)
    for name in names:
        words = role_words(name)
        for counted in (words, [word for word in words if word not in PREPOSITIONS]):
            roles["".join(word[0] for word in counted)].add(actor_meaning(name))
    wanted = set(short.values()) & roles.keys()
    meant: dict[str, set[str]] = defaultdict(set)
    for text in texts if wanted else ():
        for mention in _MENTION.finditer(text):
            if (letters := _letters(mention[0])) in wanted:
                meant[letters] |= roles[letters].intersection(map(actor_meaning, _beside(mention)))
    return {name: min(meant[letters]) for name, letters in short.items() if len(meant[letters]) == 1}


def _letters(initials: str) -> str:
    return initials.removesuffix("s").replace(".", "").lower()


def _beside(mention: re.Match[str]) -> Iterator[str]:
    """The phrases that could be given as its meaning."""
    text, (start, end) = mention.string, mention.span()
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    lengths = range(2, _LONGEST_ROLE + 1)
    if joint := _ROLE_FIRST.search(before):
        yield from (" ".join(before[: joint.start()].split()[-length:]) for length in lengths)
    if joint := _INITIALS_FIRST.match(after):
        yield from (" ".join(after[joint.end() :].split()[:length]) for length in lengths)
