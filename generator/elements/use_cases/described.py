"""The use cases that a document describes, and the other requirements that only detail one of them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from req2uml.elements.actors.cast import Cast
from req2uml.elements.corrector import named
from req2uml.ml.languages import language_of
from req2uml.ml.records import Goal, Link, Mention, Reading
from req2uml.reconcile.meaning import fold, role_words, use_case_meaning
from req2uml.requirements import Description, Requirement, Step

_ID = re.compile(r"\b[A-Za-z]{1,4}[-_ .]?\d+(?:\.\d+)*")


def with_actors(description: Description, fallback: tuple[str, ...], cast: Cast) -> Description:
    """With its actors, and who does each step, by their names in the model. Without a field, the steps tell."""
    own = tuple(dict.fromkeys(actor for name in description.actors for actor in cast.named(name)))

    def cast_in(steps: Sequence[Step]) -> tuple[Step, ...]:
        return tuple(replace(step, actor=cast.subject_of(step.text, own or fallback)) for step in steps)

    flow = cast_in(description.flow)
    return replace(
        description,
        actors=own or tuple(dict.fromkeys(step.actor for step in flow if step.actor)) or fallback,
        flow=flow,
        alternatives=tuple(replace(each, steps=cast_in(each.steps)) for each in description.alternatives),
    )


def use_case_name(title: str) -> str:
    return language_of(title).words.use_case_name(title)


def as_one_use_case(description: Description, reading: Reading) -> Reading:
    """`reading` is that of its title and goal, which tells its types."""
    title = use_case_name(description.title)
    first = reading.goals[0] if reading.goals and reading.goals[0].function_type else Goal("", "", "")
    goal = replace(named(first, title, keep_type=bool(first.name)), actors=description.actors, confidence=1.0)
    return replace(
        reading,
        kind="functional",
        actors=tuple(map(Mention, description.actors)),
        goals=(replace(goal, verb_span=None, object_span=None, fuller_names=(), is_vague=False),),
        links=(),
        interaction=reading.interaction or ("input" if goal.function_type == "EI" else "output"),
        confidence=1.0,
    )


class Catalogue:
    """The described use cases of a document, by what other text may call them."""

    def __init__(self, described: Sequence[tuple[Requirement, Goal]]) -> None:
        self.by_title = {fold(goal.name): goal for _, goal in described}
        self._by_id = {_plain_id(requirement.id): goal for requirement, goal in described if requirement.id}
        self._by_verb: dict[str, list[tuple[set[str], Goal]]] = defaultdict(list)
        for _, goal in described:
            roles = {language_of(word).words.as_verb(word) for actor in goal.actors for word in role_words(actor)}
            for verb in _verbs(goal.name):
                self._by_verb[verb].append((_things(goal.name) - roles, goal))

    def detailed_by(self, goal: Goal) -> list[Goal]:
        """Those that do the same to the same thing, and for the same actor if that tells them apart."""
        things = _things(goal.name)
        alike = [
            (len(own & things), described)
            for own, described in self._by_verb.get(use_case_meaning(goal.name).verb, ())
            if own == things or (own and things and (own <= things or things <= own) and _may_share(goal, described))
        ]
        closest = [described for shared, described in alike if shared == max(shared for shared, _ in alike)]
        return [each for each in closest if set(each.actors) & set(goal.actors)] or closest

    def links(self, source: Goal, description: Description) -> Iterator[Link]:
        """The includes and extends that its fields and its steps state."""
        steps = [step.text for step in description.flow if _includes(step.text)]
        for target in self._cited([*description.includes, *steps], source):
            yield Link("include", source.name, target.name)
        for target in self._cited(description.extends, source):
            yield Link("extend", source.name, target.name)
        for alternative in description.alternatives:
            texts = [alternative.condition, *(step.text for step in alternative.steps)]
            for extension in self._cited(list(filter(_includes, texts)), source):
                yield Link("extend", extension.name, source.name, alternative.condition.rstrip(":. ") or None)

    def _cited(self, texts: Sequence[str], citing: Goal) -> list[Goal]:
        found = []
        for text in texts:
            found += [self._by_id[key] for key in map(_plain_id, _ID.findall(text)) if key in self._by_id]
            rest = fold(use_case_name(text))
            for title in sorted((title for title in self.by_title if title in rest), key=len, reverse=True):
                rest, count = re.subn(rf"(?<!\w){re.escape(title)}(?!\w)", "", rest)
                found += [self.by_title[title]] * count
        return [goal for goal in dict.fromkeys(found) if goal is not citing]


def _may_share(goal: Goal, described: Goal) -> bool:
    """A guest who adds a dish to the order does not do what the cook does in "Add dish"."""
    actors = {name for name in goal.actors if name not in language_of(name).roles.ANYONE}
    return not (actors and described.actors and actors.isdisjoint(described.actors))


def _plain_id(identifier: str) -> str:
    return re.sub(r"[-_ .]|(?<!\d)0+(?=\d)", "", identifier.lower())


def _verbs(title: str) -> set[str]:
    """ "View/edit entry" has two."""
    first, _, rest = title.partition(" ")
    return {use_case_meaning(f"{verb} {rest}").verb for verb in first.split("/")}


def _things(name: str) -> set[str]:
    return language_of(name).things.acted_on(name)


def _includes(text: str) -> bool:
    return bool(language_of(text).words.INCLUDES.search(text))
