"""The character-level BiLSTM-CRF on held-out systems, in Chinese and in English.

python benchmarks/papers_characters.py [--default-only]
"""

import sys
import tempfile
from pathlib import Path

import req2uml
from req2uml.ml.extraction.characters.bio import Sentence, bio_lines
from req2uml.ml.extraction.model_files import CORPUS
from req2uml.ml.extraction.tagging import Tag
from req2uml.ml.training.markup import Example
from req2uml.ml.training.scores import Score
from req2uml.readers.labelled import read_labelled

CHINESE = Path(__file__).parents[1] / "examples" / "chinese"
# English has five times the characters for the same words; these keep its training near four minutes.
LONGEST = 140
ENGLISH_EPOCHS = 10
NEAR = 16


def as_sentence(example: Example) -> Sentence:
    """A use case runs from its verb to the end of an object that follows at once. The tags can say no more."""
    verbs = [verb.tag for verb in example.tagging.verbs]
    cases = []
    for verb in example.tagging.verbs:
        start, end = verb.tag.start, verb.tag.end
        thing = next((tag for tag in verb.arguments if tag.name == "O" and end <= tag.start < end + NEAR), None)
        if thing and not any(end <= other.start < thing.end for other in verbs):
            end = thing.end
        cases.append(Tag("CASE", start, end))
    actors = [tag._replace(name="ACTOR") for tag in example.tagging.actors if not any(map(tag.overlaps, cases))]
    return Sentence(example.text, (*actors, *cases))


def report(name: str, scores: list[Score]) -> None:
    for score in scores:
        if score.label in ("actor", "use case", "association"):
            rates = f"precision {score.precision:.3f}, recall {score.recall:.3f}, F1 {score.f1:.3f}"
            print(f"{name:34}{score.label:12} {rates}")


def compare(folder: Path) -> None:
    req2uml.train([CHINESE / "train"], folder / "chinese")
    report("Chinese", req2uml.evaluate([CHINESE / "held-out"], req2uml.Options(model=folder / "chinese")))
    sentences = [as_sentence(example) for example in read_labelled([CORPUS]) if len(example.text) <= LONGEST]
    (folder / "english.bio").write_text("".join(line for s in sentences for line in bio_lines(s)), encoding="utf-8")
    req2uml.train([folder / "english.bio"], folder / "english", epochs=ENGLISH_EPOCHS)
    scores = req2uml.evaluate([], req2uml.Options(model=folder / "english"))
    report(f"English, from {len(sentences):,} sentences", scores)


def main() -> None:
    if "--default-only" not in sys.argv:
        with tempfile.TemporaryDirectory() as folder:
            compare(Path(folder))
    report("English, default model", req2uml.evaluate())


if __name__ == "__main__":
    main()
