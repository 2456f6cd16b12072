"""Who the actors of one document are. Its list of user classes is the authority; the system and its parts are none."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from req2uml.elements.actors import variants
from req2uml.elements.actors.system import bound_machines, doer, own_names
from req2uml.ml.languages import is_human, is_story, language_of
from req2uml.ml.languages.protocol import Roles
from req2uml.ml.records import Reading
from req2uml.reconcile.meaning import actor_meaning, actor_name, role_words
from req2uml.requirements import Description, Requirement, UserClass

# A role that the list forgets is an actor all the same if so many requirements name it.
_OFTEN = 3
# From so many sentences on, a document has some in which the tagger takes a thing for an actor.
_LONG = 30
_CERTAIN = 0.8


class Cast:
    def __init__(
        self, listed: Sequence[UserClass], requirements: Sequence[Requirement], readings: Sequence[Reading]
    ) -> None:
        # The listed role for each meaning, and for each name as it is spelt.
        self._listed: dict[str, str] = {}
        self._spellings: dict[str, str] = {}
        self._systems, self._parts = own_names(requirements), bound_machines(requirements)
        self._personas = {m[1].lower() for each in requirements if (m := _roles(each.text).PERSONA.match(each.text))}
        descriptions = [each.description for each in requirements if each.description]
        mentions = [mention.name for reading in readings for mention in reading.actors]
        in_fields = Counter(actor_name(name) for description in descriptions for name in description.actors)
        doers = Counter(filter(None, (doer(step.text) for each in descriptions for step in each.flow)))
        self._acting = {role_words(name)[-1] for name in (*mentions, *doers)}
        self._list_user_classes(listed, self._acting | {role_words(name)[-1] for name in in_fields})
        # The actors of some use cases are no list of all.
        has_list = self._listed and any(each.is_in_a_list for each in listed)
        self._often = _OFTEN if has_list else 1
        self._list_actors_of(descriptions, in_fields)
        self._told = {
            actor_meaning(mention.name)
            for requirement, reading in zip(requirements, readings, strict=True)
            if self._listed and is_story(requirement.text)
            for mention in reading.actors
        }
        self._uses: dict[str, float] = defaultdict(float)
        for requirement, reading in zip(requirements, readings, strict=True):
            for mention in reading.actors:
                is_in_passing = requirement.details or requirement.certainty < _CERTAIN
                self._uses[actor_meaning(mention.name)] += 0.5 if is_in_passing else 1
        prose = sum(each.in_document and not is_story(each.text) for each in requirements)
        self.is_long = prose >= max(_LONG, len(requirements) / 2) or len(descriptions) > _OFTEN
        names = [*mentions, *doers.elements()]
        self._usual = variants.without_idle_words(names, self._systems) if self.is_long else {}
        self._in_full = variants.in_full([self._usual.get(name, name) for name in names], readings) if prose else {}
        self._resolved: dict[str, tuple[str, ...]] = {}

    def _list_user_classes(self, listed: Sequence[UserClass], heads: set[str]) -> None:
        sections: dict[str, str] = {}
        # Initials come last, when the names that they stand for are known.
        for user_class in sorted(_drawn_on(listed, heads), key=lambda each: each.names[0].isupper()):
            names = list(map(actor_name, user_class.names))
            is_agent = role_words(names[0])[-1] in heads or _roles(names[0]).nature(names[0])
            self._systems -= set(map(actor_meaning, names[1:])) if is_human(names[0]) else set()
            # In one list, a "user" beside an "advanced user" is another entry. Elsewhere it is short for that.
            known = self._on_list(names[0])
            is_another = known and sections.get(known) == user_class.section and _is_a_kind(known, names[0])
            if is_agent and not any(map(self._is_the_system, names)):
                self._list(names, None if is_another else known)
                sections.setdefault(names[0], user_class.section)

    def _list_actors_of(self, descriptions: Sequence[Description], counts: Counter[str]) -> None:
        steps = " ".join(step.text.lower() for description in descriptions for step in description.flow)
        for name, count in sorted(counts.items(), key=lambda item: _place_on_the_list(item[0])):
            # The steps call it just "the system".
            if _roles(name).NAMED_SYSTEM.search(name) and name.lower() not in steps and 2 * count >= len(descriptions):
                self._systems.add(actor_meaning(name))
            elif not self._on_list(name) and len(name.split()) <= 4 and self._can_act(name):
                self._list([name], None)

    def _can_act(self, name: str) -> bool:
        return _is_a_name(name) and bool(_roles(name).nature(name) or role_words(name)[-1] in self._acting)

    @property
    def listed(self) -> list[str]:
        return sorted(set(self._listed.values()))

    def _list(self, names: Sequence[str], known: str | None) -> None:
        """`known` is the listed role that they are further names of."""
        if _is_a_name(names[0]) and not self._is_the_system(names[0]):
            self._listed = dict.fromkeys(map(actor_meaning, names), known or names[0]) | self._listed
            self._spellings |= dict.fromkeys(names, self._listed[actor_meaning(names[0])])

    def _is_the_system(self, name: str) -> bool:
        return _roles(name).is_part_of_system(name, self._systems) or actor_meaning(name) in self._systems

    def _on_list(self, name: str) -> str | None:
        """The listed role that a name is, or is short for: "warden" where the list has one "site warden"."""
        if found := self._listed.get(actor_meaning(name)):
            return found
        core = variants.core(name, self._systems)
        same = [role for role in self.listed if variants.core(role, self._systems) == core]
        longer = {role for full, role in self._spellings.items() if _roles(name).is_short_for(name, full)}
        roles = same or sorted(longer)
        return self._listed.get("".join(core)) or (roles[0] if len(roles) == 1 else None)

    def actors(self, names: Iterable[str]) -> tuple[str, ...]:
        """The actors that these names from its text stand for."""
        for name in (names := tuple(names)):
            if name not in self._resolved:
                self._resolved[name] = tuple(filter(None, map(self._actor, _roles(name).split_roles(name))))
        return tuple(dict.fromkeys(actor for name in names for actor in self._resolved[name]))

    def _actor(self, name: str) -> str | None:
        if not name or self._is_the_system(name) or name in self._personas:
            return None
        if known := self._on_list(name):
            return known
        if not self._listed and not self.is_long:
            return self._in_full.get(name, name)
        name = self._plain(name)
        meaning, head, nature = actor_meaning(name), role_words(name)[-1], _roles(name).nature(name)
        if meaning in self._told or meaning in self._listed:
            return name
        if not nature or meaning in self._parts or (self._listed and head in _roles(name).WHOLE):
            return None
        is_kindred = any(role_words(role)[-1] == head for role in self.listed) or self._uses[head] >= _OFTEN
        return name if is_kindred or self._uses[meaning] >= self._often + (nature == "machine") else None

    def _plain(self, name: str) -> str:
        """In full, but without the system's name in front."""
        name = self._usual.get(name, name)
        first, _, rest = name.partition(" ")
        name = rest if rest and actor_meaning(actor_name(first)) in self._systems else name
        return self._on_list(name) or self._in_full.get(name, name)

    def named(self, words: str) -> tuple[str, ...]:
        """For a role that the authors write in a field or over a list."""
        name = actor_name(words)
        if not name or self._is_the_system(name):
            return ()
        return (known,) if (known := self._on_list(name)) else (name,) if self._can_act(name) else ()

    def performer(self, words: str, *, is_sure: bool) -> tuple[str, ...]:
        """In a long document, a heading that only may be a role's must be on the list or look like one."""
        name = actor_name(words)
        is_meant = is_sure and not self.is_long and _is_a_name(name) and not self._is_the_system(name)
        known = self._on_list(name) if name else None
        return (known or name,) if known or is_meant or is_human(name) else ()

    def subject_of(self, step: str, own: Sequence[str]) -> str | None:
        """Who does a step: one of its use case's `own` actors, another on the list, "the user", or any person."""
        roles = _roles(step)
        words = roles.opening(step)
        for length in range(min(4, len(words)), 0, -1):
            start = tuple(words[:length])
            short_for = [actor for actor in own if roles.is_short_for(" ".join(start), actor)]
            if actor := self._listed.get(actor_meaning(" ".join(start))) or next(iter(short_for), None):
                return actor
        if words and words[0] in roles.ANYONE:
            return own[0] if own else self._on_list(roles.ANYONE[0]) or roles.ANYONE[0]
        name = doer(step)
        if not name or self._is_the_system(name):
            return None
        name = self._on_list(name) or self._plain(name)
        return self._on_list(name) or (name if not own and is_human(name) else None)


def _roles(text: str) -> Roles:
    return language_of(text).roles


def _is_a_kind(role: str, general: str) -> bool:
    words = role_words(general)
    return role_words(role)[-len(words) :] == words and (len(words) == 1 or language_of(role).has_rank(role))


def _place_on_the_list(name: str) -> tuple[int, str]:
    """The "clerk" comes after the "office clerk", whom it is short for, but before the "senior clerk"."""
    is_kind = language_of(name).has_rank(name) or role_words(name)[-1] in _roles(name).ANYONE
    return len(role_words(name)) * (1 if is_kind else -1), name


def _is_a_name(name: str) -> bool:
    return bool(name) and not re.search(r"-\d|\d\.\d|[:;]|^[A-Z]\d+$", name)


def _drawn_on(listed: Sequence[UserClass], heads: set[str]) -> Iterator[UserClass]:
    """Of a list of stakeholders or of the project's team, only those count that the requirements name."""
    for section, group in groupby(listed, lambda user_class: user_class.section):
        entries = list(group)
        named = [entry for entry in entries if any(role_words(name)[-1] in heads for name in entry.names)]
        yield from entries if named and language_of(section).documents.SAYS_USERS.search(section) else named
