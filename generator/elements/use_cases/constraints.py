"""Which use cases a quality requirement or a rule speaks of."""

from collections import defaultdict
from collections.abc import Iterable

from req2uml.elements.glossary import Term
from req2uml.ml.languages import language_of
from req2uml.reconcile.meaning import use_case_meaning

# A text that fits more use cases than this is about their package.
_MOST = 3


class ConstraintFinder:
    def __init__(self, use_cases: Iterable[Term]) -> None:
        """A use case is looked up by its verb and the head noun of its object."""
        self._by_verb: dict[str, dict[str, dict[Term, set[str]]]] = defaultdict(lambda: defaultdict(dict))
        for term in use_cases:
            for name in dict.fromkeys((*term.wordings, term.name)):
                head, words = language_of(name).things.head_of(name)
                self._by_verb[use_case_meaning(name).verb][head][term] = words

    def constrained_by(self, text: str) -> list[Term]:
        found: dict[Term, int] = {}
        for act in language_of(text).things.acts(text, self._by_verb):
            by_head = self._by_verb[act.verb]
            for head in act.near:
                found |= {term: len(thing) for term, thing in by_head.get(head, {}).items() if thing <= act.nouns}
            # "Searches shall take ..." needs no object if there is one way to search, and logging in has none.
            if act.is_subject and len(by_head) == 1:
                found |= dict.fromkeys(next(iter(by_head.values())), 0)
            elif act.is_subject or " " in act.verb:
                found |= dict.fromkeys(by_head.get("", ()), 1)
        closest = max(found.values(), default=0)
        terms = [term for term, words_in_common in found.items() if words_in_common == closest]
        return terms if len(terms) <= _MOST else []
