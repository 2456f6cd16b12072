"""The phrases of a requirement that could name its package."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from req2uml.ml.languages.en.names import lower_capitalised
from req2uml.ml.languages.en.stems import FUNCTION_WORDS, stem
from req2uml.ml.languages.en.subjects import EMPTY_TERMS
from req2uml.ml.languages.en.word_forms import is_rarely_noun, is_verb, plural, singular
from req2uml.ml.languages.protocol import ROLE, WEAK, Key, Naming
from req2uml.ml.records import Reading

NAMELESS, QUALITY = "General", "Quality"

_LONGEST = 3
_PIECE = re.compile(r"[^\W_]+(?:[-'’&][^\W_]+)*|\S")
_BEFORE_NOUNS = frozenset("a an the my our your their its each every all any of for".split())
_MODALS = frozenset("shall must should will can may".split())
_BEFORE_VERBS = _MODALS | {"to"}
_BREAKS = FUNCTION_WORDS | frozenset(
    "following given new existing current specific specified selected different multiple various available certain "
    "same both either several many more most one two three first last next previous single particular appropriate "
    "including during within without through via after before while where whether what how up out over under based "
    "upon another doing mine why once "
    "there but etc e g using least necessary relevant related associated required additional further cannot".split()
)
# Too vague to end a name.
_VAGUE_NOUNS = frozenset(
    stem(word)
    for word in "system software way ability capability functionality purpose time number minimum maximum amount "
    "kind function day case end addition part lot use need track mean basis example section result".split()
)
# A property of a subject, or a word that fits any: a name only for want of a better one.
_WEAK_NOUNS = frozenset(
    stem(word)
    for word in "value date length title description name field place type effort whole decision week month unit "
    "volume default application page work computer program stage level size format reason option element".split()
)
# The verbs that make a subject of their own.
_ACTIVITIES = dict(
    row.replace("_", " ").split(":")
    for row in "search:search filter:filtering sort:sorting browse:browsing log_in:login sign_in:login "
    "log_out:login register:registration sign_up:registration export:export import:import upload:uploads "
    "download:downloads print:printing share:sharing notify:notifications pay:payments approve:approvals "
    "validate:validation schedule:scheduling publish:publishing collect:collection store:storage cache:caching "
    "encrypt:encryption authenticate:authentication migrate:migration monitor:monitoring configure:configuration "
    "archive:archiving book:bookings reserve:reservations calculate:calculations analyze:analysis analyse:analysis "
    "visualize:visualization visualise:visualisation deploy:deployment test:testing back_up:backup restore:backup "
    "restrict:restrictions subscribe:subscriptions translate:translation convert:conversion embed:embedding "
    "synchronize:synchronization replicate:replication override:overrides borrow:loans lend:loans bid:bids".split()
)
# How good a name a phrase is, by where it was found.
_OBJECT, _SUBJECT, _ACTIVITY, _OTHER_NOUN = 1.0, 0.9, 0.85, 0.75
# These stay in the singular unless the texts count them.
_ABSTRACT = re.compile(r"([aiu]tion|ment|ility|[ae]nce|ness|acy|ship|.[A-Z0-9]\w*)$")


def mentioned(text: str) -> set[Key]:
    """Every run of up to three content words, in any word class."""
    found: set[Key] = set()
    for run, _, _ in _runs(text):
        key = _key(run)
        found.update(key[first : first + size] for size in range(1, _LONGEST + 1) for first in range(len(key)))
    return found


def namings(text: str, reading: Reading) -> Iterator[Naming]:
    roles = {_key(actor.name.split())[-1:] for actor in reading.actors}
    for actor in reading.actors:
        yield Naming(_key(actor.name.split()), f"{actor.name} functions", ROLE, is_final=True)
    objects = {_key(run[-1:]) for goal in reading.goals for run, _, _ in _runs(f"{goal.object} {goal.modifier or ''}")}
    verbs = {stem(goal.verb.partition(" ")[0]) for goal in reading.goals}
    for goal in reading.goals:
        if activity := _ACTIVITIES.get(goal.verb) or _ACTIVITIES.get(goal.verb.partition(" ")[0]):
            yield Naming(_key([activity]), activity, _ACTIVITY, is_final=True)
    for run, before, after in _runs(text):
        first = run[0].lower()
        if (before not in _BEFORE_NOUNS and stem(first) in verbs) or (before in _BEFORE_VERBS and is_verb(first)):
            run, before = run[1:], "the"
        while run and _cannot_end_a_noun(run[-1].lower(), is_object=_key(run[-1:]) in objects):
            run = run[:-1]
        head = _key(run[-1:])
        fitness = _OBJECT if head in objects else _SUBJECT if after in _MODALS else _OTHER_NOUN
        if run and head not in roles and (fitness > _OTHER_NOUN or before in _BEFORE_NOUNS):
            yield from _endings(run, fitness, after_a=before in ("a", "an"))


def _endings(run: list[str], fitness: float, *, after_a: bool) -> Iterator[Naming]:
    for size in range(1, min(len(run), _LONGEST) + 1):
        words = run[-size:]
        key = _key(words)
        if size > 1 and words[0].lower().endswith("ing") and (size == _LONGEST or key[0] in EMPTY_TERMS):
            return
        if not EMPTY_TERMS.issuperset(key) and key[-1] not in _VAGUE_NOUNS:
            yield Naming(key, " ".join(words), WEAK if key[-1] in _WEAK_NOUNS else fitness, after_a)


def _cannot_end_a_noun(word: str, *, is_object: bool) -> bool:
    if len(word) < 2 or (len(word) > 4 and word.endswith(("ly", "ed")) and not word.endswith(("eed", "ily", "ply"))):
        return True
    return is_rarely_noun(word) if is_object else word.endswith("ing") or is_rarely_noun(singular(word))


def _key(words: list[str]) -> Key:
    return tuple(map(_stem, words))


@lru_cache(maxsize=262144)
def _stem(word: str) -> str:
    return stem(word.lower())


def _runs(text: str) -> Iterator[tuple[list[str], str, str]]:
    """Content words that stand together, with the pieces before and after them."""
    run: list[str] = []
    before = ""
    for piece in [*_PIECE.findall(text), "."]:
        word = piece.lower()
        if not run and word.endswith("ly") and not is_verb(word) and before in _BEFORE_VERBS:
            continue
        if word[0].isalpha() and word not in _BREAKS and "'" not in word and "’" not in word:
            run.append(piece)
            continue
        if run:
            yield run, before, word
            run = []
        # An adjective or a possessive leaves the article in force.
        if word in FUNCTION_WORDS or not word[0].isalpha():
            before = word


def package_name(phrases: Sequence[list[Naming]]) -> str:
    name = " and ".join(map(_worded, phrases))
    return name[0].upper() + name[1:]


def _worded(found: list[Naming]) -> str:
    """The commonest wording, as a rule in the plural."""
    if (fittest := max(found, key=lambda naming: naming.fitness)).is_final:
        return lower_capitalised(fittest.words)
    nouns = [naming for naming in found if not naming.is_final]
    wordings = Counter(lower_capitalised(naming.words) for naming in nouns)
    words = min(wordings, key=lambda wording: (singular(wording) == wording, -wordings[wording], wording))
    is_abstract = _ABSTRACT.search(words.split()[-1]) and not any(naming.is_counted for naming in nouns)
    return words if is_abstract else plural(words)
