"""A folder with a backlog and its model. The stories have a fixed form, so that a test depends on no tagger."""

import csv
import re
import subprocess
from contextlib import contextmanager
from unittest import mock

import arranging
import pytest
from papyrus_editor import Papyrus
from uml_rules import faults

import req2uml
from req2uml.ml.records import Goal, Link, Mention, Reading

SHOP = {
    "S-1": ("Orders", "As a customer, I want to place order."),
    "S-2": ("Orders", "As a customer, I want to cancel order."),
    "S-3": ("Orders", "As a clerk, I want to approve order and print invoice."),
    "S-4": ("Orders", "Place order includes check stock."),
    "S-5": ("Orders", "Wrap gift extends place order if it is a present."),
    "S-6": ("Orders", "Pages shall load quickly."),
    "S-7": ("Stock", "As a keeper, I want to add product."),
    "S-8": ("Stock", "As a keeper, I want to check stock."),
    "S-9": ("Stock", "As a keeper, I want to count shelf."),
    "S-10": ("Stock", "As a manager, I want to view turnover."),
    "S-11": ("Stock", "A manager is a clerk."),
    "S-12": ("Accounts", "As a visitor, I want to open account."),
    "S-13": ("Accounts", "As a customer, I want to change password."),
    "S-14": ("Accounts", "As a clerk, I want to block account."),
}


_FLAGS = ("check", "resolve", "restore_deleted", "forget", "adopt", "relayout")


def _goal(words, *actors):
    verb, _, thing = words.lower().partition(" ")
    type_ = "EQ" if verb == "view" else "EI"
    return Goal(words[0].upper() + words[1:], verb, thing, actors=actors, function_type=type_)


def _reading(text):
    if match := re.fullmatch(r"As an? (.+?), I (?:want|need) to (.+?)(?:, so that (.+))?\.", text, re.DOTALL):
        goals = tuple(_goal(words, match[1]) for words in match[2].split(" and "))
        return Reading("functional", (Mention(match[1]),), goals, interaction="input", benefit=match[3])
    if match := re.fullmatch(r"(.+) (include|extend)s (.+?)(?: if (.+))?\.", text):
        source, target = _goal(match[1]), _goal(match[3])
        return Reading("functional", (), (source, target), (Link(match[2], source.name, target.name, match[4]),))
    if match := re.fullmatch(r"An? (.+) is an? (.+)\.", text):
        return Reading("other", tuple(map(Mention, match.groups())), links=(Link("generalization", *match.groups()),))
    return Reading("quality")


def _readings_of(requirements, options, progress=None):
    texts = [requirement.text for requirement in requirements]
    return [_reading(text) for text in texts], arranging.embed(texts)


@contextmanager
def fixed_readings():
    with (
        mock.patch("req2uml.commands.analyze.readings_of", _readings_of),
        mock.patch("req2uml.project.cached_tagger.embed", lambda texts, model=None: arranging.embed(texts)),
    ):
        yield


class Project:
    """The rows of the backlog are (epic, text) by id. Use it under `fixed_readings`."""

    def __init__(self, root, rows=SHOP, name="shop", summaries=False):
        self.root, self.folder, self.backlog, self.name = root, root / "model", root / "backlog.csv", name
        self.stem, self.summaries = None, summaries
        root.mkdir(parents=True, exist_ok=True)
        self.write(rows)

    @property
    def uml(self):
        return self.folder / f"{self.stem or self.name}.uml"

    @property
    def rows(self):
        with self.backlog.open(encoding="utf-8", newline="") as stream:
            return {id_: (epic, text) for id_, epic, text in list(csv.reader(stream))[1:]}

    def write(self, rows):
        with self.backlog.open("w", encoding="utf-8", newline="") as stream:
            table = [("id", "epic", "text"), *((id_, *row) for id_, row in rows.items())]
            csv.writer(stream, lineterminator="\n").writerows(table)

    def change(self, changes):
        """A text alone rewords a story, and None deletes it."""
        rows = self.rows
        rows |= {id_: (rows[id_][0], row) if isinstance(row, str) else row for id_, row in changes.items()}
        self.write({id_: row for id_, row in rows.items() if row})

    def generate(self, *, allow_removal=True, **options):
        flags = {key: options.pop(key) for key in _FLAGS if key in options}
        options = req2uml.Options(**{"output": self.folder, "name": self.name, "summaries": self.summaries} | options)
        return req2uml.generate(self.backlog, options, allow_removal=allow_removal, **flags)

    def regenerate(self, changes=None, **options):
        """Also check that the model is valid and that another run changes nothing. Return the notices."""
        self.change(changes or {})
        result = self.generate(**options)
        assert not (found := faults(self.uml)), found
        again = self.generate(
            **options | {"resolve": False, "restore_deleted": False, "recluster": False, "relayout": False}
        )
        assert not again.changed, (again.written, again.removed)
        return "\n".join(result.analysis.notices)

    def rename_files(self, stem, suffixes=(".uml", ".notation", ".di"), *, relink=True):
        """As Papyrus does, or without `relink`, a file manager."""
        old, self.stem = self.uml, stem
        for suffix in suffixes:
            file = old.with_suffix(suffix).rename(self.uml.with_suffix(suffix))
            if relink:
                file.write_bytes(file.read_bytes().replace(f'"{old.name}#'.encode(), f'"{self.uml.name}#'.encode()))

    def papyrus(self, user=""):
        return Papyrus(self.uml, user)

    def files(self):
        paths = (path for path in sorted(self.folder.rglob("*")) if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}

    def plantuml(self, stem):
        return (self.folder / "plantuml" / f"{stem}.puml").read_text(encoding="utf-8")

    def git(self, *arguments, check=True):
        settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false", "core.editor=true"]
        command = ["git", *(word for setting in settings for word in ("-c", setting)), *arguments]
        result = subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=False)
        assert not (check and result.returncode), result.stderr
        return result.stdout

    def commit(self):
        if not (self.root / ".git").exists():
            self.git("init", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "Update")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The shop, generated once, in the working directory."""
    monkeypatch.chdir(tmp_path)
    with fixed_readings():
        shop = Project(tmp_path)
        shop.generate()
        yield shop
