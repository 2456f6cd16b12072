"""The folder holds the old model or the new one, and nothing of the user's is lost."""

import errno
import hashlib
import itertools
import json
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import run
from uml_rules import faults

from req2uml import Req2UmlError
from req2uml.project import folder as folders

CHANGES = {"S-20": ("Orders", "As a courier, I want to deliver order."), "S-12": None, "S-13": None, "S-14": None}


def refused(project, message, **options):
    before = project.files()
    with pytest.raises(Req2UmlError, match=message):
        project.generate(**options)
    assert project.files() == before


def test_stale_files_go_and_the_users_stay(project):
    project.generate(per_package=True)
    own = {"notes.txt": b"mine", "plantuml/mine.puml": b"@startuml", "svg/logo.svg": b"<svg/>"}
    for path, content in own.items():
        (project.folder / path).write_bytes(content)
    project.regenerate(CHANGES, forget=["per_package"])
    assert own.items() <= project.files().items()
    assert not [path for path in project.files() if "accounts" in path] and not (project.folder / "packages").exists()


@pytest.mark.parametrize(
    "path", ["plantuml/orders.puml", "plantuml/accounts.puml", "packages/stock.uml", "report.html", "svg/orders.svg"]
)
def test_an_edited_file_stops_the_run_and_is_named(project, path):
    project.generate(per_package=True)
    file = project.folder / path
    file.write_bytes(file.read_bytes().replace(b"e", b"E", 1))
    project.change(CHANGES)
    refused(project, file.name, per_package=True)
    file.unlink()
    assert project.generate(per_package=True).changed


def test_a_file_of_the_users_in_the_way_is_not_overwritten(project):
    (project.folder / "plantuml" / "returns.puml").write_text("mine")
    project.change({f"R-{verb}": ("Returns", f"As a clerk, I want to {verb} return.") for verb in ("add", "view")})
    refused(project, "returns.puml")


def test_a_model_without_its_state_is_not_overwritten(project):
    (project.folder / "req2uml.state").unlink()
    refused(project, "shop.uml: exists, but no req2uml.state")


def test_eclipses_and_gits_own_files_are_left_as_the_user_has_them(project):
    for name in (".project", ".gitignore", "shop.di"):
        (project.folder / name).write_text("mine")
    project.regenerate(CHANGES)
    assert [project.files()[name] for name in (".project", ".gitignore", "shop.di")] == [b"mine"] * 3


def test_windows_line_ends_are_no_edit(project):
    project.generate(per_package=True)
    for path, content in project.files().items():
        (project.folder / path).write_bytes(content.replace(b"\n", b"\r\n"))
    assert not project.generate(per_package=True).changed
    assert project.regenerate(CHANGES) == ""
    assert "Deliver order" in project.plantuml("orders")


def test_a_locked_file_is_named_and_nothing_changes(project, monkeypatch):
    replace = Path.replace

    def locked(source, target):
        if Path(target).name == "shop.notation":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", locked)
    project.change(CHANGES)
    refused(project, "shop.notation: cannot be written.*Close the program")


def test_a_save_in_papyrus_during_the_run_is_not_overwritten(project, monkeypatch):
    commit = folders.Folder.commit

    def interrupted(*arguments):
        with project.papyrus() as files:
            files.rename("Cancel order", "Withdraw order")
        commit(*arguments)

    project.change(CHANGES)
    with monkeypatch.context() as patch, pytest.raises(Req2UmlError, match="was changed while req2uml ran"):
        patch.setattr(folders.Folder, "commit", interrupted)
        project.generate()
    project.regenerate()
    assert {"Withdraw order", "Deliver order"} <= set(project.papyrus().names("UseCase"))


def fail_at(patch, number, action, names):
    """Run `action` before that call of the functions that change the disk."""
    calls = itertools.count()

    def counting(function):
        def counted(*arguments, **options):
            if next(calls) == number:
                action()
            return function(*arguments, **options)

        return counted

    for owner, name in names:
        patch.setattr(owner, name, counting(getattr(owner, name)))


def outcomes(project, tmp_path, is_first_run):
    """The files before and after the run, and a function that goes back to before."""
    with project.papyrus() as files:
        files.rename("Cancel order", "Withdraw order")
    project.change(CHANGES)
    if is_first_run:
        shutil.rmtree(project.folder)
        project.folder.mkdir()
    old, copy = project.files(), shutil.copytree(project.folder, tmp_path / "old")
    project.generate()

    def go_back():
        shutil.rmtree(project.folder)
        shutil.copytree(copy, project.folder)

    return old, project.files(), go_back


@pytest.mark.parametrize("is_first_run", [False, True])
def test_a_full_disk_leaves_the_old_model(project, tmp_path, monkeypatch, is_first_run):
    def full():
        raise OSError(errno.ENOSPC, "No space left on device")

    old, new, go_back = outcomes(project, tmp_path, is_first_run)
    go_back()
    for number in itertools.count(0, 2):
        with monkeypatch.context() as patch:
            fail_at(patch, number, full, [(folders, "_write"), (shutil, "copy2"), (os, "replace")])
            try:
                project.generate()
                break
            except Req2UmlError as error:
                assert "No space left on device" in str(error) and project.files() == old
    assert number > 10 and project.files() == new


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("is_first_run", [False, True])
def test_after_a_kill_at_any_step_the_next_run_gives_the_new_model(project, tmp_path, monkeypatch, is_first_run):
    old, new, go_back = outcomes(project, tmp_path, is_first_run)
    for number in itertools.count(0, 1 + is_first_run):
        go_back()
        if not (child := os.fork()):
            try:
                steps = [(os, "fsync"), (os, "replace"), (Path, "unlink"), (shutil, "rmtree")]
                fail_at(monkeypatch, number, lambda: os.kill(os.getpid(), signal.SIGKILL), steps)
                project.generate()
            finally:
                os._exit(0)
        if not os.waitpid(child, 0)[1]:
            break
        left = project.files()
        assert all(left.get(path) in (old.get(path), new.get(path)) for path in old | new)
        project.generate()
        assert project.files() == new
    assert number > 10


