"""Write English's words.json from WordNet 3.0: `python -m req2uml.ml.training.build_lexicon FILE`.

Needs nltk and its `wordnet` data.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from nltk.corpus import wordnet

from req2uml.ml.languages.en.word_forms import regular_singular

_DERIVED_ENDINGS = ("ion", "ment", "al", "nce", "ure", "y", "sis", "age", "ble", "pt")


def _plain(word: str) -> bool:
    return word.isalpha() and word.islower()


def _uses(word: str, part_of_speech: str) -> int:
    return sum(lemma.count() + 1 for lemma in wordnet.lemmas(word, part_of_speech) if lemma.name() == word)


def _irregular(part_of_speech: str) -> dict[str, str]:
    """Forms that are rarer as words of their own than as inflections: "sent", but not "found"."""
    forms = wordnet._exception_map[part_of_speech]
    bases = {form: max(bases, key=lambda base: _uses(base, part_of_speech)) for form, bases in forms.items()}
    return {
        form: base
        for form, base in bases.items()
        if _plain(form) and _plain(base) and _uses(base, part_of_speech) > _uses(form, part_of_speech)
    }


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


def _singulars() -> dict[str, str]:
    """Where the regular rule goes wrong: "statuses", "caches", "children", "lens"."""
    nouns = {word for word in wordnet.all_lemma_names("n") if _plain(word)}
    found = {word: word for word in nouns if regular_singular(word) not in nouns and len(word) > 3}
    for noun in sorted(nouns):
        plural = noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")
        if noun.endswith("man") and noun != "human":
            plural = noun.removesuffix("man") + "men"
        if plural not in nouns and _uses(noun, "n") > _uses(regular_singular(plural), "n"):
            found[plural] = noun
    return {form: base for form, base in (found | _irregular("n")).items() if regular_singular(form) != base}


def _rarely_nouns() -> list[str]:
    """Verbs, and the adjectives and adverbs of WordNet's tagged texts, that are seldom or never nouns."""
    seen = {word for part in "ar" for word in wordnet.all_lemma_names(part) if _uses(word, part) > 2}
    words = filter(_plain, seen | set(wordnet.all_lemma_names("v")))
    return sorted(word for word in words if 12 * _uses(word, "n") < sum(_uses(word, part) for part in "var"))


def main(target: Path) -> None:
    verbs = {word: _uses(word, "v") for word in wordnet.all_lemma_names("v") if _plain(word)}
    lexicon: dict[str, object] = {
        "verbs": verbs,
        "verb_forms": _derived(verbs) | _irregular("v"),
        "singulars": _singulars(),
    }
    lexicon["rarely_nouns"] = dict.fromkeys(_rarely_nouns(), 1)
    target.write_text(json.dumps(lexicon, indent=0, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
