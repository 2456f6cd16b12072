"""What a review writes to `req2uml.toml`."""

import tomllib
from pathlib import Path

import pytest
from lxml import html
from support import run

from req2uml.commands.review.session import Session
from req2uml.errors import Req2UmlError
from req2uml.project.config import load_config

FILE = Path("req2uml.toml")
BY_HAND = """\
# The shop
inputs = [
  "backlog.csv",
]

[[rename]]  # as the users say
use-case = 'Count shelf'
to = "Count bins"   # agreed in May

# Audits
[[move]]
use_case = [
  "Count bins",  # yearly
  "Add product",  # monthly
]
to = [
"Audits"]

[lint]
ignore = []

# The second
[[rename]]
actor = "keeper"
to = "storeman"
"""


def correct(session, name, /, **values):
    lines = "".join(f"{key} = {value!r}\n" for key, value in values.items())
    session.correct(f"[[{name}]]\n{lines}", name)
    assert session.status["notices"] == ()


def tables():
    document = tomllib.loads(FILE.read_text("utf-8-sig"))
    return {name: tables for name, tables in document.items() if name not in ("version", "inputs", "output", "lint")}


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_comments_order_and_line_ends_stay(session, start, newline):
    def saved(text):
        return (start + text.replace("\n", newline)).encode()

    FILE.write_bytes(saved(BY_HAND.rstrip()))
    correct(session, "rename", use_case="Count bins", to="Tally bins")
    correct(session, "move", use_case="Add product", to="Orders")
    wanted = BY_HAND.replace("Count bins", "Tally bins").replace('  "Add product",  # monthly\n', "")
    assert FILE.read_bytes() == saved(f'{wanted}\n[[move]]\nuse_case = "Add product"\nto = "Orders"\n')
    session.undo()
    session.undo()
    assert FILE.read_bytes() == saved(BY_HAND.rstrip())
    with pytest.raises(Req2UmlError, match="nothing to undo"):
        session.undo()


RELATION = {"type": "association", "source": "clerk", "target": "Count shelf"}
PAIR = ["Open account", "Block account"]


@pytest.mark.parametrize(
    ("steps", "wanted"),
    [
        ([("rename", {"actor": "keeper", "to": "picker"}), ("rename", {"actor": "picker", "to": "keeper"})], {}),
        ([("relate", RELATION), ("unrelate", RELATION)], {}),
        ([("merge", {"use_cases": PAIR}), ("split", {"use_case": PAIR[0], "into": PAIR})], {}),
        ([("summary", {"name": "Keep", "use_cases": PAIR}), ("summary", {"name": "Keep", "use_cases": []})], {}),
        (
            [
                ("retype", {"requirement": "S-9", "kind": "other"}),
                ("read", {"requirement": "S-9", "use_cases": ["Go"]}),
            ],
            {"read": [{"requirement": "S-9", "use_cases": ["Go"]}]},
        ),
        (
            [("retype", {"use_case": "Count shelf", "function_type": type_}) for type_ in ("EO", "EQ", "EQ")],
            {"retype": [{"use_case": "Count shelf", "function_type": "EQ"}]},
        ),
        (
            [
                ("rename", {"package": "Stock", "to": "Depot"}),
                ("move", {"requirement": "S-2", "to": "Depot/Back"}),
                ("rename", {"package": "Depot", "to": "Store"}),
            ],
            {"rename": [{"package": "Stock", "to": "Store"}], "move": [{"requirement": "S-2", "to": "Store/Back"}]},
        ),
    ],
)
def test_a_change_of_mind_changes_the_earlier_correction(session, steps, wanted):
    for name, values in steps:
        correct(session, name, **values)
    assert tables() == wanted


def test_a_correction_that_was_edited_by_hand_is_not_undone(session):
    correct(session, "ignore", actor="visitor")
    correct(session, "rename", actor="keeper", to="picker")
    FILE.write_text(FILE.read_text("utf-8").replace("picker", "packer"), "utf-8")
    with pytest.raises(Req2UmlError, match="edited by hand"):
        session.undo()
    session.undo()
    assert tables() == {"rename": [{"actor": "keeper", "to": "packer"}]}


@pytest.mark.parametrize(
    "lines",
    ["", "[[", 'output = "elsewhere"', "[size]\nrules = 1", '[[rename]]\nactor = "keeper"', "[[ignore]]\nactor = []"],
)
def test_only_whole_corrections_are_written(session, lines):
    with pytest.raises(Req2UmlError):
        session.correct(lines, "")
    assert not FILE.exists()


def test_the_file_keeps_no_correction_that_the_model_did_not_get(session, project):
    correct(session, "ignore", actor="visitor")
    before, view = FILE.read_bytes(), project.folder / "plantuml" / "stock.puml"
    view.write_text("mine")
    with pytest.raises(Req2UmlError, match=r"stock\.puml"):
        correct(session, "rename", actor="keeper", to="picker")
    assert (FILE.read_bytes(), view.read_text()) == (before, "mine")


def test_an_input_that_is_cut_off_during_the_review_removes_nothing(session, project):
    before = project.files()
    project.write(dict(list(project.rows.items())[:3]))
    with pytest.raises(Req2UmlError, match="missing from the input"):
        correct(session, "ignore", actor="customer")
    assert project.files() == before


def test_the_new_file_serves_generate_and_its_inputs_are_followed(session, project):
    correct(session, "ignore", requirement=["S-9", "S-13"])
    assert run("generate", "--check").exit_code == 0
    Path("more.txt").write_text("As a courier, I want to fetch parcel.\n")
    FILE.write_text(FILE.read_text("utf-8").replace('"backlog.csv"', '"backlog.csv", "more.txt"'), "utf-8")
    session.watch()
    session.watch()
    assert b"Fetch parcel" in session.page and b"Count shelf" not in session.page


def test_a_linked_file_stays_a_link(project):
    Path("real.toml").write_text('inputs = ["backlog.csv"]\n')
    FILE.symlink_to("real.toml")
    config = load_config()
    correct(Session(config.inputs, config.options), "ignore", actor="visitor")
    assert FILE.is_symlink() and "visitor" in Path("real.toml").read_text()


def test_the_reports_instructions_lead_to_a_corrected_model(project):
    command = "generate", "backlog.csv", "-o", "other"
    run(*command)
    said = html.parse("other/report.html").find(".//*[@id='result']/p").text_content()
    assert "make it in the folder where you run req2uml. Then repeat your req2uml generate command" in said
    FILE.write_text('[[rename]]\nactor = "keeper"\nto = "picker"\n')
    assert run(*command).exit_code == 0
    assert "picker" in Path("other/model.uml").read_text("utf-8")
