"""The phrases of a requirement that could name its package."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from req2uml.ml.languages.en.names import lower_capitalised
from req2uml.ml.languages.en.stems import FUNCTION_WORDS, stem
from req2uml.ml.languages.en.subjects import EMPTY_TERMS
from req2uml.ml.languages.en.word_forms import is_rarely_noun, is_verb, plural, singular
from req2uml.ml.languages.records import ROLE, WEAK, Key, Naming
from req2uml.ml.records import Reading

NAMELESS, QUALITY = "General", "Quality"

_LONGEST = 3
_PIECE = re.compile(r"[^\W_]+(?:[-'’&@][^\W_]+|\.[a-z]\w+)*|\S")
# A possessive, a contraction, an address or a file name.
_NO_NAME = re.compile("['’.@]")
_BEFORE_NOUNS = frozenset("a an the my our your their its each every all any of for".split())
_MODALS = frozenset("shall must should will can may".split())
_BEFORE_VERBS = _MODALS | {"to", "i", "we", "they"}
_BREAKS = FUNCTION_WORDS | frozenset(
    "following given new existing current specific specified selected different multiple various available certain "
    "same both either several many more most one two three four five six seven eight nine ten "
    "first last next previous single particular appropriate "
    "including during within without through via after before while where whether what how up out over under based "
    "upon another doing mine why once "
    "there but etc e g using least necessary relevant related associated required additional further cannot "
    "he she him you hers yours ours theirs itself himself herself themselves myself someone somebody something "
    "anyone anybody anything everyone everybody everything nobody nothing others whose whom "
    "among across against along around behind beyond near outside inside toward towards until unless since "
    "half whole entire complete correct proper good bad best better brief separate similar chosen desired".split()
)
# Too vague to end a name.
_VAGUE_NOUNS = frozenset(
    stem(word)
    for word in "system software way ability capability functionality purpose time number minimum maximum amount "
    "kind function day case end addition part lot use need track mean basis example section result requirement "
    "feature half bulk variety millisecond second minute hour week month percent click drag keystroke "
    "monday tuesday wednesday thursday friday saturday sunday".split()
)
# A property of a subject, or a word that fits any: a name only for want of a better one.
_WEAK_NOUNS = frozenset(
    stem(word)
    for word in "value date length title description name field place type effort decision unit step total "
    "volume default application page work computer program stage level size format reason option element "
    "site website app platform status range component object start change future presence button".split()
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
# "Attached photographs" and "Nearby shops" say little more than their nouns.
_DESCRIBED = 0.75
# These stay in the singular unless the texts count them.
_MASS = re.compile(r"([aiu]tion|sion|ment|ity|[ae]nce|ness|acy|ship|ogy|ture|iou?r|turnover|\b(ice|water|fuel|power))$")
_COUNTING = frozenset("a an each every another".split())
# Plurals that stand before another noun.
_PLURAL_MODIFIERS = frozenset("sales goods customs sports arts savings".split())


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
        is_verb_place = before in _BEFORE_VERBS or (before in ("", "and", "or") and after not in _MODALS and run[1:])
        if (before not in _BEFORE_NOUNS and stem(first) in verbs) or (is_verb_place and is_verb(first)):
            run, before = run[1:], "the"
        run = _up_to_the_noun(run, is_one=before in _COUNTING)
        while run and _cannot_end_a_noun(run[-1].lower(), is_object=_key(run[-1:]) in objects):
            run = run[:-1]
        head = _key(run[-1:])
        fitness = _OBJECT if head in objects else _SUBJECT if after in _MODALS else _OTHER_NOUN
        if run and head not in roles and (fitness > _OTHER_NOUN or before in _BEFORE_NOUNS):
            for words, own in _endings(run, fitness):
                yield Naming(
                    _key(words),
                    " ".join(words),
                    own,
                    is_counted=before in _COUNTING,
                    is_bound=after in _MODALS,
                    is_proper=_is_proper(words[-1], text),
                )


def _is_proper(word: str, text: str) -> bool:
    """Roles and things are often capitalised too, but then have a plural or the ending of a doer."""
    return not word[1:].islower() or not (
        word.islower() or text.startswith(word) or singular(word) != word or word.endswith(("er", "or"))
    )


def _up_to_the_noun(run: list[str], *, is_one: bool) -> list[str]:
    """A plural ends its phrase, as in "people living", and after "a" it is a verb, as in "a guest leaves"."""
    for place, word in enumerate(map(str.lower, run)):
        if word == "people" or (singular(word) != word and word not in _PLURAL_MODIFIERS and not run[place].isupper()):
            return run[: place + (not is_one)]
    return run


def _endings(run: list[str], fitness: float) -> Iterator[tuple[list[str], float]]:
    for size in range(1, min(len(run), _LONGEST) + 1):
        words = run[-size:]
        key = _key(words)
        if size > 1 and words[0].lower().endswith("ing") and (size == _LONGEST or key[0] in EMPTY_TERMS):
            return
        if EMPTY_TERMS.issuperset(key) or key[-1] in _VAGUE_NOUNS or len(set(key)) < size:
            continue
        is_described = size > 1 and _cannot_end_a_noun(words[0].lower(), is_object=True)
        is_weak = key[-1] in _WEAK_NOUNS or (is_described and EMPTY_TERMS.issuperset(key[1:]))
        yield words, WEAK if is_weak else fitness * _DESCRIBED if is_described else fitness


@lru_cache(maxsize=65536)
def _cannot_end_a_noun(word: str, *, is_object: bool) -> bool:
    if len(word) < 2 or (len(word) > 4 and word.endswith(("ly", "ed")) and not word.endswith(("eed", "ily", "ply"))):
        return True
    return is_rarely_noun(word) if is_object else word.endswith("ing") or is_rarely_noun(singular(word))


def _key(words: list[str]) -> Key:
    return tuple(map(_stem, words))


@lru_cache(maxsize=262144)
def _stem(word: str) -> str:
    return stem(word.lower())


@lru_cache(maxsize=16)
def _runs(text: str) -> list[tuple[list[str], str, str]]:
    """Content words that stand together, with the pieces before and after them."""
    runs = []
    run: list[str] = []
    before = ""
    for piece in [*_PIECE.findall(text), "."]:
        word = piece.lower()
        if not run and word.endswith("ly") and not is_verb(word) and before in (*_BEFORE_VERBS, "be"):
            before = "to"
            continue
        if word[0].isalpha() and word not in _BREAKS and not _NO_NAME.search(word):
            run.append(piece)
            continue
        if run:
            runs.append((run, before, word))
            run = []
        # An adjective or a possessive leaves the article in force.
        if word in FUNCTION_WORDS or not word[0].isalpha():
            before = word
    return runs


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
    is_proper = all(naming.is_proper for naming in nouns)
    has_plural = any(naming.is_counted for naming in nouns) or not (is_proper or _MASS.search(words))
    return plural(words) if has_plural else words
