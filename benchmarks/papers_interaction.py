"""Interaction types of the held-out systems' functional requirements, by word2vec and each of the paper's classifiers.

python benchmarks/papers_interaction.py [--default-only]
"""

import sys
import time

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from req2uml.ml.extraction import forest
from req2uml.ml.extraction.model_files import CORPUS, HELD_OUT
from req2uml.ml.extraction.tagger import Tagger
from req2uml.ml.extraction.tagging import INTERACTIONS
from req2uml.readers.labelled import read_labelled

CLASSIFIERS = {
    "random forest": forest.random_forest(),
    "naive Bayes": GaussianNB(),
    "SVM": make_pipeline(StandardScaler(), SVC()),
    "logistic regression": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    "nearest neighbours": make_pipeline(StandardScaler(), KNeighborsClassifier()),
}


def report(name: str, labels: list[str], found: list[str], since: float) -> None:
    precision, recall, f1, _ = precision_recall_fscore_support(labels, found, labels=INTERACTIONS, average="macro")
    seconds = time.process_time() - since
    print(f"{name:20} macro precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f} ({seconds:.1f} CPU-seconds)")


def compare(texts: list[str], labels: list[str]) -> None:
    corpus, start = read_labelled([CORPUS]), time.process_time()
    vectors = forest.train_vectors(example.text for example in corpus)
    typed = [example for example in corpus if example.tagging.interaction]
    known, unknown = forest.features(vectors, [example.text for example in typed]), forest.features(vectors, texts)
    print(
        f"{len(typed):,} to learn from, {len(texts)} to score; word2vec: {time.process_time() - start:.1f} CPU-seconds"
    )
    for name, classifier in CLASSIFIERS.items():
        start = time.process_time()
        report(name, labels, classifier.fit(known, [e.tagging.label for e in typed]).predict(unknown), start)


def main() -> None:
    examples = [example for example in read_labelled([HELD_OUT]) if example.tagging.interaction]
    texts, labels = [example.text for example in examples], [example.tagging.label for example in examples]
    if "--default-only" not in sys.argv:
        compare(texts, labels)
    start = time.process_time()
    # Unlike the others, the default model can also miss by calling a requirement no function at all.
    report("default model", labels, [tagging.label for tagging, _ in Tagger().tag(texts)], start)


if __name__ == "__main__":
    main()
