"""Find the noun phrases of a sentence, and which of them has, acts on or is a kind of which.

One pass from left to right keeps the subject and verb of the current clause. It is a guess, which the tagger's ties and
the other sentences outvote where it is wrong.
"""

import re
from dataclasses import dataclass, field

from req2uml.ml.languages.en.multiplicities import multiplicity
from req2uml.ml.languages.en.parts_of_speech import Word, tagged
from req2uml.ml.languages.en.story import is_story
from req2uml.ml.languages.en.word_forms import base_verb, singular
from req2uml.ml.languages.phrases import TOPIC, Cue, Link, NounPhrase
from req2uml.ml.records import Reading, Span

_PHRASE = re.compile(
    r"(?P<articles>(?:[dqp]|(?<=q)[ct](?=q)){0,8})(?P<name>(?:a(?:[c,]?a){0,5})?(?P<noun>n(?:a?n)*))|r"
)
_HAVING = frozenset(
    "have contain include consist comprise possess own hold carry list specify state mention indicate feature".split()
)
_HAVING_IN_PASSIVE = re.compile(
    r"is (?:(?:characteri[sz]ed|described|identified) by|(?:composed|made(?: up)?) of|divided in)"
)
_STORING = frozenset("store record save keep know note log register track archive need interest require".split())
_GIVING = frozenset("enter provide give supply specify indicate fill state mention record".split())
_GENERIC = frozenset("a an another each every any".split())
_CONDITIONS = ("if", "when", "whenever", "unless", "once", "as soon as", "as long as", "in case", "until", "because")
_THIRD_PERSON = ("he", "she", "it", "they", "he/she", "s/he", "he or she")
_FINITE = ("v", "b", "h", "m", "!")
# A list or a sentence that is longer costs no more for each item.
_MOST_HEADS = 6


@dataclass(slots=True)
class _List:
    """Phrases joined by "and" or commas, and the links that each further one takes too."""

    items: list[int] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)


@dataclass(slots=True)
class _Clause:
    """`main` are the subjects outside relative clauses. `outer` is the list that an "of" has interrupted."""

    subjects: list[int] = field(default_factory=list)
    main: list[int] = field(default_factory=list)
    last: _List = field(default_factory=_List)
    mood: int = 0
    outer: _List | None = None
    objects: list[int] = field(default_factory=list)
    verb: Word | None = None
    is_passive: bool = False


def parse(text: str, reading: Reading) -> tuple[list[NounPhrase], list[Link]]:
    return _Parser(text, tagged(text, reading)).parse()


def _third_person(verb: str) -> str:
    stem = re.sub("(?<=[^aeiou])y$", "ie", verb)
    return "has" if verb == "have" else f"{stem}{'e' * stem.endswith(('s', 'x', 'z', 'ch', 'sh', 'o'))}s"


def _tags(words: list[Word]) -> str:
    return "".join([word.tag for word in words])


