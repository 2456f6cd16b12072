"""The temporal paper's comparison on the corpus: words with parts of speech, with frames, and with both.

python benchmarks/papers_temporal.py [--default-only]
"""

import re
import sys
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from req2uml.commands.readings import readings_of
from req2uml.ml.extraction.model_files import CORPUS, HELD_OUT
from req2uml.ml.languages.en import frames
from req2uml.ml.languages.en.stems import terms
from req2uml.ml.languages.en.story_heuristics import english
from req2uml.options import Options
from req2uml.readers.labelled import read_labelled
from req2uml.requirements import Requirement, Source

PAPER = Path(__file__).parents[2] / "shared" / "papers" / "temporal-frames.txt"
CLASSIFIERS = {
    "decision tree": DecisionTreeClassifier(random_state=0),
    "logistic regression": LogisticRegression(solver="liblinear", random_state=0),
    "random forest": RandomForestClassifier(20, random_state=0),
    "SVM": LinearSVC(random_state=0),
}
FEATURES = {"words + PoS": ("word", "pos"), "words + frames": ("word", "frame"), "all three": ("word", "pos", "frame")}


def describe(texts: list[str]) -> list[dict[str, list[str]]]:
    tagged = english().pipe(texts, disable=["parser", "lemmatizer", "attribute_ruler"])
    return [
        {
            "word": terms(text),
            "pos": [token.tag_ for token in tokens if not token.is_punct],
            "frame": [found.frame for found in frames.shipped().evoked(text)],
        }
        for text, tokens in zip(texts, tagged, strict=True)
    ]


def figures(labels: np.ndarray, found: np.ndarray) -> str:
    return f"accuracy {accuracy_score(labels, found):.3f}, F1 {f1_score(labels, found):.3f}"


def retrieve(holds: np.ndarray, labels: np.ndarray, folds: list, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Whatever evokes one of the `count` frames of time that best tell temporal sentences in the other folds."""
    found = np.zeros(len(labels), dtype=bool)
    for known, unknown in folds:
        best = np.argsort(-(labels[known] @ holds[known]) / (holds[known].sum(axis=0) + 20), kind="stable")[:count]
        found[unknown] = holds[unknown][:, best].any(axis=1)
    return found, best


def compare(held_out: list[str], held_out_labels: np.ndarray, worked: list[str]) -> None:
    corpus = read_labelled([CORPUS])
    labels = np.array([bool(example.tagging.pattern) for example in corpus])
    rows = describe([example.text for example in corpus] + held_out + worked)
    folds = list(GroupKFold(10).split(labels, groups=[example.system for example in corpus]))
    print(f"{len(corpus):,} requirements; always answering no: {figures(labels, np.zeros_like(labels))}")
    for features, kinds in FEATURES.items():
        bags = [[f"{kind}:{value}" for kind in kinds for value in row[kind]] for row in rows]
        vectorizer = CountVectorizer(analyzer=list, min_df=3).fit(bags[: len(corpus)])
        known, unknown = vectorizer.transform(bags[: len(corpus)]), vectorizer.transform(bags[len(corpus) :])
        for name, classifier in CLASSIFIERS.items():
            folded = cross_val_predict(classifier, known, labels, cv=folds)
            unseen, examples = np.split(classifier.fit(known, labels).predict(unknown), [len(held_out)])
            print(
                f"{features:15}{name:20}10 folds: {figures(labels, folded)}; "
                f"held out: {figures(held_out_labels, unseen)}; paper's examples: {examples.sum()}/{len(worked)}"
            )
    vectorizer = CountVectorizer(analyzer=list, binary=True, lowercase=False, vocabulary=sorted(frames.TIME_FRAMES))
    holds = vectorizer.fit_transform([row["frame"] for row in rows[: len(corpus)]]).toarray().astype(np.float32)
    for count in (1, 2, 3, 4, 6, 8):
        found, best = retrieve(holds, labels, folds, count)
        print(f"retrieval by {', '.join(vectorizer.get_feature_names_out()[best])}: {figures(labels, found)}")


def worked_examples() -> list[str]:
    """The temporal requirements of the paper's Table 1, if the paper lies beside the checkout."""
    paper = PAPER.read_text(encoding="utf-8") if PAPER.exists() else ""
    table = re.search(r"^Under FERPA.*^Organizations[^.]*\.", paper, re.MULTILINE | re.DOTALL)
    return re.split(r"(?<=\.)\s+(?=[A-Z])", table[0]) if table else []


def main() -> None:
    examples, worked = read_labelled([HELD_OUT]), worked_examples()
    texts, labels = [e.text for e in examples], np.array([bool(e.tagging.pattern) for e in examples])
    if "--default-only" not in sys.argv:
        compare(texts, labels, worked)
    readings, _ = readings_of([Requirement(text, Source("corpus")) for text in texts + worked], Options())
    unseen, found = np.split(np.array([bool(reading.timing) for reading in readings]), [len(texts)])
    print(f"default model, held out: {figures(labels, unseen)}; paper's examples: {found.sum()}/{len(worked)}")


if __name__ == "__main__":
    main()
