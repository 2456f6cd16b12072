"""The generated files are valid, and the same for the same requirements."""

import os
import random
import subprocess
import sys

import pytest
from papyrus_editor import Papyrus, id_of, kind_of
from projects import SHOP, Project, fixed_readings
from random_work import Work
from sample_models import HOSTILE
from support import EXAMPLES, ROOT, run, shared
from uml_rules import eclipse_faults, faults

from req2uml.commands.diff.sources import read_file
from req2uml.corrections import Retype
from req2uml.papyrus import xmi

PACKAGE_NAMES = ("../x", "CON", "a/b", "a\\b", "Größe", "overview", "x" * 300, "a b", "a-b", "...", "req2uml.profile")


def hostile_project(root):
    rows = {
        f"H-{number}": (PACKAGE_NAMES[number % len(PACKAGE_NAMES)], f"As a {name}, I want to tag {name} ]]> {number}.")
        for number, name in enumerate((*HOSTILE, "bell\x07", "tab\there", "😀"))
    }
    return Project(root, rows, name='R&D <"shop"> #1 100%')


def test_the_model_holds_what_the_requirements_say(project):
    files = project.papyrus()
    assert files.names("Package") == files.names("Component") == ["Accounts", "Orders", "Stock"]
    assert [node.get("name") for node in files.subject("Accounts")] == [
        "Block account",
        "Change password",
        "Open account",
    ]
    assert len(files.associations("clerk", "Print invoice")) == 1 and not files.associations("keeper", "Print invoice")
    assert files.find("Open account").findtext("ownedComment/body") == f"S-12: {SHOP['S-12'][1]}"
    assert files.find("Place order").find("include").get("addition") == id_of(files.find("Check stock"))
    assert files.find("Wrap gift", "UseCase").findtext("extend/condition/specification/body") == "it is a present"
    assert files.find("manager").find("generalization").get("general") == id_of(files.find("clerk"))
    assert files.find("S-6").findtext("specification/body") == SHOP["S-6"][1]
    assert faults(project.uml) == []


def test_the_profile_carries_ids_types_weights_and_timing(project):
    timed = Retype(requirement="S-10", timing="period", function_type="EO", interaction="output")
    project.generate(corrections=(timed,))
    files = project.papyrus()
    tags = files.stereotypes("View turnover")["Function"]
    assert [tags.get(tag) for tag in ("functionType", "weight", "interaction")] == ["EO", "5", "output"]
    assert [(value.tag, value.text) for value in tags] == [("requirements", "S-10"), ("timing", "period")]
    assert list(files.stereotypes("S-6")) == ["Quality"]


def test_every_element_is_on_a_diagram(project):
    files = project.papyrus()
    kinds = ("Actor", "UseCase", "Package", "Component", "Association", "Include", "Extend", "Generalization")
    assert [kind_of(node) for node in files.all(*kinds) if not files.views(node)] == []
    for diagram in files.diagrams():
        assert diagram.get("type") == "UseCase"
        assert diagram.find("styles[@diagramKindId='org.eclipse.papyrus.uml.diagram.useCase']/owner") is not None


def test_the_model_reads_back_as_it_was_written(project):
    written, read = project.generate().analysis.model, read_file(project.uml)
    assert (read.packages, read.relations) == (written.packages, written.relations)
    assert {id_: (u.name, u.package_id, u.actor_ids, u.function_type) for id_, u in read.use_cases.items()} == {
        id_: (u.name, u.package_id, u.actor_ids, u.function_type) for id_, u in written.use_cases.items()
    }


def test_files_that_papyrus_saved_are_written_back_unchanged():
    samples = [file for file in shared("eclipse/samples").rglob("*") if file.suffix in (".uml", ".notation")]
    contents = {file.name: file.read_bytes().replace(b"\r\n", b"\n") for file in samples}
    changed = [name for name, text in contents.items() if b"".join(xmi.serialize(xmi.parse(text, name))) != text]
    # That one was indented by hand.
    assert len(samples) > 10 and changed == ["UseCaseDiagram.notation"]


