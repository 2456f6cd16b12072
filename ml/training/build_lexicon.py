"""Write English's words.tsv, with opposites.txt and agents.tsv: `python -m req2uml.ml.training.build_lexicon FILE`.

Needs lemminflect for the forms of words, and nltk with its `wordnet` data for derivations, frequencies and meanings.
"""

import sys
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import lemminflect
from nltk.corpus import wordnet

from req2uml.ml.languages.en.word_forms import Entry, regular_plural, regular_singular

_DERIVED_ENDINGS = ("ion", "ment", "al", "nce", "ure", "y", "sis", "age", "ble", "pt")
# The first that covers enough of a noun's meanings tells what it is.
_AGENTS = {
    "person": "person.n.01",
    "group": "social_group.n.01 people.n.01 facility.n.01 workplace.n.01 place_of_business.n.01",
    "machine": "device.n.01 equipment.n.01 system.n.01 software.n.01 database.n.01 vehicle.n.01",
}


def _plain(word: str) -> bool:
    return word.isalpha() and word.islower()


@cache
def _uses(word: str, part_of_speech: str) -> int:
    return sum(lemma.count() + 1 for lemma in wordnet.lemmas(word, part_of_speech) if lemma.name() == word)


def _bases(forms: dict[str, list[str]], parts: str) -> dict[str, str]:
    """The word behind each form. Of "route" and "rout", "routed" is from the one that is used more."""
    words = sorted(forms, key=lambda word: (-sum(_uses(word, part) for part in parts), word))
    return {form: word for word in reversed(words) for form in forms[word] if _plain(form)}


def _inflections(verb: str) -> dict[str, tuple[str, ...]]:
    known: dict[str, tuple[str, ...]] = lemminflect.getAllInflections(verb, "VERB")
    return known or lemminflect.getAllInflectionsOOV(verb, "VERB")


def _derived(verbs: dict[str, int]) -> dict[str, str]:
    """Nouns and adjectives that stand for a verb: "removal", "visible"."""
    found = {}
    for word in {*wordnet.all_lemma_names("n"), *wordnet.all_lemma_names("a")} - verbs.keys():
        if _plain(word) and word.endswith(_DERIVED_ENDINGS):
            related = Counter(
                form.name()
                for lemma in wordnet.lemmas(word)
                for form in lemma.derivationally_related_forms()
                if form.name() in verbs and form.name()[:3] == word[:3]
            )
            if related:
                found[word] = max(sorted(related), key=lambda verb: related[verb] * verbs[verb])
    return found


def _numbers() -> tuple[dict[str, str], dict[str, str]]:
    """Singulars and plurals. "Yes" and "always" are their own singular, and so is "agenda", but not "details"."""
    words = {word for part in "nar" for word in wordnet.all_lemma_names(part) if _plain(word)}
    known = {word: lemminflect.getAllInflections(word, "NOUN").get("NNS", ()) for word in words}
    plurals = {word: [form for form in forms if form != word] for word, forms in known.items() if forms}
    cut = {word: regular_singular(word) for word in words}
    singulars = {word: word for word in words if not plurals.get(cut[word]) and _uses(cut[word], "n") < 3}
    for form, word in _bases(plurals, "n").items():
        if form == regular_plural(word) or 2 * _uses(word, "n") > _uses(form, "n"):
            singulars[form] = word
    singulars |= {f"{w}s": w for w in words if w.endswith("ie") and _uses(w, "n") > _uses(f"{w[:-2]}y", "n")}
    return singulars, {word: forms[0] for word, forms in plurals.items() if forms and _plain(forms[0])}


def _rarely_nouns() -> list[str]:
    """Verbs, and the adjectives and adverbs of WordNet's tagged texts, that are seldom or never nouns."""
    seen = {word for part in "ar" for word in wordnet.all_lemma_names(part) if _uses(word, part) > 2}
    words = filter(_plain, seen | set(wordnet.all_lemma_names("v")))
    return sorted(word for word in words if 12 * _uses(word, "n") < sum(_uses(word, part) for part in "var"))


def _opposites() -> list[str]:
    """Pairs of verbs. WordNet links only one word of each meaning, so its synonyms in their main meanings count too."""

    def verbs(lemma: Any) -> set[str]:
        meaning = lemma.synset()
        usual = (word for word in meaning.lemma_names() if meaning in wordnet.synsets(word, "v")[:3])
        return set(filter(_plain, [lemma.name(), *usual]))

    lemmas = (lemma for meaning in wordnet.all_synsets("v") for lemma in meaning.lemmas())
    pairs = (pair for lemma in lemmas for other in lemma.antonyms() for pair in product(verbs(lemma), verbs(other)))
    return sorted({" ".join(sorted(pair)) + "\n" for pair in pairs})


def _agent(noun: str) -> str | None:
    """Earlier meanings are the more usual ones. It is empty for a noun that only ends like a role's."""
    meanings = [lemma.synset() for lemma in wordnet.lemmas(noun, "n") if lemma.name() == noun]
    kinds = [{above.name() for path in meaning.hypernym_paths() for above in path} for meaning in meanings]
    weights = [1 / rank for rank in range(1, len(kinds) + 1)]
    for agent, roots in _AGENTS.items():
        found = (weight for weight, above in zip(weights, kinds, strict=True) if not above.isdisjoint(roots.split()))
        if sum(found) > 0.25 * sum(weights) and 3 * _uses(noun, "n") > _uses(noun, "a"):
            return agent
    return "" if noun.endswith(("er", "or", "ee", "ist")) else None


def main(target: Path) -> None:
    verbs = {word: _uses(word, "v") for word in wordnet.all_lemma_names("v") if _plain(word)}
    forms = {verb: [form for row in _inflections(verb).values() for form in row] for verb in verbs}
    bases = {form: verb for form, verb in _bases(forms, "vn").items() if verbs[verb] > 2 * verbs.get(form, 0)}
    bases = dict(zip(verbs, verbs, strict=True)) | _derived(verbs) | bases
    (singulars, plurals), rare = _numbers(), set(_rarely_nouns())
    singulars = {form: word for form, word in singulars.items() if word != regular_singular(form)}
    plurals = {word: form for word, form in plurals.items() if form != regular_plural(word) or word in singulars}
    with target.open("w", encoding="utf-8", newline="\n") as stream:
        for word in sorted({*bases, *singulars, *plurals, *rare}):
            marks = "v" * (word in verbs) + "r" * (word in rare)
            entry = Entry(bases.get(word, ""), singulars.get(word, ""), plurals.get(word, ""), marks)
            stream.write("\t".join([word, *entry]).rstrip() + "\n")
    target.with_name("opposites.txt").write_text("".join(_opposites()), encoding="utf-8", newline="\n")
    agents = {noun: _agent(noun) for noun in sorted(filter(_plain, wordnet.all_lemma_names("n")))}
    lines = (f"{noun}\t{agent}\n" for noun, agent in agents.items() if agent is not None)
    target.with_name("agents.tsv").write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
