"""The template of a user story: "As a ROLE, I want GOAL, so that BENEFIT", with its parts in any usual order."""

import re

_AS = (
    r"as (?!(?:soon|long|well|part|of|such|per|needed|required|described|shown|far|much|many|the case|with|in|is)\b)"
    r"(?!(?:an?|the) (?:result|consequence|minimum|rule|example|alternative|whole|first step|last resort|default)\b)"
)
_WISH = r"i(?: want| need| would like|['’]d like)\b"
_STORY = re.compile(
    rf"\W{{0,3}}(?:{_AS}(?:(?:an?|the) |[^.]{{1,120}}?\b(?:i|we)\b)"
    rf"|(?:in order to|so that) [^.]{{1,200}}?\b(?:as an?\b|{_WISH})|{_WISH})",
    re.IGNORECASE,
)
_ROLE = re.compile(rf"\b{_AS}(?:an?|the) (?!system\b)\w", re.IGNORECASE)
_BENEFIT = re.compile(
    r"^in order to (?P<first>.+?),? as an? "
    r"|\b(?:(?P<so>so that|so(?= (?:i|we|they)\b))|in order (?:to|that)),? (?P<last>.+)",
    re.IGNORECASE,
)
_MODAL = re.compile(r"\b(?:wants?|needs?|like|wish|able|can|must|should|shall)\b", re.IGNORECASE)
_NEXT_SENTENCE = re.compile(r"[.!?]\s+[A-Z]|\b[Ii] (?:also )?(?:want|would like) to\b")


def is_story(text: str) -> bool:
    return bool(_STORY.match(text))


def opens_with_role(text: str) -> bool:
    return text[:3].lower() == "as " and is_story(text)


def has_role(text: str) -> bool:
    return bool(_ROLE.search(text))


def benefit(text: str) -> str | None:
    found = _BENEFIT.search(text)
    return (found["first"] or found["last"]).strip(" .") if found else None


def without_benefit(text: str) -> str:
    """The "so that" that ends a story holds no use case, and would take a third of the encoder's time."""
    found = _BENEFIT.search(text) if is_story(text) else None
    if not found or not found["so"] or _NEXT_SENTENCE.search(text, found.end("so")):
        return text
    return text[: found.start()].rstrip().rstrip(",;") if _MODAL.search(text, 0, found.start()) else text
