"""What users stored with the first release opens whole."""

import shutil
import subprocess
from pathlib import Path

import pytest
from papyrus_editor import Papyrus, id_of
from random_work import facts
from support import ROOT, run, run_json
from uml_rules import faults

from req2uml.ml.extraction import model_files

RELEASED = ROOT / "tests" / "fixtures" / "release-1"
MODEL = Path("model/marina.uml")


@pytest.fixture(autouse=True)
def marina(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED / "marina", tmp_path / "marina"))


def generate(*arguments):
    result = run("generate", *arguments)
    assert result.exit_code == 0, result.stderr
    assert faults(MODEL) == [] and run("generate", "--check").exit_code == 0
    return result.stderr


def test_the_model_keeps_its_ids_edits_corrections_and_places():
    before = Papyrus(MODEL)
    assert "you deleted them in Papyrus: use case 'Close jetty'" in generate()
    files = Papyrus(MODEL)
    assert facts(before).keys() <= facts(files).keys()
    assert files.names("UseCase") == before.names("UseCase") and files.names("Class") == ["Vessel"]
    assert {"Reserve mooring", "Issue receipt"} <= set(files.names("UseCase"))
    assert files.stereotypes("View tank level")["Function"].get("functionType") == "EO"
    assert {id_: box[:2] for id_, box in files.bounds().items()} == {
        id_: box[:2] for id_, box in before.bounds().items()
    }


def test_a_requirement_that_was_removed_then_returns_with_its_id_and_shape():
    generate()
    with Path("backlog.csv").open("a", encoding="utf-8") as backlog:
        backlog.write('M-9,Fuel,"As an owner, I want to sell the Osprey pump."\n')
    generate()
    files = Papyrus(MODEL)
    [view] = files.views("_xyQfOzVmgQTLlRU3vItEnw")
    assert (files.place(view)[0], view.get("lineColor")) == (47, "255")
    assert id_of(files.find("owner")) == "_0InutIRSZPUQCj-bPqck0w"


def test_the_ignored_requirement_is_followed_through_a_renumbering():
    backlog = Path("backlog.csv")
    backlog.write_text(backlog.read_text("utf-8").replace("M-5", "M-50"), "utf-8")
    assert "names 'M-5', which is now 'M-50'" in generate()
    assert b"Kestrel" not in MODEL.read_bytes()


def test_the_state_loses_the_words_of_what_is_left_out():
    generate()
    state = Path("model/req2uml.state").read_text("utf-8").lower()
    assert state.startswith("req2uml state 2\n") and "kestrel" not in state and "osprey" not in state


def test_a_copy_that_papyrus_opened_before_the_upgrade_can_be_saved():
    with Papyrus(MODEL) as files:
        with Path("backlog.csv").open("a", encoding="utf-8") as backlog:
            backlog.write('M-11,Fuel,"As an attendant, I want to order diesel."\n')
        generate()
        files.rename("Cancel booking", "Give up booking")
    generate()
    files = Papyrus(MODEL)
    assert files.views("Order diesel") and files.views("Give up booking") and files.find("Close jetty") is None


def test_the_character_model_reads():
    Path("shop.txt").write_text("顾客可以浏览商品。", encoding="utf-8")
    [found] = run_json("analyze", "shop.txt", "--model", RELEASED / "characters")["requirements"]
    assert (found["actors"], [use_case["name"] for use_case in found["use_cases"]]) == (["顾客"], ["浏览商品"])


def test_the_tagger_reads():
    folder = shutil.copytree(RELEASED / "tagger", Path("tagger"))
    is_shipped = model_files.read_settings(folder)["digest"] == model_files.read_settings(model_files.SHIPPED)["digest"]
    for name in ("tokenizer.json", "sentences.onnx", "arguments.onnx"):
        if is_shipped:
            shutil.copy(model_files.SHIPPED / name, folder)
            continue
        stored = subprocess.run(["git", "show", f"21b877a:ml/weights/{name}"], cwd=ROOT, capture_output=True)
        if stored.returncode:
            pytest.skip("needs the repository's history")
        (folder / name).write_bytes(stored.stdout)
    found = run_json("analyze", "--model", folder)["requirements"]
    assert (found[1]["actors"], found[1]["use_cases"][0]["name"]) == (["skipper"], "Cancel booking")
