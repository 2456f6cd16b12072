"""What req2uml needs of a language. The package of each language provides these names."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from re import Pattern
from typing import Protocol

from req2uml.ml.extraction.tagging import Tagging
from req2uml.ml.languages.phrases import Link, NounPhrase
from req2uml.ml.languages.records import Act, Around, Key, Managed, Meaning, Naming, Nature, Thing
from req2uml.ml.records import Goal, Reading, Span, Timing


class Classes(Protocol):
    """For the domain's classes."""

    # Words of keys that name no class by themselves, and those for a dependent part, as in "order line".
    NO_CLASS: frozenset[str]
    PARTS: frozenset[str]
    # Words that mostly mean the system or a part of it, but in some domains a class: "application".
    SELDOM_CLASS: frozenset[str]
    # Head nouns of code tables, which are no logical files.
    CODES: frozenset[str]
    # The names of associations from a whole to its parts, and the other way round.
    HAS_PARTS: Pattern[str]
    IS_PART: Pattern[str]
    # From "e.g." to the end of what it brings.
    EXAMPLE: Pattern[str]
    # The attribute that holds a thing's states.
    STATUS: str
    # A "patient record" is the patient.
    RECORDS: frozenset[str]
    # Head nouns that are mostly attributes, and names that mostly stand for nothing that is kept.
    VALUES: frozenset[str]
    VAGUE: frozenset[str]
    # Names that mostly mean the same, each with the first of its group.
    SYNONYMS: dict[str, str]

    @property
    def name(self) -> Callable[[str], str]:
        """The class that a mention names, in the singular."""

    @property
    def key(self) -> Callable[[str], Key]:
        """The words of a name as `Words.nouns` gives them. Never empty, with the head noun last."""

    def letters(self, key: Key) -> str:
        """The same for "time sheet" and "timesheet", or "experiment plan" and "experimental plan"."""

    def parse(self, text: str, reading: Reading) -> tuple[list[NounPhrase], list[Link]]:
        """The noun phrases of a sentence in their order, and the links between them."""

    def attribute_names(self, words: str, after: str) -> list[str]:
        """Those that a mention gives, with the text `after` it."""

    def states(self, text: str, start: int, end: int) -> list[str]:
        """What the text says that the thing mentioned there becomes: "approved" for "approve the permit"."""

    def compound(self, owner: str, attribute: str) -> str: ...
    def attribute_type(self, name: str, after: str) -> str | None:
        """String, Integer, Real, Boolean, Date, Time or DateTime, if its name or the text `after` it shows one."""

    def results_of(self, name: str) -> list[str]:
        """Nouns for what a use case's verb may make: "booking" for "Book room"."""

    def defined_term(self, text: str) -> str | None:
        """The term, if the text could be an entry of a glossary or data dictionary."""


class Words(Protocol):
    """The names of use cases. Words come in one number, spelling and synonym."""

    # A step that calls another use case.
    INCLUDES: Pattern[str]

    def nouns(self, text: str) -> list[str]: ...
    def content_words(self, text: str) -> set[str]: ...
    def use_case_name(self, title: str) -> str: ...
    def split_name(self, name: str) -> tuple[str, str, str]:
        """Verb, object and modifier."""

    @property
    def as_verb(self) -> Callable[[str], str]: ...
    @property
    def use_case_meaning(self) -> Callable[[str], Meaning]: ...


class Things(Protocol):
    """The objects of use cases, for data functions, details and constraints."""

    # A "new product" is a product.
    NEW: str

    @property
    def object_of(self) -> Callable[[str], Thing]: ...
    def as_written(self, key: str, things: Sequence[Thing]) -> str: ...
    def managed(self, name: str) -> Managed | None: ...
    def summary_name(self, words: str) -> str: ...
    def acted_on(self, name: str) -> set[str]: ...
    def head_of(self, name: str) -> tuple[str, set[str]]:
        """The head noun of a use case's object, and all the object's words."""

    def acts(self, text: str, verbs: Container[str]) -> Iterator[Act]: ...