def test_each_export_is_a_valid_model_of_its_package(project):
    project.generate(per_package=True)
    exports = {stem: project.folder / "packages" / f"{stem}.uml" for stem in ("orders", "stock", "accounts")}
    assert [fault for file in exports.values() for fault in faults(file)] == []
    assert Papyrus(exports["accounts"]).names("UseCase") == ["Block account", "Change password", "Open account"]
    assert Papyrus(exports["orders"]).views("Check stock")


def test_hostile_names_stay_text_and_inside_the_folder(tmp_path):
    with fixed_readings():
        project = hostile_project(tmp_path)
        result = project.generate(per_package=True)
        assert not project.generate(per_package=True).changed
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backlog.csv", "model"]
    paths = list(project.files())
    assert len({path.casefold() for path in paths}) == len(paths) and max(map(len, paths)) < 100
    assert not [path for path in paths if path.count("/") > 1 or set(path) & set('\\<>:"|?*') or "/con." in path]
    files = Papyrus(result.model_file)
    assert files.model.get("name") == project.name and faults(result.model_file) == []
    names = [actor.name.replace("\x07", "\ufffd") for actor in result.analysis.model.actors.values()]
    assert len(names) > len(HOSTILE) - 3 and files.names("Actor") == sorted(names)


def test_the_order_of_rows_plays_no_part(project, tmp_path):
    shuffled = dict(random.Random(1).sample(sorted(SHOP.items()), len(SHOP)))
    other = Project(tmp_path / "other", shuffled)
    other.generate()
    assert other.files() | {"report.html": b""} == project.files() | {"report.html": b""}
    project.write(shuffled)
    assert not project.generate(check=True).changed


_PLAY = """
import pathlib, random, projects, random_work
with projects.fixed_readings():
    project, work = projects.Project(pathlib.Path()), random_work.Work(random.Random(3))
    for _ in range(3):
        project.generate(per_package=True)
        work.edit(project)
        work.change_backlog(project)
    project.generate(per_package=True, by_meaning=True)
"""


def test_the_hash_seed_plays_no_part(tmp_path):
    outcomes = []
    for seed in ("1", "2"):
        project = Project(tmp_path / seed)
        environment = os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": str(ROOT / "tests")}
        subprocess.run([sys.executable, "-c", _PLAY], cwd=project.root, env=environment, check=True)
        outcomes.append(project.files())
    assert "shop.uml" in outcomes[0] and outcomes[0] == outcomes[1]


@pytest.mark.parametrize("name", ["web shop (v2)", "Größe", "CON", "a.profile", "req2uml"])
def test_any_name_gives_files_that_find_each_other(project, name):
    project.name = name
    model_file = project.generate().model_file
    assert faults(model_file) == [] and Papyrus(model_file).model.get("name") == name


def test_eclipse_accepts_examples_hostile_names_and_edited_models(tmp_path):
    result = run(
        "generate", EXAMPLES / "backlog.txt", "-o", tmp_path / "example", "--name", "web shop", "--per-package"
    )
    assert result.exit_code == 0 and result.stdout == "" and "Read " in result.stderr
    assert faults(tmp_path / "example" / "web shop.uml") == []
    with fixed_readings():
        hostile_project(tmp_path / "hostile").generate()
        project, work = Project(tmp_path / "edited"), Work(random.Random(11))
        project.generate()
        for number in range(5):
            work.edit(project)
            work.change_backlog(project)
            project.generate(per_package=number == 4)
    assert eclipse_faults(tmp_path) == []


@pytest.mark.parametrize("encoding", ["GBK", "Shift_JIS", "UTF-16"])
def test_a_file_is_read_in_the_encoding_that_it_declares(encoding):
    content = f'<?xml version="1.0" encoding="{encoding}"?>\n<uml:Model name="客房"/>'.encode(encoding)
    assert xmi.parse(content, "team.uml").children[0].attributes["name"] == "客房"
