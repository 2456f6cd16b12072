"""Who the actors of one document are. Its list of user classes is the authority; the system and its parts are none."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from req2uml.elements.actors.spellings import actor_meaning, role_words
from req2uml.ml.languages.en.names import actor_name
from req2uml.ml.languages.en.synonyms import THE_SYSTEM
from req2uml.ml.records import Reading
from req2uml.readers.wording import is_story
from req2uml.requirements import Requirement, UserClass

_OFFERS = re.compile(
    r"\W*(?:The )?(\S+(?: \S+){0,3}?) (?:shall|must|should|will) "
    r"(?:(?:allow|enable|permit|let) (?!for\b)|(?:provide|support|offer) the (?:ability|capability)\b)"
)
_WHOLE = THE_SYSTEM | {"software", "product", "database", "module", "subsystem"}
_INSIDE = frozenset({"gui", "ui", "interface", "screen", "page"})
_PEOPLE = frozenset({"person", "personnel", "people", "staff"})
_PERSONA = re.compile(r"As an? [^,.]{2,60}, ([A-Z][a-z]+) (?:\w+ ){0,2}?\w+s\b")
# A role that the list forgets is an actor all the same if so many requirements name it.
_OFTEN = 3


class Cast:
    def __init__(
        self, listed: Sequence[UserClass], requirements: Sequence[Requirement], readings: Sequence[Reading]
    ) -> None:
        self._listed: dict[str, str] = {}
        mentioned = {mention.name for reading in readings for mention in reading.actors}
        self._systems = {actor_meaning(m[1]) for each in requirements if (m := _OFFERS.match(each.text))}
        self._personas = {m[1].lower() for each in requirements if (m := _PERSONA.match(each.text))}
        descriptions = [each.description for each in requirements if each.description]
        mentioned |= {actor_name(name) for description in descriptions for name in description.actors}
        for user_class in _drawn_on(listed, mentioned):
            self._list(list(map(actor_name, user_class.names)))
        steps = " ".join(step.text.lower() for description in descriptions for step in description.flow)
        for name in sorted({actor_name(name) for description in descriptions for name in description.actors}):
            # The steps call it just "the system".
            if name.lower().endswith(" system") and name.lower() not in steps:
                self._systems.add(actor_meaning(name))
            elif not self._on_list(name) and len(name.split()) <= 4:
                self._list([name])
        self._told = {
            actor_meaning(mention.name)
            for requirement, reading in zip(requirements, readings, strict=True)
            if self._listed and is_story(requirement.text)
            for mention in reading.actors
        }
        self._uses = Counter(actor_meaning(mention.name) for reading in readings for mention in reading.actors)
        self._resolved: dict[str, tuple[str, ...]] = {}

    @property
    def listed(self) -> list[str]:
        return sorted(set(self._listed.values()))

    def _list(self, names: Sequence[str]) -> None:
        if _is_a_name(names[0]) and not self._is_the_system(names[0]):
            known = self._listed.get(actor_meaning(names[0]), names[0])
            self._listed = dict.fromkeys(map(actor_meaning, names), known) | self._listed

    def _is_the_system(self, name: str) -> bool:
        words = role_words(name)
        is_part = words[-1] in _INSIDE or (words[-1] in _WHOLE and "".join(words[:-1]) in {"", *self._systems})
        return is_part or actor_meaning(name) in self._systems

    def _on_list(self, name: str) -> str | None:
        """The listed role that a name is, or is short for: "warden" where the list has one "site warden"."""
        if found := self._listed.get(actor_meaning(name)):
            return found
        words = _with_one_word_for_people(name)
        longer = [role for role in self.listed if _is_short_for(words, _with_one_word_for_people(role))]
        return longer[0] if len(longer) == 1 else None

    def actors(self, names: Iterable[str]) -> tuple[str, ...]:
        """The actors that these names from its text stand for."""
        for name in (names := tuple(names)):
            if name not in self._resolved:
                # "Search- guest" has a label in front, and "user / patron" names two.
                parts = re.sub(r"^.*- |^(?:an)?other ", "", name).split(" / ")
                self._resolved[name] = tuple(filter(None, map(self._actor, parts)))
        return tuple(dict.fromkeys(actor for name in names for actor in self._resolved[name]))

    def _actor(self, name: str) -> str | None:
        if not name or self._is_the_system(name) or name in self._personas:
            return None
        if not self._listed:
            return name
        meaning, head = actor_meaning(name), role_words(name)[-1]
        is_kindred = any(role_words(role)[-1] == head for role in self.listed)
        is_evident = meaning in self._told or (head not in _WHOLE and (is_kindred or self._uses[meaning] >= _OFTEN))
        return self._on_list(name) or (name if is_evident else None)

    def named(self, words: str) -> tuple[str, ...]:
        """For a role that the authors write in a field or over a list, and so is one."""
        name = actor_name(words)
        return () if not _is_a_name(name) or self._is_the_system(name) else (self._on_list(name) or name,)

    def subject_of(self, step: str, own: Sequence[str]) -> str | None:
        """Who does a step: one of its use case's `own` actors, another on the list, or "the user"."""
        opening = re.sub(r"^(?:If|When|Once|After|For)\b[^,]*, |^[^:]{1,30}: (?=\w+ \w)|'s\b.*", "", step)
        words = [word for word in role_words(" ".join(opening.split()[:6])) if word not in ("then", "another", "other")]
        for length in range(min(4, len(words)), 0, -1):
            start = tuple(words[:length])
            short_for = [actor for actor in own if role_words(actor)[-length:] == start]
            if actor := self._listed.get(actor_meaning(" ".join(start))) or next(iter(short_for), None):
                return actor
        return (own[0] if own else self._on_list("user") or "user") if words[:1] in (["user"], ["actor"]) else None


def _is_a_name(name: str) -> bool:
    return bool(name) and not re.search(r"-\d|\d\.\d|[:;]", name)


def _drawn_on(listed: Sequence[UserClass], mentioned: set[str]) -> Iterator[UserClass]:
    """A list with no role that the requirements name is one of something else, such as the project's team."""
    heads = {role_words(name)[-1] for name in mentioned}
    for _, group in groupby(listed, lambda user_class: user_class.section):
        entries = list(group)
        if any(role_words(name)[-1] in heads for entry in entries for name in entry.names):
            yield from entries


def _is_short_for(words: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """Its last words, or its last word after the initials of the others."""
    return words in (full[-len(words) :], ("".join(word[0] for word in full[:-1]), full[-1]))


def _with_one_word_for_people(name: str) -> tuple[str, ...]:
    return tuple("person" if word in _PEOPLE else word for word in role_words(name))
