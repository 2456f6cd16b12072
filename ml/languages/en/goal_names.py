"""Name a use case so that the name by itself says which function it is."""

import re

from req2uml.ml.languages.actions import DERIVING, QUERYING
from req2uml.ml.languages.en import clauses
from req2uml.ml.languages.en.carriers import without_carrier
from req2uml.ml.languages.en.names import tidy
from req2uml.ml.languages.en.word_forms import singular
from req2uml.ml.languages.en.words import noun, use_case_meaning
from req2uml.ml.languages.protocol import Around
from req2uml.ml.records import Goal

MAX_NAME_WORDS = 7

_OWN_PRONOUNS = frozenset({"it", "them", "this", "these", "me", "us", "myself", "themselves", "one"})
# These act on a collection, and these nouns mean something else in the singular.
_COLLECTION_VERBS = frozenset(
    "list search browse sort filter compare merge count manage group rank combine aggregate organise organize "
    "prioritise prioritize".split()
)
_PLURAL_NOUNS = frozenset(
    "details stats settings preferences credentials results contents metrics permissions rights options goods savings "
    "earnings funds hours minutes terms conditions directions instructions criteria changes sales totals trends "
    "coordinates privileges properties parameters differences expenses proceedings means supplies".split()
)
_VAGUE_NOUNS = frozenset(
    "notification alert reminder email message warning confirmation feedback report data detail list link page screen "
    "view overview summary result status number date time part type option way thing value count "
    "total metric statistic".split()
)
_MESSAGES = frozenset("notification alert reminder email warning confirmation alarm".split())
_PASSING = frozenset(
    "new additional specific particular certain various different relevant necessary appropriate corresponding basic "
    "detailed quick proper existing full current required related important".split()
)
# These say which function they are without an object.
_WHOLE_VERBS = frozenset("log in, log out, register, pay, check out, check in, authenticate, unsubscribe".split(", "))
_EMPTY_VERBS = frozenset("ensure provide perform support allow have do keep handle click include offer be".split())
# These verbs say little without the phrase that completes them.
_COMPLEMENTS = frozenset(
    (verb, link)
    for link, verbs in {
        "to": "assign link map attach move deploy allocate convert transfer connect",
        "with": "associate link compare merge replace",
        "into": "organize organise convert split merge",
        "for": "check",
        "as": "mark flag",
    }.items()
    for verb in verbs.split()
)
_NEWS = re.compile(r"(?:that|when|whenever|if|once|of|about)\b")
_TELLING = frozenset("notify alert remind warn".split())
_SEEKING = frozenset("search filter sort browse group locate identify track report".split())
_SUBJECT_OF_CONDITION = re.compile(
    r"\W*(?:if|when|once|after|whenever) (?:an?|the|any) ((?:[\w-]+ ){0,2}?[\w-]+) (?:is|are|has|have|was)\b",
    re.IGNORECASE,
)
_COLLECTIVE = re.compile(
    r"\b(?:kinds?|sorts?|series|variety|pieces?|(?:all|various|different|any) types?|one|some|each)$"
)
# The preposition that a verb needs: "communicate directly with the depot".
_LINK = re.compile(r" (?:\w+ly )?(with|to|for|on|about)(?: (?:an?|the|my|our|their|all|other))? ")
_TRANSITIVE = frozenset("view see use have get receive access provide manage enter add search".split())
# The words that a name may take to tell its function from another.
_ROOM = (MAX_NAME_WORDS, 2 * MAX_NAME_WORDS)


def goal(verb: str, words: str | None, modifier: str | None, *, whole: str, is_record: bool, around: Around) -> Goal:
    modifier = _tidy_clause(modifier or "")
    modifier = "" if modifier.lower() in clauses.LINKS else modifier
    if words is not None and words.lower() in _OWN_PRONOUNS:
        words = _first_thing(around.before) if words.lower() in ("it", "them") else None
    if words is None:
        return _without_object(verb, modifier, around)
    if not modifier and around.after.startswith(" of "):
        owner = clauses.noun_phrase(around.after)
        modifier, around = _tidy_clause(owner), around._replace(after=around.after.removeprefix(owner))
    if modifier.startswith("of ") and _COLLECTIVE.search(f"{around.before[-12:]}{words}"):
        words, modifier = modifier.removeprefix("of "), ""
    # In "add to or remove from", the preposition leads to another noun.
    if verb == "access to" or (verb.endswith((" to", " from")) and around.between.startswith((" or ", " and "))):
        verb = verb.split()[0]
    elif (link := _LINK.fullmatch(around.between)) and " " not in verb and verb not in _TRANSITIVE:
        verb = f"{verb} {link[1]}"
    thing, question = tidy(" ".join([words, *whole.split()[1:][-1:]])), clauses.question_before(around.before)
    verb, thing = without_carrier(verb, f"{singular(thing)} details" if is_record else thing, question)
    if not thing or thing == verb:
        return _without_object(verb, modifier, around)
    return _with_object(verb, thing, modifier, question, around)


