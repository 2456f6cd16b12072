"""Write English's parts-of-speech.tsv: `python -m req2uml.ml.training.build_parts_of_speech FILE`.

Needs nltk with its `wordnet` data. A line has a word, and "n", "v", "a" or "-" (adverb) for each thing that it can be.
"""

import sys
from collections import Counter
from pathlib import Path

from nltk.corpus import wordnet


def _parts(word: str) -> str:
    """The commonest first. A rare use is left out, but for that as a noun."""
    uses = Counter[str]()
    for lemma in wordnet.lemmas(word):
        uses[lemma.synset().pos().replace("s", "a")] += (lemma.count() + 1) * (lemma.name() == word)
    common = (part for part in "nvar" if uses[part] * 12 > uses.total() or (part == "n" and uses[part]))
    return "".join(sorted(common, key=lambda part: -uses[part])).replace("r", "-")


def main(target: Path) -> None:
    parts = {word: _parts(word) for word in sorted(set(wordnet.all_lemma_names())) if word.isalpha()}
    # A word that is not listed is taken for a noun, unless it has one of these endings.
    lines = (f"{w}\t{each}\n" for w, each in parts.items() if each and (each != "n" or w.endswith(("ing", "ly"))))
    target.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
