"""A slip on the command line costs nothing."""

import shutil
from pathlib import Path

import pytest
from projects import SHOP
from support import run

import req2uml

RENAME = '[[rename]]\nuse_case = "Cancel order"\nto = "Withdraw order"\n'


def generate(*arguments):
    result = run("generate", *arguments)
    assert result.exit_code == 0, result.stderr
    return result.stderr


def refused(project, *arguments):
    before = project.files()
    result = run("generate", *arguments)
    assert result.exit_code == 2 and project.files() == before
    return result.stderr


def test_the_api_analyzes_as_the_last_run_did(project):
    generate("backlog.csv", "--default-actor", "night shift")
    shutil.copy("backlog.csv", "other.csv")

    def actors(file, **options):
        return {actor.name for actor in req2uml.analyze(file, req2uml.Options(**options)).model.actors.values()}

    assert "night shift" in actors("backlog.csv", output=Path("model"))
    assert "night shift" not in actors("backlog.csv", output=Path("model"), default_actor="porter")
    assert "night shift" not in actors("backlog.csv") | actors("other.csv", output=Path("model"))


def test_inputs_and_options_hold_until_they_are_forgotten(project):
    generate("backlog.csv", "--default-actor", "night shift", "--per-package")
    before = project.files()
    assert "As in the last run: backlog.csv --default-actor 'night shift'" in generate()
    assert not req2uml.generate().changed and project.files() == before
    assert "night shift" in run("analyze").stdout
    assert "Removed: actor 'night shift'." in generate("--forget", "default-actor", "--no-per-package")
    assert "As in the last run: backlog.csv --name shop --no-summaries\n" in generate()
    assert not Path("model/packages").exists()
    assert "no option 'colour' to forget" in refused(project, "--forget", "colour")


def test_a_typed_option_holds_until_the_setting_is_changed(project):
    def actors(setting, *arguments):
        Path("req2uml.toml").write_text(setting)
        generate(*arguments)
        return {"boss", "temp", "intern"} & set(project.papyrus().names("Actor"))

    assert actors('default_actor = "boss"', "--default-actor", "temp") == actors('default_actor = "boss"') == {"temp"}
    assert actors('default_actor = "intern"') == {"intern"}
    assert actors("") == set()


def test_an_option_that_version_1_knew_by_name_only_is_asked_for(project):
    state = project.folder / "req2uml.state"
    state.write_bytes(state.read_bytes().replace(b'"settings"\t{', b'"settings"\t{"given": ["default_actor"], '))
    assert "was last generated with --default-actor" in refused(project)
    generate("--forget", "default-actor")
    generate()


@pytest.mark.parametrize("config", ["req2uml.toml", "settings/shop.toml"])
def test_the_model_knows_its_corrections_from_any_folder(project, tmp_path_factory, monkeypatch, config):
    Path(config).parent.mkdir(exist_ok=True)
    Path(config).write_text(RENAME)
    generate("--config", config, "-o", "model")
    moved = shutil.copytree(project.root, tmp_path_factory.mktemp("moved") / "clone")
    Path(config).unlink()
    assert "toml: is gone, and the model was generated with it" in refused(project)
    generate("--forget", "config")
    monkeypatch.chdir(moved.parent)
    Path("req2uml.toml").write_text('default_actor = "stranger"')
    assert "is up to date" in generate("-o", "clone/model")
    assert not req2uml.generate("clone/backlog.csv", req2uml.Options(output=moved / "model")).changed
    monkeypatch.chdir(moved / "model")
    assert "is up to date" in generate() and b"Withdraw order" in Path("shop.uml").read_bytes()


def test_a_file_of_settings_that_still_exists_can_be_forgotten(project):
    Path("trial.toml").write_text(RENAME)
    generate("--config", "trial.toml")
    assert not req2uml.generate().changed and "Withdraw order" in project.papyrus().names("UseCase")
    generate("--forget", "config")
    assert not req2uml.generate().changed and "Cancel order" in project.papyrus().names("UseCase")


def test_a_first_run_from_elsewhere_finds_the_file_that_names_the_model(project):
    Path("team").mkdir()
    Path("team/req2uml.toml").write_text(RENAME)
    generate("backlog.csv", "-o", "team/model")
    assert b"Withdraw order" in Path("team/model/model.uml").read_bytes()


def test_an_input_outside_the_repository_is_neither_stored_nor_out_of_date(project, tmp_path_factory):
    project.commit()
    download = shutil.copy(project.backlog, tmp_path_factory.mktemp("downloads"))
    generate(download, "--check")
    generate(download)
    assert b"downloads" not in project.files()["req2uml.state"] and "No input was given" in refused(project)


def test_an_unusual_loss_must_be_confirmed_and_every_loss_is_named(project):
    project.change({"S-2": None})
    assert "Removed: requirement S-2, use case 'Cancel order'." in generate()
    project.write(dict(list(SHOP.items())[:7]))
    assert "7 of the model's 13 requirements are missing" in (message := refused(project)) and "S-8" in message
    with pytest.raises(req2uml.Req2UmlError, match="allow_removal=True"):
        req2uml.generate()
    assert run("generate", "--check").exit_code == 1
    assert "package 'Accounts'" in generate("--allow-removal")


def test_the_wrong_column_is_a_loss_too(project):
    assert "--allow-removal" in refused(project, "--text-column", "epic", "--parent-column", "text")


def test_an_input_is_never_overwritten(project):
    from req2uml import readers
    from req2uml.commands import analyze

    read = readers.read
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(analyze.readers, "read", lambda inputs, *rest: read(inputs[0], *rest))
        project.change({"S-2": None})
        assert "report.html: is an input" in refused(project, "backlog.csv", "model/report.html")


def test_a_model_in_the_users_own_folder_hides_none_of_their_files(project):
    own = {"svg/logo.svg": b"<svg/>", "docs/other.uml": b"<x/>\r\n", "plantuml/mine.puml": b"@startuml"}
    for path, content in own.items():
        Path(path).parent.mkdir()
        Path(path).write_bytes(content)
    generate("backlog.csv", "-o", ".")
    project.commit()
    assert project.git("ls-files", "svg", "report.html").split() == ["svg/logo.svg"] and Path("svg/orders.svg").exists()
    assert project.git("check-attr", "--all", "docs/other.uml") == ""
    assert all(Path(path).read_bytes() == content for path, content in own.items())


@pytest.mark.parametrize("name", ["x" * 300, "new/" + "x" * 300, "x/" * 3000], ids=len)
def test_an_overlong_folder_name_gives_a_message(project, name):
    assert "name too long" in refused(project, "backlog.csv", "-o", name).lower()
    assert not Path("new").exists() and not Path("x").exists()
