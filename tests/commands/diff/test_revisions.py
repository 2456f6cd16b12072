import shlex
import shutil
import sys
from pathlib import Path

import pytest
from support import run, run_json

ADDED = "added  use case 'View order' in Orders: customer; EQ; S-15"


@pytest.fixture
def repository(project):
    """The branch `topic` adds a story, and `main` has since removed one."""
    project.commit()
    project.git("switch", "-c", "topic")
    project.regenerate({"S-15": ("Orders", "As a customer, I want to view order.")})
    project.commit()
    project.git("switch", "main")
    project.regenerate({"S-9": None})
    project.commit()
    return project


def use_cases(*arguments):
    changes = run_json("diff", *arguments)["changes"]
    return [f"{change['action']} {change['name']}" for change in changes if change["kind"] == "use case"]


def test_revisions_ranges_and_paths(repository):
    assert use_cases() == []
    assert use_cases("HEAD~1") == use_cases("HEAD~1", "model/shop.uml") == ["removed Count shelf"]
    assert use_cases("main", "topic") == use_cases("main..topic") == ["added Count shelf", "added View order"]
    assert use_cases("main...topic") == use_cases("...topic") == ["added View order"]
    assert use_cases("main~1:model/shop.uml", "topic:model") == ["added View order"]
    repository.regenerate({"S-2": None})
    assert use_cases() == ["removed Cancel order"]


def test_from_another_folder(repository, monkeypatch, tmp_path_factory):
    Path("req2uml.toml").write_text('output = "model"\n')
    monkeypatch.chdir("model/plantuml")
    assert use_cases("HEAD~1") == use_cases("HEAD~1", "..") == ["removed Count shelf"]
    monkeypatch.chdir(tmp_path_factory.mktemp("outside"))
    assert use_cases("HEAD~1", repository.folder) == ["removed Count shelf"]
    assert use_cases("main...topic", "--folder", repository.folder) == ["added View order"]


def test_a_revision_without_a_model_is_empty(repository):
    repository.git("rm", "-r", "model")
    shutil.rmtree("model", ignore_errors=True)
    repository.commit()
    result = run("diff", "HEAD", "topic")
    assert "added  use case 'Place order'" in result.stdout
    assert "HEAD:model has no model" in result.stderr
    assert (
        "Neither main nor topic has a model in elsewhere"
        in run("diff", "main", "topic", "--folder", "elsewhere").stderr
    )


@pytest.mark.parametrize("revision", ["mian", "main...topci", "main:nothing", "--output=stolen", ""])
def test_an_unknown_revision(repository, revision):
    result = run("diff", "--", revision)
    assert result.exit_code == 2
    assert "no such file, folder or git revision" in result.stderr
    assert not list(repository.root.rglob("stolen*"))


def test_as_gits_diff_driver(repository):
    Path(".gitattributes").write_text("*.uml diff=req2uml\n*.profile.uml !diff\n")
    command = shlex.quote(str(Path(sys.executable).with_name("req2uml")))
    repository.git("config", "diff.req2uml.command", f"{command} diff --git --")
    shown = repository.git("diff", "main...topic")
    assert "diff --req2uml a/model/shop.uml b/model/shop.uml\n" + ADDED in shown
    assert "+S-15,Orders" in shown
    assert "<ownedUseCase" not in shown
    first = repository.git("show", "--ext-diff", "main~1", "--", "*.uml")
    assert "added  use case 'Place order'" in first
    repository.git("mv", "model/shop.uml", "model/new name.uml")
    assert "a/model/shop.uml b/model/new name.uml\nremoved  use case" in repository.git("diff", "-M", "HEAD~1")


def test_the_driver_never_ends_gits_diff(project):
    Path("cut.uml").write_bytes(project.uml.read_bytes()[:900])
    result = run("diff", "--git", "--", "-m.uml", project.uml, "1a", "100644", "cut.uml", "00", "100644")
    assert result.exit_code == 0
    assert "Not compared: b/-m.uml: is not a file that Papyrus can open" in result.stdout
    assert "--resolve" in run("diff", "--git", "model/shop.uml").stdout
    deleted = run("diff", "--git", "shop.uml", project.uml, "1a", "100644", "/dev/null", ".", ".")
    assert "removed  use case 'Place order'" in deleted.stdout