@pytest.mark.parametrize("renamed", [1, 2])
def test_edits_to_the_files_that_a_kill_left_are_kept(project, monkeypatch, renamed):
    def die():
        raise SystemExit

    project.change(CHANGES)
    with monkeypatch.context() as patch, pytest.raises(Req2UmlError, match="cut short"):
        fail_at(patch, renamed, die, [(folders.Folder, "_step")])
        patch.setattr(folders.Folder, "_undo", lambda *arguments: False)
        project.generate()
    with project.papyrus() as files:
        files.rename("Cancel order", "Withdraw order")
        files.drag(files.views("Place order")[0], x=11)
    assert project.generate(check=True).changed
    project.regenerate()
    files = project.papyrus()
    assert files.views("Withdraw order") and files.views("Deliver order") and files.find("Open account") is None
    assert files.place(files.views("Place order")[0])[0] == 11


def test_an_update_that_the_first_release_left_half_done_is_completed(tmp_path):
    staging, before = tmp_path / folders.STAGING, hashlib.sha256(b"old").hexdigest()[:16]
    staging.mkdir()
    for name, content in {"done": "new", "due": "old", "edited": "mine"}.items():
        (tmp_path / name).write_text(content)
    for number in "12":
        (staging / number).write_text("new")
    (staging / "journal").write_text(json.dumps([[name, before, True] for name in ("done", "due", "edited")]))
    with folders.Folder(tmp_path).locked():
        assert [(tmp_path / name).read_text() for name in ("done", "due", "edited")] == ["new", "new", "mine"]
    assert not staging.exists()


def test_runs_at_once_take_turns(project):
    project.change(CHANGES)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: project.generate(), range(4)))
    assert sum(result.changed for result in results) == 1
    assert faults(project.uml) == [] and not [path for path in project.files() if path.startswith(".req2uml")]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "its end is missing"),
        (lambda text: b"", "does not start with"),
        (lambda text: b"\xff" + text, "not UTF-8"),
        (lambda text: text.replace(b"state 2", b"state 99"), "Upgrade req2uml"),
        (lambda text: text.replace(b'"}\n', b"\n", 1), r"req2uml.state:\d+: this line is damaged"),
        (lambda text: text.replace(b'{"name": "clerk"}', b"7"), "is damaged"),
        (lambda text: text.replace(b".subject:", b".subject;"), "is damaged"),
        (lambda text: text.replace(b'"plantuml/stock', b'"../stock'), "is damaged"),
        (lambda text: text.replace(b'"name"\t"shop"', b'"name"\t"../shop"'), "is damaged"),
        (lambda text: text.replace(b"\nfile", b"\n<<<<<<< HEAD\nfile", 1), r"state:\d+: has conflict markers"),
    ],
)
def test_a_damaged_state_is_refused(project, damage, message):
    state = project.folder / "req2uml.state"
    state.write_bytes(damage(state.read_bytes()))
    project.change(CHANGES)
    refused(project, message)


@pytest.mark.parametrize("value", ["7", "[]", '"text"'])
def test_no_value_in_the_state_ends_in_a_crash(project, value):
    lines = project.files()["req2uml.state"].decode().split("\n")
    first_of_section = {line.split("\t")[0]: number for number, line in enumerate(lines) if "\t" in line}
    for number in first_of_section.values():
        damaged = [*lines[:number], lines[number].rpartition("\t")[0] + f"\t{value}", *lines[number + 1 :]]
        (project.folder / "req2uml.state").write_text("\n".join(damaged))
        result = run("generate", "backlog.csv", "--check")
        assert result.exit_code < 2 or "req2uml.state: is damaged" in result.stderr


@pytest.mark.parametrize("suffix", [".uml", ".notation"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "is not a file that Papyrus can open"),
        (lambda text: b"", "is not a file that Papyrus can open"),
        (lambda text: text.replace(b"?>\n", b'?>\n<!DOCTYPE x [<!ENTITY e "text">]>\n'), "DOCTYPE"),
        (
            lambda text: text.replace(b"\n    <", b"\n<<<<<<< HEAD\n=======\n>>>>>>> other\n    <", 1),
            ":4: has conflict markers",
        ),
    ],
)
def test_a_damaged_model_is_refused(project, suffix, damage, message):
    file = project.uml.with_suffix(suffix)
    file.write_bytes(damage(file.read_bytes()))
    refused(project, f"{file.name}.*{message}")


def test_a_failed_first_run_leaves_no_folder(project):
    result = run("generate", "missing.csv", "-o", "new/model")
    assert result.exit_code == 2 and "missing.csv" in result.stderr and not Path("new").exists()


def test_check_names_what_is_stale_and_writes_nothing(project):
    shutil.rmtree(project.folder / "svg")
    assert run("generate", "backlog.csv", "--check").exit_code == 0
    project.change(CHANGES)
    before = project.files()
    result = run("generate", "backlog.csv", "--check")
    assert result.exit_code == 1 and project.files() == before
    assert {Path("model/shop.uml"), Path("model/plantuml/accounts.puml")} <= set(map(Path, result.stdout.splitlines()))
    assert run("generate", "backlog.csv", "-o", "other", "--check").exit_code == 1 and not Path("other").exists()


def test_check_finds_an_edit_that_plantuml_does_not_show_yet(project):
    with project.papyrus() as files:
        files.rename("Cancel order", "Withdraw order")
    assert "plantuml/orders.puml" in project.generate(check=True).written
