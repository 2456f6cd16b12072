"""Which use cases a quality requirement or a rule speaks of."""

import re
from collections import defaultdict
from collections.abc import Iterable

from req2uml.elements.glossary import Term
from req2uml.ml.languages.en.synonyms import DETERMINERS, PREPOSITIONS, VERBS
from req2uml.reconcile.meaning import as_verb, noun, split_words, use_case_meaning

# Words between a verb and its object, as in "reviews must not be deleted".
_REACH = 5
# A text that fits more use cases than this is about their package.
_MOST = 3
# Conditions and purposes name other functions than the one that is constrained.
_SIDE_CLAUSE = re.compile(
    r"^(?:if|when|whenever|while|after|before|once|during)\b[^,]*,"
    r"|\s(?:so|in order|if|when|while|after|before|unless|until|because|since)\s[^.;]*",
    re.IGNORECASE,
)
_PASSIVE = frozenset({"be", "is", "are", "been"})
_MODALS = frozenset({"shall", "must", "should", "will", "may"})
# As nouns these still mean the act; "storage" and "applications" do not.
_ACTS = frozenset("search export import upload download checkout registration backup sync".split())


class ConstraintFinder:
    def __init__(self, use_cases: Iterable[Term]) -> None:
        """A use case is looked up by its verb and the head noun of its object."""
        self._by_verb: dict[str, dict[str, dict[Term, set[str]]]] = defaultdict(lambda: defaultdict(dict))
        for term in use_cases:
            for name in (*term.wordings, term.name):
                verb, words = use_case_meaning(name)
                end = next((i for i, word in enumerate(words) if i and word in PREPOSITIONS), len(words))
                thing = words[:end]
                self._by_verb[verb][thing[-1] if thing else ""][term] = set(thing) - PREPOSITIONS

    def constrained_by(self, text: str) -> list[Term]:
        words = [word.lower() for word in split_words(_SIDE_CLAUSE.sub(" ", text)) if word.lower() not in DETERMINERS]
        nouns = list(map(noun, words))
        mentioned = set(nouns)
        found: dict[Term, int] = {}
        for at, word in enumerate(words):
            verb = as_verb(word)
            phrase = " ".join([verb, *words[at + 1 : at + 2]])
            phrase = VERBS.get(phrase, phrase)
            verb = phrase if phrase in self._by_verb else verb
            by_head = self._by_verb.get(verb, {})
            # In "a signed contract" the verb only describes its noun.
            after = [] if word.endswith("ed") else nouns[at + 1 : at + _REACH]
            # An object stands before a passive, or right before a noun as in "invoice export".
            before = nouns[max(0, at - (_REACH if _PASSIVE.intersection(words[max(0, at - 2) : at]) else 1)) : at]
            for head in before + after if by_head else ():
                found |= {term: len(thing) for term, thing in by_head.get(head, {}).items() if thing <= mentioned}
            # "Searches shall take ..." needs no object if there is one way to search, and logging in has none.
            is_subject = at == 0 and (word.endswith("ing") or nouns[0] in _ACTS) and not _MODALS.isdisjoint(words[1:2])
            if is_subject and len(by_head) == 1:
                found |= dict.fromkeys(next(iter(by_head.values())), 0)
            elif is_subject or " " in verb:
                found |= dict.fromkeys(by_head.get("", ()), 1)
        closest = max(found.values(), default=0)
        terms = [term for term, words_in_common in found.items() if words_in_common == closest]
        return terms if len(terms) <= _MOST else []
