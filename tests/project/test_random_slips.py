"""Random edits in Papyrus outlast stale saves, wrong inputs and renames."""

import os
import random

import pytest
from random_work import Work

from req2uml import Req2UmlError

FARM = {"X-1": ("Farm", "As a farmer, I want to feed cow.")}


def stale_save(project, work):
    def runs():
        for _ in range(work.rng.randint(1, 2)):
            work.change_backlog(project)
            project.generate()

    work.edit(project, meanwhile=runs)


def wrong_input(project, work):
    work.edit(project)
    project.generate()
    rows, before = project.rows, project.files()
    project.write(work.rng.choice([FARM, dict(list(rows.items())[:3])]))
    with pytest.raises(Req2UmlError, match="--allow-removal"):
        project.generate(allow_removal=False)
    assert project.files() == before
    project.generate()
    project.write(rows)


def rename(project, work):
    work.edit(project)
    if work.rng.random() < 0.5:
        project.name, project.stem = f"m{next(work.names)}", None
    else:
        project.rename_files(f"f{next(work.names)}", relink=work.rng.random() < 0.5)


def texts(project):
    """What the requirements say in the model, but for texts that the user has edited or that stay as obsolete."""
    files = project.papyrus()
    current = [node for node in files.all("UseCase") if "Obsolete" not in files.stereotypes(node)]
    bodies = (body.text.partition("\n")[0] for node in current for body in node.iterfind("ownedComment/body"))
    return {body for body in bodies if not body.startswith("<")}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "3"))))
def test_nothing_is_lost(project, seed):
    work = Work(rng := random.Random(seed))
    for slip in rng.sample([stale_save, stale_save, wrong_input, rename], 4):
        work.log.append(slip.__name__)
        slip(project, work)
        project.regenerate()
        assert work.losses(project) == [], work.log
        assert texts(project) <= {f"{id_}: {text}" for id_, (_, text) in project.rows.items()}, work.log
        work.forget_moves()
