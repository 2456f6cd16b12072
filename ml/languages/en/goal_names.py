"""Name a use case so that the name by itself says which function it is."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from req2uml.ml.languages.actions import BRIEF_NAME, DERIVING, QUERYING, TO_OR_FROM_WHOLE
from req2uml.ml.languages.en import clauses
from req2uml.ml.languages.en.carriers import without_carrier
from req2uml.ml.languages.en.names import tidy
from req2uml.ml.languages.en.word_forms import is_rarely_noun, singular
from req2uml.ml.languages.en.words import noun, use_case_meaning
from req2uml.ml.languages.records import Around
from req2uml.ml.records import Goal

MAX_NAME_WORDS = 7

_OWN_PRONOUNS = frozenset({"it", "them", "this", "these", "me", "us", "myself", "themselves", "one"})
# These act on a collection, and these nouns mean something else in the singular.
_COLLECTION_VERBS = frozenset(
    "list search browse sort filter compare merge count manage group rank combine aggregate organise organize "
    "prioritise prioritize classify rearrange reorder switch".split()
)
_PLURAL_NOUNS = frozenset(
    "details stats settings preferences credentials results contents metrics permissions rights options goods savings "
    "earnings funds hours minutes terms conditions directions instructions criteria changes sales totals trends "
    "coordinates privileges properties parameters differences expenses proceedings means supplies".split()
)
_MANY = ("multiple ", "several ", "many ")
_VAGUE_NOUNS = frozenset(
    "notification alert reminder email message warning confirmation feedback report data detail list link page screen "
    "view overview summary result status number date time part type option way thing value count "
    "total metric statistic".split()
)
_MESSAGES = frozenset("notification alert reminder email warning confirmation alarm feedback".split())
# No name needs these words before a noun, and a long one does without those that follow.
_IDLE = frozenset(
    "specific particular certain various different relevant necessary appropriate corresponding suitable desired "
    "designated given quick proper existing required aforementioned respective both either".split()
)
_PASSING = _IDLE | frozenset("new additional basic detailed full current related important".split())
_QUANTITY = re.compile(r"^(?:(?:one|two|zero) or more|following) ")
# These say which function they are without an object.
_WHOLE_VERBS = frozenset("log in, log out, register, pay, check out, check in, authenticate, unsubscribe".split(", "))
_EMPTY_VERBS = frozenset("ensure provide perform support allow have do keep handle click include offer be".split())
_SEEKING = frozenset("search filter sort browse group locate identify track report".split())
# These verbs say little without the phrase that completes them.
_COMPLEMENTS = {
    "to": "assign link map attach move deploy allocate convert transfer connect translate restrict limit".split(),
    "with": "associate link compare merge replace provide present supply".split(),
    "into": "organize organise convert split merge translate place put get".split(),
    "for": ["check"],
    "as": "mark flag denote designate set label classify".split(),
}
# With these the phrase is not needed, but another phrase makes another function.
_TARGETS = {
    "to": "add export publish save copy post apply".split(),
    "from": "delete import export load copy restore".split(),
    "into": "import load insert".split(),
    "as": "export save download add share".split(),
    "in": "import export".split(),
    "by": [*_SEEKING, "list", "view", "query", "retrieve", "order", "rank"],
}
_NO_TARGET = re.compile(
    r"\w+ (?:it|them|part|\w+ly|(?:\w+ )?(?:system|database|application|app|site|website|platform))$"
)
_NEWS = re.compile(r"(?:that|when|whenever|if|once|of|about)\b")
_TELLING = frozenset("notify alert remind warn".split())
_SUBJECT_OF_CONDITION = re.compile(
    r"\W*(?:if|when|once|after|whenever) (?:an?|the|any) ((?:[\w-]+ ){0,2}?[\w-]+) (?:is|are|has|have|was)\b",
    re.IGNORECASE,
)
_COLLECTIVE = re.compile(
    r"\b(?:kinds?|sorts?|sets?|series|variety|pieces?|(?:all|various|different|any) types?|one|some|each)$"
)
_POSSESSOR = re.compile(r"\b(?!(?:it|that|what|who|there|let)['’])(?:(\w+)['’]s|(\w+s)['’])(?= (\w+))")
_MANNER = re.compile(
    r"(?:^| )(?:quick|easi|direct|automatical|efficient|correct|secure|manual|proper|accurate)ly\b| of (?:mine|ours)$"
)
_OWNED = re.compile(r"(?:.* )?(?:an?|the|my|any|each) ([\w -]+?),? (?:and|with) (?:all )?(?:its|their) ")
_QUESTION_AHEAD = re.compile(r"(if|whether|why|how|where|who) (?!.* (?:and|or) )([^,;]+ [^,;]+)")
_OWN = re.compile(r"\b(?:my|own|his|her) $")
# The preposition that a verb needs: "communicate directly with the depot".
_LINK = re.compile(r" (?:\w+ly )?(with|to|for|on|about|of)(?: (?:an?|the|my|our|their|all|other))? ")
_TRANSITIVE = frozenset("view see use have get receive access provide manage enter search".split())
# The words that a name may take to tell its function from another.
_ROOM = (MAX_NAME_WORDS, 2 * MAX_NAME_WORDS)


def goal(verb: str, words: str | None, modifier: str | None, *, whole: str, is_record: bool, around: Around) -> Goal:
    modifier = _tidy_clause(modifier or "")
    modifier = "" if modifier.lower() in clauses.LINKS or _is_anothers(verb, modifier, around) else modifier
    if words is not None and words.lower() in _OWN_PRONOUNS:
        words = _first_thing(around.before) if words.lower() in ("it", "them") else None
    if words is None:
        return _without_object(verb, modifier, around)
    verb, (words, modifier, around) = _with_link(verb, around), _whole_object(words, modifier, around)
    thing, question = _plain(verb, " ".join([words, *whole.split()[1:][-1:]])), clauses.question_before(around.before)
    if verb in ("know", "understand", "see") and around.between.startswith(" that ") and modifier:
        question = "whether"
    verb, thing = without_carrier(verb, f"{singular(thing)} details" if is_record else thing, question)
    if not thing or thing == verb:
        return _without_object(verb, modifier, around)
    asked = None if question else _as_question(verb, thing, f"{around.between}{words}", modifier, around.after)
    return asked or _with_object(verb, thing, modifier, question, around)


def _whole_object(words: str, modifier: str, around: Around) -> tuple[str, str, Around]:
    if not modifier and around.after.startswith(" of "):
        modifier, around = _extended("", clauses.noun_phrase(around.after), around)
    elif modifier and clauses.is_unfinished(modifier, around.after):
        modifier, around = _extended(modifier, f" {clauses.rest_of_clause(around.after)}", around)
    if modifier.startswith("of ") and _COLLECTIVE.search(f"{around.before[-12:]}{words}"):
        words, modifier = modifier.removeprefix("of "), ""
    if not modifier and _is_vague(words) and (owner := _OWNED.fullmatch(around.between)):
        words = f"{owner[1]} {words}".removesuffix(" details")
    return words, modifier, around


def _with_link(verb: str, around: Around) -> str:
    # In "add to or remove from", the preposition leads to another noun.
    if verb == "access to" or (verb.endswith((" to", " from")) and around.between.startswith((" or ", " and "))):
        return verb.split()[0]
    if not (link := _LINK.fullmatch(around.between)) or " " in verb or verb in _TRANSITIVE:
        return verb
    return f"{verb} {link[1]}" if link[1] != "of" or use_case_meaning(verb).verb in _TELLING else verb


def _as_question(verb: str, thing: str, lead: str, modifier: str, after: str) -> Goal | None:
    """ "See if I have paid the fee" is not about seeing fees."""
    if not (asked := _QUESTION_AHEAD.fullmatch(_tidy_clause(lead))):
        return None
    verb, opening = "see" if verb == "view" else verb, "whether" if asked[1] == "if" else asked[1]
    is_said = modifier in asked[0] or modifier in lead
    rest = _tidy_clause(clauses.rest_of_clause(after)) if is_said else modifier
    words = f"{verb} {opening} {asked[2]} {rest}".split()
    return Goal(_capitalised(" ".join(words)), verb, thing) if len(words) <= MAX_NAME_WORDS + 1 else None


def _extended(modifier: str, more: str, around: Around) -> tuple[str, Around]:
    return _tidy_clause(modifier + more), around._replace(after=around.after.removeprefix(more))


def _is_anothers(verb: str, modifier: str, around: Around) -> bool:
    """In "edit or add a stop to the route", the phrase completes only the last verb."""
    link, meant = modifier.partition(" ")[0], use_case_meaning(verb).verb
    is_stranger = meant in ("view", "edit", "delete") if link == "to" else link == "from" and meant == "add"
    return is_stranger and bool(re.match(r",| ?/| or | and ", around.between) or around.before.endswith("/"))


def _plain(verb: str, words: str) -> str:
    *leading, head = _QUANTITY.sub("", _tidy_clause(words)).split(" ")
    if leading[:1] == ["new"] and head != "version" and use_case_meaning(verb).verb in ("add", "define", "register"):
        del leading[0]
    return " ".join([*(word for word in leading if word not in _IDLE), "details" if head == "following" else head])


def _with_object(verb: str, thing: str, modifier: str, question: str, around: Around) -> Goal:
    tail, meant = _tail(verb, thing, around), use_case_meaning(verb).verb
    is_target = meant in _TARGETS.get(tail.partition(" ")[0], ()) and meant not in TO_OR_FROM_WHOLE
    is_brief = is_target and len(f"{verb} {thing} {tail}".split()) <= BRIEF_NAME
    if not modifier and question and not around.is_object_first:
        modifier, tail = _tidy_clause(clauses.rest_of_clause(around.after)), ""
    elif not modifier and (_is_vague(thing) or is_brief or (meant in _TELLING and _NEWS.match(tail))):
        modifier, tail = tail, ""
    elif not modifier:
        modifier = _completing(verb, _COMPLEMENTS, around.after)
    if not modifier and noun(thing) == "detail" and _OWN.search(around.before[-5:]):
        thing = f"own {thing}"
    first, *_, last = f"{verb} {thing}".split()
    keeps_number = modifier or first in _COLLECTION_VERBS or last in _PLURAL_NOUNS or thing.startswith(_MANY)
    shown = thing if keeps_number else singular(thing)
    name = _goal_name(verb, shown, modifier, question)
    in_full = f"{modifier} {tail}".strip()
    fuller = dict.fromkeys(_goal_name(verb, thing, in_full, question, most) for most in _ROOM if in_full)
    is_bare = name == _capitalised(f"{verb} {shown}")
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


@lru_cache(maxsize=65536)
def _tidy_clause(words: str) -> str:
    """ "the driver's licence" is "driver licence"."""
    words = _POSSESSOR.sub(lambda m: m[0] if _is_adjective(m[3]) else singular(m[1] or m[2]), tidy(words))
    return _MANNER.sub("", re.sub(r"^i\b|(?<= )i\b", "I", words)).strip()


def _is_adjective(word: str) -> bool:
    return is_rarely_noun(word) or word.endswith("ed") or word in _PASSING


def _completing(verb: str, verbs: Mapping[str, Sequence[str]], after: str) -> str:
    if verb not in verbs.get(after.lstrip().partition(" ")[0], ()):
        return ""
    phrase = clauses.noun_phrase(after)
    return "" if clauses.is_purpose(phrase) or _NO_TARGET.match(phrase := _tidy_clause(phrase)) else phrase


def _is_vague(thing: str) -> bool:
    *leading, head = map(noun, thing.split(" "))
    return head in _VAGUE_NOUNS and _PASSING.issuperset(leading)


def _tail(verb: str, thing: str, around: Around) -> str:
    """The words after the object, if they can make it another function than the same verb on the same object."""
    tail, meant = _tidy_clause(clauses.rest_of_clause(around.after)), use_case_meaning(verb).verb
    kind, is_message = clauses.kind_of_tail(tail), meant in _TELLING or noun(thing.split()[-1]) in _MESSAGES
    if is_message and kind not in ("condition", "restriction", "of", "about", "regarding"):
        return _tidy_clause(clauses.opening_condition(around.before)) or tail * (kind in ("for", "on"))
    is_telling = (
        is_message
        or (kind == "by" and meant in _TARGETS["by"] and not around.is_object_first)
        or (kind in ("restriction", "of") and meant in QUERYING | DERIVING | _SEEKING)
        or (_is_vague(thing) and kind in ("restriction", "of", "about", "regarding", "for", "on"))
    )
    return tail if is_telling else "" if around.is_object_first else _completing(meant, _TARGETS, around.after)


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
    if len(phrase.split()) > room + (not is_plain or not clauses.is_phrase(modifier)):
        phrase = clauses.shortened(phrase, room)
    return _capitalised(f"{verb} {phrase if thing in phrase else thing}")


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]