class Roles(Protocol):
    # Group 1 is the system in "X shall allow", and the first name of a story's persona.
    OFFERS: Pattern[str]
    PERSONA: Pattern[str]
    # Group 1 is the system in "we will develop X".
    BUILT: Pattern[str]
    # Names that end in "system", those of any machine, and a sentence that starts with "I".
    NAMED_SYSTEM: Pattern[str]
    MACHINE: Pattern[str]
    SPEAKER: Pattern[str]
    # Head nouns for the system as a whole, and what a step calls whoever acts.
    WHOLE: frozenset[str]
    ANYONE: Key
    # Words before a role that make no other of it: "authorised", "system".
    IDLE: frozenset[str]

    @property
    def role_words(self) -> Callable[[str], Key]:
        """Never empty, with the head noun last."""

    @property
    def actor_meaning(self) -> Callable[[str], str]: ...
    @property
    def nature(self) -> Callable[[str], Nature | None]:
        """None for what cannot act."""

    def mentioned(self, text: str) -> Iterator[list[str]]:
        """For each person that it speaks of, the names that may be meant, from the longest to the head noun."""

    def is_part_of_system(self, name: str, systems: Collection[str]) -> bool: ...
    def is_short_for(self, name: str, role: str) -> bool: ...
    def split_roles(self, name: str) -> list[str]: ...
    def opening(self, step: str) -> list[str]:
        """The first words of a step's main clause, as `role_words` gives them."""


class Lines(Protocol):
    """For the readers. Verbs are searched for, and labels matched at the start of a line."""

    # "can", "must" and "shall", each within the one before.
    MODAL: Pattern[str]
    BINDING: Pattern[str]
    DEMAND: Pattern[str]
    TEST_STEP: Pattern[str]
    GROUP: Pattern[str]
    CRITERIA_LABEL: Pattern[str]
    TEXT_LABEL: Pattern[str]
    ATTRIBUTE: Pattern[str]
    ATTRIBUTE_OR_TOPIC: Pattern[str]
    REMARK: Pattern[str]
    REMARK_LABEL: Pattern[str]
    # For wrapped lines: an end that needs more, a start that goes on, and two starts that do not.
    DANGLING: Pattern[str]
    CONNECTIVE: Pattern[str]
    FULL_STATEMENT: Pattern[str]
    NAME_AS_SUBJECT: Pattern[str]
    # A word that opens a sentence, so that a code before it is an id.
    OPENING: Pattern[str]
    # In print: an end that needs more, with the groups `article` and `before_parts`; two words that keep their hyphen.
    CUT_OFF: Pattern[str]
    COMPOUND: Pattern[str]
    # For cells: "X can", a ticket's talk ("Please ..."), the end of a lead-in, the gap before criteria, and "n/a".
    ABILITY: Pattern[str]
    TALK: Pattern[str]
    OPEN_END: Pattern[str]
    INLINE_CRITERIA: Pattern[str]
    NO_ROLE: Pattern[str]
    # The start of a story's goal, the end of a title such as "Parcel tracking", and "total".
    GOAL_START: Pattern[str]
    ACTIVITY: Pattern[str]
    TOTAL: Pattern[str]

    def continues_story(self, start: str, line: str) -> bool: ...
    def story_of(self, role: str, goal: str, benefit: str, is_ability: bool) -> str:
        """One sentence from a sheet's columns. With `is_ability`, the benefit stood under "so that I can"."""

    def is_command(self, text: str) -> bool: ...
    def is_clause(self, text: str) -> bool: ...
    def is_boundary(self, before: str, stop: str, after: str) -> bool:
        """Whether a Latin full stop ends a sentence."""


