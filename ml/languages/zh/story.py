"""The template of a user story: 作为ROLE，我希望GOAL，以便BENEFIT."""

import re

WISH = "我们?(?:希望|想要?|需要|要|能够?|可以|期望|应该)"
_STORY = re.compile(
    rf"\W{{0,3}}(?:我是一[名个位]|[作身]为(?:一[名个位]|[^。]{{1,40}}?(?:我|希望|想|[，,]))|为了[^。]{{1,80}}?(?:作为|{WISH})|{WISH})"
)
_ROLE = re.compile("[作身]为(?!系统[，,我])|我是一[名个位]")
_BENEFIT = re.compile(
    r"^为了(?P<first>.+?)[，,]? ?(?:作为|我)|(?:以便于?|这样一来|这样|从而|以免|[，,] ?便于)[，,]?(?P<last>.+)"
)
_PURPOSE = re.compile("(?:以便|以免|[，,] ?(?:以?方便|便于|以确保|从而|省去|免得|让我|帮助我))[^。；]*")


def is_story(text: str) -> bool:
    return bool(_STORY.match(text))


def has_role(text: str) -> bool:
    return bool(_ROLE.search(text))


def benefit(text: str) -> str | None:
    found = _BENEFIT.search(text)
    return (found["first"] or found["last"]).strip(" 。.") or None if found else None


def with_purposes_blanked(text: str) -> str:
    """Offsets stay as they are."""
    return _PURPOSE.sub(lambda found: " " * len(found[0]), text)


def without_benefit(text: str) -> str:
    """The whole text, as the Chinese tagger was trained on it."""
    return text
