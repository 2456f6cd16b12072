"""Apply the user's corrections of requirements, actors and use cases, and note those that match nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from req2uml.corrections import Alias, Correction, Ignore, Merge, Read, Relate, Rename, Retype, Split
from req2uml.elements.glossary import Glossary, Term, find_successors
from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import DERIVING, QUERYING
from req2uml.ml.records import FunctionType, Goal, Interaction, Link, Mention, Reading, Timing
from req2uml.model import Entry
from req2uml.reconcile.corrections.contradictions import contradictions
from req2uml.reconcile.corrections.outdated import hides_functions, is_outdated
from req2uml.reconcile.corrections.references import References, plain_reference
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.meaning import fold, use_case_key, use_case_meaning
from req2uml.reconcile.memory import Memory

C = TypeVar("C", bound=Correction)

_UNMATCHED = "no longer matches: there is no {}. Update or delete it."


class Corrector:
    """Finds what corrections refer to. `typed` are the names that the user has put in place of those read."""

    def __init__(self, corrections: Sequence[Correction], entries: Sequence[Entry], before: Memory) -> None:
        self._corrections = corrections
        self._notices: dict[str, int] = {}
        self.references = References(corrections, entries, before.correction)
        self._known = before.requirement
        self.typed: set[str] = set()
        for correction, earlier in contradictions(corrections):
            self.note(correction, f"contradicts {earlier.title}. Delete one of the two.")

    def all(self, *kinds: type[C]) -> list[C]:
        return [correction for correction in self._corrections if isinstance(correction, kinds)]

    @property
    def notices(self) -> list[str]:
        return sorted(self._notices, key=self._notices.__getitem__)

    def note(self, correction: Correction, problem: str) -> None:
        line = correction.place.rpartition(":")[2]
        self._notices[f"{correction.title} {problem}"] = int(line) if line.isdecimal() else 0

    def unmatched(self, correction: Correction, what: str) -> None:
        self.note(correction, _UNMATCHED.format(what))

    def matched(self, correction: Correction, what: str) -> None:
        """What it names has turned up in a later step."""
        self._notices.pop(f"{correction.title} {_UNMATCHED.format(what)}", None)

    def requirements(self, correction: Correction, reference: str) -> list[Entry]:
        entries, former = self.references.as_written(correction), self.references.as_before(correction)
        is_id = any(plain_reference(entry.id) == plain_reference(reference) for entry in entries)
        is_ambiguous = is_id and len({entry.requirement.text for entry in entries}) > 1
        if former and set(former).isdisjoint(entries):
            self.note(correction, f"names '{reference}', which is now '{former[0].id}'. It still applies: update it.")
            return former
        if former and is_ambiguous:
            return former
        if not entries:
            self.unmatched(correction, f"requirement '{reference}'")
        elif is_id and former == []:
            self.note(
                correction,
                f"no longer matches: '{reference}' is now another requirement. Give the text, or delete it.",
            )
        elif is_ambiguous:
            self.note(correction, f"is not applied: several requirements have the id '{reference}'. Give the text.")
        else:
            self.references.remember(correction, entries)
            return entries
        return []

    def unrewritten(self, correction: Read | Retype, reference: str) -> list[Entry]:
        """The requirements that still say what they did when the user corrected their reading."""
        references, fitting = self.references, []
        is_new = references.as_before(correction) is None
        for entry in self.requirements(correction, reference):
            held_for, text = references.held_for(correction, entry), entry.requirement.text
            former = self._known[entry.key].text if entry.key in self._known else text
            if not held_for and not is_new and former != text and is_outdated(correction, entry, former):
                held_for = element_id(former)
            if held_for and held_for != element_id(text):
                references.outdate(correction, entry, held_for)
                self.note(
                    correction,
                    f"is not applied: '{entry.id}' was rewritten since. "
                    "Edit it, name the new text in it, or delete it.",
                )
            else:
                fitting.append(entry)
        return fitting

    def actor(self, relate: Relate, glossary: Glossary, name: str) -> Term | None:
        """It is added if no requirement names it, unless it looks like a typo."""
        if not relate.new_actor and not glossary.knows(name) and (known := glossary.lookalike(name)):
            self.note(
                relate,
                f"is not applied: there is no actor '{name}'. Did you mean '{known}'? If not, add new_actor = true.",
            )
            return None
        return glossary.find_or_add(name)

    def term(self, correction: Correction, glossary: Glossary, name: str) -> Term | None:
        if not glossary.knows(name):
            self.unmatched(correction, f"{glossary.kind} '{name}'")
        elif wording := glossary.now_worded(name):
            self.note(
                correction, f"names '{name}', which now reads '{wording}'. It still applies: check and update it."
            )
        return glossary.find(name)


def correct_readings(corrector: Corrector, found: Sequence[Entry]) -> tuple[list[Entry], set[str]]:
    """The entries with the readings that the user wants, and the keys of those to ignore."""
    # Both are judged by what the tagger read, before either changes that.
    reads = [(read, corrector.unrewritten(read, read.requirement)) for read in corrector.all(Read)]
    retypes = [
        (retype, (corrector.unrewritten if hides_functions(retype) else corrector.requirements)(retype, reference))
        for retype in corrector.all(Retype)
        if (reference := retype.requirement)
    ]
    readings: dict[str, Reading] = {}
    for read, entries in reads:
        for entry in entries:
            reading = readings.get(entry.key, entry.reading)
            corrector.typed |= {*(read.use_cases or ()), *(read.actors or ())} - {
                *reading.goal_names,
                *reading.actor_names,
            }
            readings[entry.key] = _read(reading, read)
    for retype, entries in retypes:
        readings |= {entry.key: _retyped(readings.get(entry.key, entry.reading), retype) for entry in entries}
    corrected = [replace(entry, reading=readings[entry.key]) if entry.key in readings else entry for entry in found]
    return corrected, {
        entry.key
        for ignore in corrector.all(Ignore)
        if ignore.requirement
        for entry in corrector.requirements(ignore, ignore.requirement)
    }


def performers(reading: Reading) -> list[str]:
    """The actors that a `[[read]]` lists: those of the use cases, or without any, those that the text names."""
    names = [name for goal in reading.goals for name in goal.actors]
    return list(dict.fromkeys(names if reading.goals else (mention.name for mention in reading.actors)))


def _read(reading: Reading, read: Read) -> Reading:
    actors = tuple(mention.name for mention in reading.actors) if read.actors is None else tuple(read.actors)
    goals, names = reading.goals, [goal.name for goal in reading.goals]
    if read.use_cases is not None and list(read.use_cases) != names:
        found = {use_case_key(goal.name): goal for goal in reversed(goals)}
        alone = goals[0] if len(goals) == len(read.use_cases) == 1 else Goal("", "", "", actors=actors)
        goals = tuple(named(found.get(use_case_key(name), alone), name) for name in read.use_cases)
    # A list that only confirms who was found leaves open who does what.
    if read.actors is not None and set(actors) != {name for goal in goals for name in goal.actors}:
        goals = tuple(replace(goal, actors=actors) for goal in goals)
    is_confirmed = set(actors) == set(performers(reading))
    spans = {fold(mention.name): mention.span for mention in reading.actors}
    interaction: Interaction | None = None
    if goals and not reading.goals:
        interaction = "input" if goals[0].function_type == "EI" else "output"
    mentions = reading.actors if is_confirmed else (Mention(name, spans.get(fold(name))) for name in actors)
    return replace(
        reading,
        kind="functional" if goals else reading.kind,
        actors=tuple(each if read.actors is None else replace(each, confidence=1.0) for each in mentions),
        links=_relinked(reading.links, names, [goal.name for goal in goals]),
        goals=tuple(replace(goal, confidence=1.0, doubts=()) for goal in goals),
        interaction=reading.interaction or interaction,
        confidence=1.0,
    )


def _relinked(links: tuple[Link, ...], before: list[str], now: list[str]) -> tuple[Link, ...]:
    """An include or extend stays with a use case that gets another name."""
    renamed = find_successors([(before, now)], use_case_key)
    return tuple(link.with_names(renamed) for link in links)


def named(goal: Goal, name: str, *, keep_type: bool = False) -> Goal:
    """The goal under the user's name for it, and so beyond doubt. Another verb brings its usual function type."""
    if name == goal.name:
        return goal
    verb, thing, modifier = language_of(name).words.split_name(name)
    meant = use_case_meaning(name).verb
    usual: FunctionType = "EQ" if meant in QUERYING else "EO" if meant in DERIVING else "EI"
    keep_type = keep_type or (bool(goal.name) and meant == use_case_meaning(goal.name).verb)
    function_type = goal.function_type if keep_type else usual
    goal = replace(goal, fuller_names=(), is_vague=False, confidence=1.0, doubts=())
    return replace(goal, name=name, verb=verb, object=thing, modifier=modifier or None, function_type=function_type)