def _with_object(verb: str, thing: str, modifier: str, question: str, around: Around) -> Goal:
    tail = _tail(verb, thing, around)
    if not modifier and question and not around.is_object_first:
        modifier, tail = _tidy_clause(clauses.rest_of_clause(around.after)), ""
    elif not modifier and (_is_vague(thing) or (use_case_meaning(verb).verb in _TELLING and _NEWS.match(tail))):
        modifier, tail = tail, ""
    elif not modifier and (verb, around.after.lstrip().partition(" ")[0]) in _COMPLEMENTS:
        modifier = _tidy_clause(clauses.noun_phrase(around.after))
    keeps_number = modifier or verb.split()[0] in _COLLECTION_VERBS or thing.split(" ")[-1] in _PLURAL_NOUNS
    shown = thing if keeps_number else singular(thing)
    name = _goal_name(verb, shown, modifier, question)
    in_full = f"{modifier} {tail}".strip()
    fuller = dict.fromkeys(_goal_name(verb, thing, in_full, question, most) for most in _ROOM if in_full)
    meant, is_bare = use_case_meaning(verb).verb, name == _capitalised(f"{verb} {shown}")
    needs_more = meant in _TELLING or (_is_vague(thing) and meant in QUERYING | DERIVING | {"add", "open"})
    return Goal(
        name,
        verb,
        shown,
        None if is_bare else clauses.shortened(modifier, MAX_NAME_WORDS) or None,
        fuller_names=tuple(each for each in fuller if len(each) > len(name) + 2),
        is_vague=meant in _EMPTY_VERBS or (is_bare and needs_more),
    )


def _without_object(verb: str, modifier: str, around: Around) -> Goal:
    """In "search by colour", the modifier's noun is all the object there is. So are the words after a bare verb."""
    verb = without_carrier(verb, "")[0]
    if not modifier and (use_case_meaning(verb).verb not in _WHOLE_VERBS or verb.endswith((" for", " to"))):
        rest = clauses.rest_of_clause(around.after) or clauses.opening_condition(around.before)
        modifier = "" if re.match("or |to (?!(?:an?|the|my|our|all) )", rest) else _tidy_clause(rest)
    phrase = clauses.shortened(modifier, MAX_NAME_WORDS - len(verb.split()))
    link, _, thing = phrase.partition(" ")
    if not clauses.is_phrase(phrase):
        thing = phrase
    elif link not in ("of", verb.split()[-1]):
        verb = f"{verb} {link}"
    is_vague = not thing and use_case_meaning(verb).verb not in _WHOLE_VERBS
    return Goal(_capitalised(f"{verb} {thing}".strip()), verb, thing, is_vague=is_vague)


def _first_thing(before: str) -> str | None:
    """What "it" means after a condition: "If a parcel is damaged, then it ..."."""
    found = _SUBJECT_OF_CONDITION.match(before)
    return found[1] if found else None


def _tidy_clause(words: str) -> str:
    return re.sub(r"^i\b|(?<= )i\b", "I", tidy(words))


def _is_vague(thing: str) -> bool:
    *leading, head = map(noun, thing.split())
    return head in _VAGUE_NOUNS and _PASSING.issuperset(leading)


def _tail(verb: str, thing: str, around: Around) -> str:
    """The words after the object, if they can make it another function than the same verb on the same object."""
    tail, meant = _tidy_clause(clauses.rest_of_clause(around.after)), use_case_meaning(verb).verb
    kind, is_message = clauses.kind_of_tail(tail), meant in _TELLING or noun(thing.split()[-1]) in _MESSAGES
    if is_message and kind not in ("condition", "restriction", "of", "about", "regarding"):
        return _tidy_clause(clauses.opening_condition(around.before)) or tail * (kind in ("for", "on"))
    is_telling = (
        is_message
        or (kind in ("restriction", "of") and meant in QUERYING | DERIVING | _SEEKING)
        or (meant, kind) in (("export", "as"), ("import", "from"))
        or (kind == "by" and meant in _SEEKING and not around.is_object_first)
        or (_is_vague(thing) and kind in ("restriction", "of", "about", "regarding", "for", "on"))
    )
    return tail if is_telling else ""


def _goal_name(verb: str, thing: str, modifier: str, question: str, most: int = MAX_NAME_WORDS) -> str:
    """A name that would be too long loses the object's passing adjectives, then the end of its modifier."""
    room, words = most - len(verb.split()), thing.split()
    if len(words) + len(modifier.split()) > room:
        words = [word for word in words[:-1] if word not in _PASSING] + words[-1:]
    thing = " ".join(words[-max(1, room) :])
    if question in ("which", "what") and clauses.is_phrase(modifier):
        question = ""
    if not modifier:
        return _capitalised(f"{verb} {thing}")
    is_plain = not question and (clauses.is_phrase(modifier) or clauses.kind_of_tail(modifier) == "condition")
    phrase = f"{thing} {modifier}" if is_plain else clauses.with_clause(thing, modifier, question)
    # One word too many is better than a clause cut short.
    if len(phrase.split()) > room + (not is_plain):
        phrase = clauses.shortened(phrase, room)
    return _capitalised(f"{verb} {phrase if thing in phrase else thing}")


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]