class Flows(Protocol):
    """For the branches of a use case. The group `number` is a step's."""

    # "At step 3", with the group `before` for "instead of"; "go to step 5"; "the use case ends".
    STARTS_AT: Pattern[str]
    JUMP: Pattern[str]
    END: Pattern[str]
    # A whole step that is only a jump or an end, and a word such as "if" that makes either uncertain.
    ONLY_DIRECTS: Pattern[str]
    HEDGED: Pattern[str]


class Documents(Protocol):
    """For the parts of a specification."""

    # Around a use case's name: "(continued)", "Use case 3:" with the group `id`, and "(see ...)".
    CONTINUED: Pattern[str]
    TITLE_LABEL: Pattern[str]
    TITLE_END: Pattern[str]
    # The usual names of a use case's fields, in lower case without marks. Each group is named after what they hold.
    FIELD_NAME: Pattern[str]
    # The name of a flow's field, a sentence before a flow, the numbers in a run-in flow, and an empty field.
    FLOW_LABEL: Pattern[str]
    ANNOUNCES_FLOW: Pattern[str]
    STEP_NUMBER: Pattern[str]
    NOTHING: Pattern[str]
    # The starts of sentences: "They", and "This section describes".
    PRONOUN: Pattern[str]
    SIGNPOST: Pattern[str]
    # A subject that is the system, or may be its name.
    THE_PRODUCT: Pattern[str]
    # In a lead-in: "below", "the following", "do the following", an end such as "provide", and "functions".
    ANNOUNCES_LIST: Pattern[str]
    POINTS_AHEAD: Pattern[str]
    FILLER: Pattern[str]
    TAKES_NOUNS: Pattern[str]
    FUNCTIONS: Pattern[str]
    # Over a list, "Rules:" and "As a clerk:"; in it, "can ...".
    LIST_LABEL: Pattern[str]
    STORY_ROLE: Pattern[str]
    PREDICATE: Pattern[str]
    FULL_STOP: str
    # The verb that no background has, and the start of a scenario's step.
    SHALL: Pattern[str]
    SCENARIO_STEP: Pattern[str]
    # In titles: "use case", "Clerk use cases" with the role as group 1, "... requirements", "Users", "Milestone".
    SAYS_USE_CASE: Pattern[str]
    OF_USE_CASES: Pattern[str]
    HEADS_USE_CASES: Pattern[str]
    ABOUT_REQUIREMENTS: Pattern[str]
    SAYS_USERS: Pattern[str]
    ABOUT_USERS: Pattern[str]
    PLAN_COLUMN: Pattern[str]
    # A title in lower case, with one of the groups `contents`, `history`, `introduction`, `glossary` and `excluded`.
    MATTER: Pattern[str]
    # The name of a sheet that may list other things than requirements: "Risks".
    OTHER_LIST: Pattern[str]
    # On a page: "page 2 of 9", "continued on next page", and the end of a title that is repeated from the page before.
    PAGE_LABEL: Pattern[str]
    TURN_OVER: Pattern[str]
    CARRIED_OVER: Pattern[str]

    def clause(self, text: str) -> tuple[str, str, str]:
        """A guess at the subject, the form of the verb ("shall", "does", "do") and the verb. Each may be empty."""

    def actors_in(self, field: str) -> list[str]: ...
    def user_class(self, entry: str) -> tuple[str, ...]:
        """The names of the role that an entry in a list of user classes describes."""

    def other_names(self, text: str) -> tuple[str, list[str]]:
        """What stands before "also called", and the names after it."""

    def performer(self, heading: str) -> str | None: ...
    def with_subject(self, lead: str, part: str) -> str: ...
    def completed(self, stem: str, part: str, *, is_open: bool) -> str:
        """A bullet after its lead-in, which `is_open` if the bullet goes on with its sentence."""

    def enumerated(self, lead: str, parts: Sequence[str]) -> str: ...