def _retyped(reading: Reading, retype: Retype) -> Reading:
    if retype.kind:
        reading = replace(reading, kind=retype.kind, confidence=1.0)
    if retype.timing == "none":
        reading = replace(reading, timing=None)
    elif retype.timing:
        timing = replace(reading.timing or Timing(retype.timing), pattern=retype.timing, confidence=1.0)
        reading = replace(reading, timing=timing)
    if reading.kind != "functional":
        links = tuple(link for link in reading.links if link.type == "generalization")
        return replace(reading, goals=(), links=links, interaction=None)
    goals = tuple(retyped_goal(goal, retype) for goal in reading.goals)
    return replace(reading, goals=goals, interaction=retype.interaction or reading.interaction)


def retyped_goal(goal: Goal, retype: Retype) -> Goal:
    if not retype.function_type:
        return goal
    return replace(goal, function_type=None if retype.function_type == "none" else retype.function_type)


def correct_terms(corrector: Corrector, glossary: Glossary) -> None:
    """A correction may use a name that another one gives, wherever that stands in the file."""
    waiting = list(_about(corrector, glossary))
    while waiting:
        ready = [pair for pair in waiting if all(map(glossary.knows, pair[1]))] or waiting
        waiting = [pair for pair in waiting if not all(map(glossary.knows, pair[1]))] if ready is not waiting else []
        for correction, names in ready:
            _apply(corrector, glossary, correction, names)
    glossary.merge_equal_names()


