"""The names of roles, in a list of user classes and over the functions that are theirs."""

import re

_NAME_ENDS = re.compile(
    r":| - | — |—|\. |- | (?:is|are|will|can|may|shall|must|should|has|have|uses?|who|that|refers?) "
)
_ARTICLE = re.compile(r"^(?:the|an?|each|all|user class \w+ ?[:-]|actor(?: name)? ?:) ", re.IGNORECASE)
_ALSO = re.compile(r"\((?:also |or |aka |i\.e\.,? |called |known as |hereafter )*([^(),]{2,40})\)")
_AROUND_PERFORMER = re.compile(
    r"^(?:.*\b(?:for|of|as|by) )?(?:the |an? )?|(?:'s?|(?<=s)')?"
    r"(?: (?:functions?|functional|functionalit\w+|features|requirements|stories|use cases?|user stories|module|side"
    r"|role|tasks|operations|capabilities|actions|portal|view|can|may|will|shall|should|must|be able to))*[ :.]*$",
    re.IGNORECASE,
)
_LONGEST_NAME = 5


def names_in(entry: str) -> tuple[str, ...]:
    """ "Duty officer (DO): takes the calls" gives "Duty officer" and "DO"."""
    head = _NAME_ENDS.split(_ARTICLE.sub("", entry) + " ", maxsplit=1)[0]
    names = (*re.sub(r" ?\([^()]*\)?", "", head).split("/"), *_ALSO.findall(head))
    cleaned = tuple(_ARTICLE.sub("", name.strip(' ."')) for name in names)
    return tuple(name for name in cleaned if name) if 0 < len(cleaned[0].split()) <= _LONGEST_NAME else ()


def performer_in(heading: str) -> str | None:
    """ "Functions for store managers" gives "store managers"."""
    name = _AROUND_PERFORMER.sub("", heading)
    return name if 0 < len(name.split()) <= _LONGEST_NAME else None
