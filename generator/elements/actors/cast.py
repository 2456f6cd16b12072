"""Who the actors of one document are. Its list of user classes is the authority; the system and its parts are none."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from req2uml.ml.languages import is_story, language_of
from req2uml.ml.languages.protocol import Roles
from req2uml.ml.records import Reading
from req2uml.reconcile.meaning import actor_meaning, actor_name, role_words
from req2uml.requirements import Requirement, UserClass

# A role that the list forgets is an actor all the same if so many requirements name it.
_OFTEN = 3


class Cast:
    def __init__(
        self, listed: Sequence[UserClass], requirements: Sequence[Requirement], readings: Sequence[Reading]
    ) -> None:
        self._listed: dict[str, str] = {}
        self._doers: dict[str, str] = {}
        mentioned = {mention.name for reading in readings for mention in reading.actors}
        self._systems = {
            actor_meaning(m[1]) for each in requirements if (m := _roles(each.text).OFFERS.match(each.text))
        }
        prose = [each.text for each in requirements if not is_story(each.text)]
        self._systems |= {actor_meaning(m[1]) for text in prose if (m := _roles(text).BUILT.search(text))}
        self._personas = {m[1].lower() for each in requirements if (m := _roles(each.text).PERSONA.match(each.text))}
        descriptions = [each.description for each in requirements if each.description]
        mentioned |= {actor_name(name) for description in descriptions for name in description.actors}
        doers = Counter(filter(None, (_doer(step.text) for each in descriptions for step in each.flow)))
        heads = {role_words(name)[-1] for name in (*mentioned, *doers)}
        # Initials come last, when the names that they stand for are known.
        for user_class in sorted(_drawn_on(listed, heads), key=lambda each: each.names[0].isupper()):
            names = list(map(actor_name, user_class.names))
            if role_words(names[0])[-1] in heads or _is_like_a_role(names[0]):
                self._list(names)
        # The actors of some use cases are no list of all.
        self._often = _OFTEN if self._listed else 1
        steps = " ".join(step.text.lower() for description in descriptions for step in description.flow)
        for name in sorted({actor_name(name) for description in descriptions for name in description.actors}):
            # The steps call it just "the system".
            if _roles(name).NAMED_SYSTEM.search(name) and name.lower() not in steps:
                self._systems.add(actor_meaning(name))
            elif not self._on_list(name) and len(name.split()) <= 4:
                self._list([name])
        for name in (name for name, count in doers.items() if count > 1 and not self._on_list(name)):
            if _roles(name).ROLE_LIKE.search(name) and not _roles(name).MACHINE.search(name):
                self._doers[actor_meaning(name)] = name
        self._told = {
            actor_meaning(mention.name)
            for requirement, reading in zip(requirements, readings, strict=True)
            if self._listed and is_story(requirement.text)
            for mention in reading.actors
        }
        self._uses = Counter(actor_meaning(mention.name) for reading in readings for mention in reading.actors)
        self._in_full = _introduced(requirements, readings)
        self._resolved: dict[str, tuple[str, ...]] = {}

    @property
    def listed(self) -> list[str]:
        return sorted(set(self._listed.values()))

    def _list(self, names: Sequence[str]) -> None:
        if _is_a_name(names[0]) and not self._is_the_system(names[0]):
            # A "user" beside an "end user" is another entry, but initials are the same role.
            is_long = len(role_words(names[0])) > 1 or names[0].isupper()
            known = (self._on_list(names[0]) if is_long else self._listed.get(actor_meaning(names[0]))) or names[0]
            self._listed = dict.fromkeys(map(actor_meaning, names), known) | self._listed

    def _is_the_system(self, name: str) -> bool:
        return _roles(name).is_part_of_system(name, self._systems) or actor_meaning(name) in self._systems

    def _on_list(self, name: str) -> str | None:
        """The listed role that a name is, or is short for: "warden" where the list has one "site warden"."""
        first, *others = role_words(name)
        is_prefixed = others and (first in _roles(name).WHOLE or first in self._systems)
        if found := self._listed.get(actor_meaning(name)) or (is_prefixed and self._listed.get("".join(others))):
            return found
        longer = [role for role in self.listed if _roles(name).is_short_for(name, role)]
        return longer[0] if len(longer) == 1 else None

    def actors(self, names: Iterable[str]) -> tuple[str, ...]:
        """The actors that these names from its text stand for."""
        for name in (names := tuple(names)):
            if name not in self._resolved:
                self._resolved[name] = tuple(filter(None, map(self._actor, _roles(name).split_roles(name))))
        return tuple(dict.fromkeys(actor for name in names for actor in self._resolved[name]))

    def _actor(self, name: str) -> str | None:
        if not name or self._is_the_system(name) or name in self._personas:
            return None
        if not self._listed:
            return self._in_full.get(name, name)
        meaning, head = actor_meaning(name), role_words(name)[-1]
        is_kindred = any(role_words(role)[-1] == head for role in self.listed)
        is_evident = meaning in self._told or (
            head not in _roles(name).WHOLE
            and (is_kindred or self._uses[meaning] >= self._often + 2 * (not _is_like_a_role(name)))
        )
        return self._on_list(name) or (name if is_evident else None)

    def named(self, words: str) -> tuple[str, ...]:
        """For a role that the authors write in a field or over a list, and so is one."""
        name = actor_name(words)
        return () if not _is_a_name(name) or self._is_the_system(name) else (self._on_list(name) or name,)

    def performer(self, words: str, *, is_sure: bool) -> tuple[str, ...]:
        """In a long document, a heading that only may be a role's must be on the list or look like one."""
        return tuple(name for name in self.named(words) if is_sure or self._on_list(name) or _is_like_a_role(name))

    def subject_of(self, step: str, own: Sequence[str]) -> str | None:
        """Who does a step: one of its use case's `own` actors, another on the list, "the user", or a frequent doer."""
        roles = _roles(step)
        words = roles.opening(step)
        for length in range(min(4, len(words)), 0, -1):
            start = tuple(words[:length])
            short_for = [actor for actor in own if roles.is_short_for(" ".join(start), actor)]
            if actor := self._listed.get(actor_meaning(" ".join(start))) or next(iter(short_for), None):
                return actor
        if words and words[0] in roles.ANYONE:
            return own[0] if own else self._on_list(roles.ANYONE[0]) or roles.ANYONE[0]
        doer = _doer(step)
        if not doer or self._is_the_system(doer):
            return None
        return self._on_list(doer) or (None if own else self._doers.get(actor_meaning(doer)))


