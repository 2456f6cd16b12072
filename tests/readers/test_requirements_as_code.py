"""StrictDoc, Doorstop and Gherkin."""

from pathlib import Path

import pytest
from readers.samples import ids, placed, reasons, texts
from support import shared

from req2uml import readers
from req2uml.errors import Req2UmlError
from req2uml.options import Options

SDOC = """[DOCUMENT]
TITLE: Gardens

[[SECTION]]
TITLE: Tenancy

[TEXT]
STATEMENT: >>>
Each node shall look like this:

[REQUIREMENT]
STATEMENT: The example shall stay one.
<<<

[[REQUIREMENT]]
UID: AL-1
TITLE: Renting
STATEMENT: >>>
A gardener shall rent
a ``free`` plot, as in [LINK: AL-3].

.. image:: plots.png
   :width: 50%
<<<
RATIONALE: Plots must not lie fallow.
RELATIONS:
- TYPE: Parent
  VALUE: AL-0

[REQUIREMENT]
UID: AL-2
STATEMENT: A gardener shall sign the lease.

[[/REQUIREMENT]]

[[/SECTION]]

[REQUIREMENT]
UID: AL-3
STATUS: Deleted
STATEMENT: A warden shall burn weeds.

[TEST_CASE]
UID: AL-4
DESCRIPTION: Rent two plots.
"""
OLDER = (
    SDOC.replace("[[SECTION]]", "[SECTION]")
    .replace("[[/SECTION]]", "[/SECTION]")
    .replace("[[", "[COMPOSITE_")
    .replace("COMPOSITE_/", "/COMPOSITE_")
    .replace("]]", "]")
    .replace("[TEXT]\nSTATEMENT: >>>", "[FREETEXT]")
    .replace("<<<", "[/FREETEXT]", 1)
)


@pytest.mark.parametrize("document", [SDOC, OLDER])
def test_a_strictdoc_document(read, document):
    intake = read("a.sdoc", document)
    assert placed(intake) == [
        ("AL-1", ("Tenancy",), "A gardener shall rent a free plot, as in AL-3."),
        ("AL-2", ("Tenancy", "Renting"), "A gardener shall sign the lease."),
    ]
    assert reasons(intake) == {"free text": 1, "rejected": 1, "test": 1}


def test_strictdocs_own_specification():
    intake = readers.read([shared("exports/strictdoc_l1.sdoc")], Options())
    assert (len(set(ids(intake))), reasons(intake)) == (69, {"free text": 14})


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (SDOC[: SDOC.index(".. image")], r"a\.sdoc:18: the text that starts here does not end"),
        (SDOC.replace("<<<", "", 1), r"a\.sdoc:8: the text that starts here does not end"),
        (SDOC[: SDOC.index("[[/SECTION")], r"a\.sdoc:4: this SECTION is never closed"),
        (SDOC + "\n[[/SECTION]]\n", "closes nothing"),
        (SDOC + "\n[DOCUMENT_FROM_FILE]\nFILE: water.sdoc\n", r"includes water\.sdoc, which is not among the inputs"),
        (SDOC + "\n[[SECTION]]\nTITLE: Deeper\n" * 60, "nested more than"),
    ],
    ids=range(6),
)
def test_a_strictdoc_document_that_is_not_whole(read, document, message):
    with pytest.raises(Req2UmlError, match=message):
        read("a.sdoc", document)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "AL001.yml",
            "level: 1.1\nref: rent_plot\nlinks:\n- SYS1: abc\ntext: |\n  Gardeners **shall**\n  rent plots.\n",
        ),
        ("AL001.md", "---\nactive: true\nlevel: 1.1\n---\n\n# Renting\n\nGardeners **shall**\nrent plots.\n"),
        ("AL001.yml", "a: &a [x, x]\nb: !!python/name:os.getcwd [*a, *a]\ntext: Gardeners shall rent plots.\n"),
    ],
)
def test_a_doorstop_item(read, name, content):
    Path(".doorstop.yml").write_text("settings: {prefix: AL}")
    assert placed(read(name, content)) == [("AL001", (), "Gardeners shall rent plots.")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("level: 1\ntext: Rule: one\n", r"AL001\.yml:2: is not valid YAML"),
        ("level: first\ntext: Dig.\n", "no outline number"),
        ("text: " + "[" * 60 + "]" * 60, "nested more than"),
    ],
    ids=range(3),
)
def test_a_damaged_doorstop_item(read, content, message):
    Path(".doorstop.yml").write_text("settings: {prefix: AL}")
    with pytest.raises(Req2UmlError, match=message):
        read("AL001.yml", content)


def test_a_rule_of_gherkin_is_a_requirement_or_a_criterion(read):
    intake = read(
        "a.feature",
        "Feature: Tenancy\n  As a gardener I want to rent a plot\n"
        "  Rule: One plot a household\n    Example: second plot\n      Then it is refused\n"
        "  Rule: A warden must sign each lease\n",
    )
    assert texts(intake) == ["As a gardener I want to rent a plot", "A warden must sign each lease"]
    criteria = ("Rule: One plot a household", "Example: second plot Then it is refused")
    assert intake.requirements[0].acceptance_criteria == criteria