def _about(corrector: Corrector, glossary: Glossary) -> Iterator[tuple[Correction, Sequence[str]]]:
    key = glossary.kind.replace(" ", "_")
    plural = f"{key}es" if key.endswith("s") else f"{key}s"
    for kind in (Split, Alias, Merge, Rename, Ignore):
        for correction in corrector.all(kind):
            if isinstance(correction, Alias):
                if key == "actor":
                    yield correction, correction.names
            elif names := getattr(correction, plural if kind is Merge else key, None):
                yield correction, names if kind is Merge else [names]


def _apply(corrector: Corrector, glossary: Glossary, correction: Correction, names: Sequence[str]) -> None:
    if isinstance(correction, Alias) and any(map(glossary.knows, names)):
        # Aliases may be listed before any requirement uses them.
        names = list(filter(glossary.knows, (correction.actor, *names)))
    terms = [term for name in names if (term := corrector.term(correction, glossary, name))]
    if not terms:
        return
    if isinstance(correction, Split):
        glossary.split(terms[0], correction.into)
    elif isinstance(correction, Ignore):
        glossary.drop(terms[0])
    elif isinstance(correction, Rename):
        glossary.rename(terms[0], correction.to)
    else:
        name = correction.actor if isinstance(correction, Alias) else terms[0].name
        # The id stays with what the last model showed, even when a new requirement brings the first name.
        staying = next((term for term in terms if term.shown), terms[0])
        glossary.merge(staying, terms)
        if staying.name != name:
            glossary.rename(staying, name)
