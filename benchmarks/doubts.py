"""Fit the weights of elements/use_cases/doubt.py on the held-out corpus, and write them there. Run it after training.

They are measured with each system left out.
A use case is right if the corpus has one with its meaning and its actors in that requirement. Needs scikit-learn.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from req2uml.commands.readings import readings_of
from req2uml.commands.train import HELD_OUT
from req2uml.elements.use_cases import doubt
from req2uml.elements.use_cases.doubt import Signs, signs_of
from req2uml.elements.use_cases.namesakes import told_apart
from req2uml.ml.extraction.compose import compose_all
from req2uml.ml.records import Goal
from req2uml.options import Options
from req2uml.readers.labelled import read_labelled
from req2uml.reconcile.meaning import use_case_meaning
from req2uml.requirements import Requirement, Source


def essence(goal: Goal) -> tuple[str, frozenset[str]]:
    return use_case_meaning(goal.name).key, frozenset(goal.actors)


def rows() -> Iterator[tuple[str, Signs, bool]]:
    for file in sorted(HELD_OUT.glob("*.txt")):
        examples = read_labelled([file])
        requirements = [Requirement(each.text, Source(file.name), continues=True) for each in examples]
        found = told_apart(readings_of(requirements, Options())[0])
        labelled = told_apart(compose_all(requirements, [each.tagging for each in examples]))
        for reading, truth in zip(found, labelled, strict=True):
            for goal in reading.goals:
                yield file.name, signs_of(goal, reading), essence(goal) in map(essence, truth.goals)


def main() -> None:
    systems, signs, right = map(np.array, zip(*rows(), strict=True))
    model = LogisticRegression(C=3)
    odds = cross_val_predict(model, signs, right, groups=systems, cv=LeaveOneGroupOut(), method="predict_proba")[:, 1]
    print(f"{len(right)} use cases, {right.mean():.0%} right")
    for name, certainty in (("the tagger alone", -signs[:, 0]), ("all signs", odds)):
        first = np.argsort(certainty, kind="stable")[: len(right) // 5]
        print(f"{name}: the first fifth holds {(~right[first]).sum() / (~right).sum():.0%} of the wrong ones")
    for low in np.arange(0, 1, 0.2):
        if (band := (low <= odds) & (odds < low + 0.2)).any():
            print(f"said {odds[band].mean():.2f}, right {right[band].mean():.2f}, of {band.sum()}")
    model.fit(signs, right)
    fitted = f"_INTERCEPT = {model.intercept_[0]:.2f}\n_WEIGHTS = Signs{tuple(model.coef_[0].round(2).tolist())}"
    source = Path(doubt.__file__)
    source.write_text(re.sub(r"_INTERCEPT = .*\n.*", fitted, source.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    main()