class Style(Protocol):
    """For lint and near duplicates."""

    VAGUE: list[str]
    UNBOUNDED: list[str]
    EXACT: str
    PURPOSE: Pattern[str]
    BOUND: Pattern[str]
    EMPTY_WISH: Pattern[str]
    COORDINATION: Pattern[str]
    SUBORDINATE: Pattern[str]
    REFERS_BACK: Pattern[str]
    NEGATION: Pattern[str]

    def has_no_verb(self, text: str) -> bool: ...


class Language(Protocol):
    # The tagger's folder, and the directions in which common verbs move its vectors.
    WEIGHTS: Path
    VERB_DIRECTIONS: Path
    # The names of packages that no phrase fits.
    NAMELESS: str
    QUALITY: str
    GENERAL: str

    @property
    def words(self) -> Words: ...
    @property
    def things(self) -> Things: ...
    @property
    def classes(self) -> Classes: ...
    @property
    def roles(self) -> Roles: ...
    @property
    def lines(self) -> Lines: ...
    @property
    def flows(self) -> Flows: ...
    @property
    def documents(self) -> Documents: ...
    @property
    def style(self) -> Style: ...

    def word_count(self, text: str) -> int:
        """How many of the words are written in this language's script."""

    def is_foreign(self, text: str, is_known: Callable[[str], bool]) -> bool:
        """Whether the text is in another language after all, given the words that the encoder knows."""

    def mended(self, text: str, tagging: Tagging) -> Tagging:
        """The tagger's spans, put right where the grammar leaves no doubt."""

    def is_story(self, text: str) -> bool: ...
    def has_role(self, text: str) -> bool: ...
    def benefit(self, text: str) -> str | None: ...
    def without_benefit(self, text: str) -> str: ...
    def terms(self, text: str) -> list[str]: ...

    def goals_in(self, name: str) -> list[str]:
        """The name of a team's use case, and each of the goals that it offers a choice of."""

    def main_clause(self, text: str) -> str:
        """Without its benefit, its conditions and what it rules out."""

    def goal_words(self, text: str) -> frozenset[str]:
        """The words that tell one goal from another, in no order and each in one form."""

    def may_be_synonyms(self, verb: str, other: str) -> bool:
        """Whether both are known as verbs, and neither is the opposite of the other or does it again."""

    def without_number(self, heading: str) -> str: ...
    def names_a_subject(self, heading: str) -> bool: ...
    def actor_name(self, words: str) -> str: ...

    def variants(self, counts: Mapping[str, int], texts: Iterable[str]) -> dict[str, str]:
        """For each of the counted roles that is a typo or the explained initials of another, that one's meaning."""

    def generals(self, name: str) -> Iterator[Key]:
        """The words of the roles of which this one is a kind by its name, the closest first."""

    def has_rank(self, name: str) -> bool:
        """Whether a status, as in "premium guest", sets the role apart from others of its noun."""

    def actor_names(self, words: str, before: str, nearest: Sequence[str], earlier: Sequence[str]) -> tuple[str, ...]:
        """Whom the words mean. A pronoun means `nearest`; `earlier` are the actors of the sentence before."""

    def verbs(self, words: str, base_form: str | None, particle: str | None, stretch: str) -> list[str]:
        """The actions that a tagged verb names. `stretch` runs from the verb to a little past its particle."""

    def goal(
        self, verb: str, words: str | None, modifier: str | None, *, whole: str, is_record: bool, around: Around
    ) -> Goal:
        """`whole` is a later object whose noun these words share, and a record is named by a list of its fields."""

    def timing(self, text: str, tagged: Timing | None, bounds: Sequence[Span]) -> Timing | None: ...
    def subject_terms(self, text: str, reading: Reading) -> dict[str, float]: ...
    def mentioned(self, text: str) -> set[Key]: ...
    def namings(self, text: str, reading: Reading) -> Iterator[Naming]: ...
    def package_name(self, phrases: Sequence[list[Naming]]) -> str: ...