def _roles(text: str) -> Roles:
    return language_of(text).roles


def _doer(step: str) -> str:
    subject, form, _ = language_of(step).documents.clause(step)
    return actor_name(subject) if subject and form in ("does", "will", "shall", "can", "may") else ""


def _introduced(requirements: Sequence[Requirement], readings: Sequence[Reading]) -> dict[str, str]:
    """Prose names a role in full once, and then by its last word: "ferry passengers", "passengers"."""
    if not any(each.in_document and not is_story(each.text) for each in requirements):
        return {}
    names = [mention.name for reading in readings for mention in reading.actors]
    ranked = {name for reading in readings for link in reading.links for name in (link.source, link.target)}
    counts, by_head = Counter(names), defaultdict(list)
    for name in counts:
        by_head[role_words(name)[-1]].append(name)
    return {
        short: full
        for full, short in (sorted(alike, key=len)[::-1] for alike in by_head.values() if len(alike) == 2)
        if not 2 < counts[full] <= counts[short] and ranked.isdisjoint((full, short))
        if role_words(full)[1:][-len(role_words(short)) :] == role_words(short)
        if role_words(short)[0] not in _roles(short).ANYONE and not language_of(full).has_rank(full)
    }


def _is_like_a_role(name: str) -> bool:
    return bool(_roles(name).ROLE_LIKE.search(name) or _roles(name).MACHINE.search(name))


def _is_a_name(name: str) -> bool:
    return bool(name) and not re.search(r"-\d|\d\.\d|[:;]|^[A-Z]\d+$", name)


def _drawn_on(listed: Sequence[UserClass], heads: set[str]) -> Iterator[UserClass]:
    """A list with no role that the requirements name is one of something else, such as the project's team."""
    for _, group in groupby(listed, lambda user_class: user_class.section):
        entries = list(group)
        if any(role_words(name)[-1] in heads for entry in entries for name in entry.names):
            yield from entries
