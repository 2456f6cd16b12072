"""Pass over verbs and nouns that name no function, for the one that they carry."""

import re

from req2uml.ml.languages.en.word_forms import base_verb, is_verb

_LIGHT_VERBS = frozenset("provide perform support offer conduct have include implement use access carry".split())
_EMPTY_HEAD = re.compile(r"\s+(?:function|functionality|functionalitie|feature|capability|capabilitie)s?$")
_ACTION_NOUN = re.compile(r"\w{3,}(?:ion|ment|ing|ysis|ance|al)$")
# As a verb these have lost the sense that the noun has.
_NO_ACTIONS = frozenset("information application documentation equipment department document station option".split())
_SEEING = frozenset({"know", "know about", "understand"})


def without_carrier(verb: str, thing: str, question: str = "") -> tuple[str, str]:
    """ "keep track" of loans is "track", and "provide" the "report generation function" is "generate" "report"."""
    if verb == "keep" and thing in ("track", "tabs"):
        return "track", ""
    if verb.startswith("keep track"):
        return "track", thing
    bare = _EMPTY_HEAD.sub("", thing)
    if bare != thing and base_verb(bare.rpartition(" ")[2]) == verb:
        return verb, bare.rpartition(" ")[0]
    if verb.partition(" ")[0] in _LIGHT_VERBS and (bare != thing or verb in ("perform", "conduct", "carry out")):
        acted_on, _, last = bare.rpartition(" ")
        is_action = (_ACTION_NOUN.match(last) or bare != thing) and last not in _NO_ACTIONS
        if is_action and acted_on and is_verb(action := base_verb(last)):
            return action, acted_on
        return ("use" if verb == "provide" else verb), bare
    if verb == thing.rpartition(" ")[2] == "view":
        return "open", thing
    if verb in _SEEING:
        return "see" if question else "view", thing
    return verb, thing