class _Parser:
    def __init__(self, text: str, words: list[Word]) -> None:
        self._text, self._words, self._tags = text, words, _tags(words)
        self._is_story = is_story(text)
        self._phrases: list[NounPhrase] = []
        self._links: list[Link] = []
        self._clause = _Clause()
        self._outside_brackets: list[_Clause] = []
        self._first_subjects: list[int] = []
        self._announced: dict[int, int] = {}

    def parse(self) -> tuple[list[NounPhrase], list[Link]]:
        done = 0
        for found in _PHRASE.finditer(self._tags):
            gap = self._follow(self._words[done : found.start()])
            is_before_verb, done = self._tags.startswith(_FINITE, found.end()), found.end()
            if found["name"]:
                self._add(found, gap, is_before_verb)
            elif is_before_verb:
                self._open(self._meant(self._words[found.start()].text), self._clause.mood)
            else:
                self._clause.last = _List()
        self._follow(self._words[done:])
        return self._phrases, self._links

    def _meant(self, pronoun: str) -> list[int]:
        if pronoun in _THIRD_PERSON:
            return self._first_subjects or [TOPIC] * (pronoun in ("it", "they"))
        return [0] if pronoun == "i" and self._words[0].text == "as" and self._phrases else []

    def _open(self, subjects: list[int], mood: int) -> None:
        self._clause = _Clause(subjects, subjects, mood=mood)

    def _has(self, at: int, cue: int) -> bool:
        return at != TOPIC and bool(self._phrases[at].cues & cue)

    def _mark(self, at: int, cues: int) -> None:
        if cues and at != TOPIC:
            self._phrases[at] = self._phrases[at]._replace(cues=self._phrases[at].cues | cues)
            self._announced |= {cue: at for cue in (Cue.SORTED, Cue.FRAME) if cues & cue}

    def _follow(self, words: list[Word]) -> list[Word]:
        """Go through the words between two phrases. Gives those that bear on the second."""
        gap: list[Word] = []
        for word in words:
            clause = self._clause
            if word.tag == "(":
                self._outside_brackets.append(clause)
                last = (clause.outer or clause.last).items[-1:]
                self._clause, gap = _Clause(last, last, _List(last), clause.mood), []
            elif word.tag == ")":
                self._clause, gap = self._outside_brackets.pop() if self._outside_brackets else clause, []
                continue
            elif word.tag in "x.":
                is_benefit = (word.text in ("so", "so that") and self._is_story) or clause.mood & Cue.PURPOSE
                mood = Cue.PURPOSE if is_benefit and word.tag == "x" else Cue.CONDITION * (word.text in _CONDITIONS)
                self._clause, gap = _Clause(main=clause.main, mood=mood), []
            elif word.tag == "w":
                # In "a report on the boat, which lists" it may be either.
                doubtful = clause.objects[-1:] if _tags(gap[-1:]) == "," else []
                clause.subjects = list(dict.fromkeys([*clause.last.items[-1:], *doubtful]))
                clause.objects, clause.verb = [], None
            elif word.tag in "vbhmeg":
                self._take_verb(word, _tags(gap[-3:]))
            gap.append(word)
        return gap

    def _take_verb(self, word: Word, before: str) -> None:
        clause = self._clause
        if word.tag in "eg" and before in ("", ",", "("):
            clause.subjects = clause.last.items[-1:]
        elif word.tag == "g" and before.endswith("i"):
            clause.subjects = clause.objects or clause.subjects
        elif before in ("c", ",c", ",", "x") and clause.main:
            clause.subjects = clause.main
        clause.verb, clause.objects, clause.is_passive = word, [], word.tag == "e" and not before.endswith("h")
        if clause.is_passive and base_verb(word.text.split()[0]) in _STORING:
            for subject in clause.subjects[-_MOST_HEADS:]:
                self._mark(subject, Cue.STORED)

    def _add(self, found: re.Match[str], gap: list[Word], is_before_verb: bool) -> None:
        at, clause, joint = len(self._phrases), self._clause, _tags(gap)
        articles = self._words[slice(*found.span("articles"))]
        self._append(found, articles, gap)
        is_listed = joint in (",", "c", ",c") and clause.last.items and not self._has(clause.last.items[-1], Cue.SORTED)
        if joint == "," and self._tags.startswith("ow", found.end()):
            # "A cabin, the width of which".
            self._links += [Link("has", owner, at, "has") for owner in clause.last.items[-1:]]
            return
        is_last_item = joint == ",c" and len(clause.last.items) > 1 and not self._has(at, Cue.GENERIC)
        if (
            # After "For each boat," and "If a boat sinks," the main clause begins.
            (joint.endswith(",") and ((not clause.subjects and not clause.verb) or clause.mood & Cue.CONDITION))
            or (clause.verb and is_before_verb and joint[-1:] in ",c" and not is_last_item)
            or not (clause.subjects or clause.verb or is_listed or set(joint) & set("iots"))
        ):
            owners = clause.main or [TOPIC]
            self._open([at], clause.mood & ~Cue.CONDITION if "," in joint else clause.mood)
            self._clause.last = _List(self._clause.subjects)
            self._first_subjects = self._first_subjects or self._clause.subjects
            self._mark(at, Cue.SUBJECT)
        else:
            owners = clause.main
            self._attach(at, gap, joint, bool(is_listed))
        if articles and articles[0].tag == "p" and articles[0].text not in ("our", "your"):
            self._clause.last.links += [Link("has", owner, at) for owner in owners[-_MOST_HEADS:]]
        self._links += [link._replace(dependent=at) for link in self._clause.last.links[-_MOST_HEADS:]]
        self._mark(at, self._clause.mood)

    def _append(self, found: re.Match[str], articles: list[Word], gap: list[Word]) -> None:
        first, noun, last = (self._words[at] for at in (found.start("name"), found.start("noun"), found.end() - 1))
        cues = Cue.SINGULAR if singular(last.text) == last.text else Cue.PLURAL
        for word in articles:
            cues |= Cue.COUNTED | Cue.GENERIC if word.tag == "q" else Cue.GENERIC * (word.text in _GENERIC)
            cues |= Cue.SORTED * word.text.startswith(("types ", "kinds ", "sorts "))
        said = [word.text for word in (*gap[-1:], *articles[:1])]
        is_each = said[1:] in (["each"], ["every"]) or not self._phrases
        if gap and (said[0] == "per" or (said[0] in ("for", "of", "about") and is_each)):
            cues |= Cue.FRAME
        count = " ".join([word.text for word in articles] + [first.text] * (first.text in ("single", "optional")))
        is_possible = any(word.text in ("can", "may", "might") for word in gap)
        stated = multiplicity(count, "!" in _tags(gap), is_possible) if cues & Cue.GENERIC else None
        self._phrases.append(NounPhrase(Span(first.start, last.end), Span(noun.start, last.end), 0, stated))
        self._mark(len(self._phrases) - 1, cues)

    def _attach(self, at: int, gap: list[Word], joint: str, is_listed: bool) -> None:
        clause = self._clause
        if is_listed:
            clause.last, clause.outer = clause.outer or clause.last, None
            self._mark(at, self._phrases[clause.last.items[0]].cues & (Cue.SUBJECT | Cue.STORED | Cue.FRAME))
            self._links.append(Link("and", clause.last.items[-1], at))
            clause.last.items.append(at)
        elif joint == "s" and clause.last.items:
            # In "edit the boat's name", the name takes the place of the boat.
            while self._links and self._links[-1].dependent == at - 1:
                self._links.pop()
            self._links.append(Link("has", at - 1, at, "has"))
            clause.last.items[-1] = at
        elif joint == "o" and clause.last.items:
            is_owned = clause.outer or any(link.type == "has" for link in clause.last.links)
            self._links += [Link("of", at, each, "has") for each in clause.last.items[-1 if is_owned else 0 :][-20:]]
            clause.last, clause.outer = _List([at]), clause.outer or clause.last
        else:
            clause.last, clause.outer = _List([at], self._links_to(at, gap, joint)), None
            if clause.verb and not clause.objects and not joint.endswith(("i", "t")):
                clause.objects = clause.last.items

    def _links_to(self, at: int, gap: list[Word], joint: str) -> list[Link]:
        clause, word = self._clause, gap[-1].text if gap else ""
        previous = clause.last.items[-1:]
        if joint in (":", "(", ",") and (general := self._announced.pop(Cue.SORTED, None)) is not None:
            return [Link("kind", general, at)]
        if joint == ":" and Cue.FRAME in self._announced:
            return [Link("has", self._announced[Cue.FRAME], at)]
        if (
            joint in (":", "(", "z", ",z")
            or joint.endswith("ow")
            or (word == "with" and joint in ("i", ",i", "(i", ",di"))
        ):
            # In "a dinghy is a boat with oars", the dinghy has them.
            is_defined = word == "with" and clause.verb and clause.verb.tag == "b"
            return [Link("has", each, at, "has") for each in (clause.subjects if is_defined else previous)]
        if clause.verb and clause.verb in gap:
            return self._verb_links(at, clause.verb, gap[gap.index(clause.verb) + 1 :], joint)
        earlier = [
            each for each in (*clause.objects[-2:], *clause.subjects[-2:]) if clause.verb and each not in previous
        ]
        return [*(Link("near", each, at) for each in previous), *(Link("earlier", each, at) for each in earlier)]

    def _verb_links(self, at: int, verb: Word, after: list[Word], joint: str) -> list[Link]:
        first, *particles = verb.text.split()
        clause, base = self._clause, base_verb(first)
        if "!" in joint and not self._phrases[at].multiplicity:
            return []
        if verb.tag == "b" and not after:
            if "either" in self._text[verb.end : self._phrases[at].span.start] or joint.endswith("mb"):
                return [Link("kind", each, at) for each in clause.subjects]
            self._links += [Link("kind", at, each) for each in clause.subjects[-_MOST_HEADS:] if each != TOPIC]
            return []
        preposition = [word.text for word in after[-1:] if word.tag in "iot" and verb.tag != "h"]
        is_loose = (verb.tag == "g" and preposition == ["by"]) or (
            preposition == ["of"] and base not in ("consist", "compose", "make")
        )
        if verb.tag == "b" and _tags(after) in ("ai", "at", "ao"):
            name = " ".join(["is", *(word.text for word in after)])
        elif is_loose or verb.tag in "bm" or (clause.is_passive and not preposition) or len(after) > len(preposition):
            name = ""
        else:
            name = " ".join(
                [
                    f"is {verb.text}" if clause.is_passive else _third_person(base),
                    *particles * (not clause.is_passive),
                    *preposition,
                ]
            )
        self._mark(at, Cue.STORED * (base in _STORING and not clause.is_passive))
        is_given = verb.tag == "g" and base in _GIVING
        has = _HAVING_IN_PASSIVE.match(name) if clause.is_passive else base in _HAVING or is_given
        for subject in clause.subjects[-_MOST_HEADS:] if has and not is_given else ():
            self._mark(subject, Cue.DEFINING * self._has(subject, Cue.GENERIC | Cue.PLURAL))
        return [Link("has" if has else "acts", each, at, "has" if is_given else name) for each in clause.subjects]
