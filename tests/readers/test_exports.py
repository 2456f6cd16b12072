"""Real exports of the tools."""

import pytest
from readers.samples import ids, reasons
from support import shared

from req2uml import readers
from req2uml.options import Options


def export(name):
    return readers.read([shared(f"exports/{name}")], Options())


@pytest.mark.parametrize(
    ("name", "count", "left_out"),
    [
        ("jira_cloud_epics.csv", 17, {"epic or feature": 17, "task": 2, "subtask": 94}),
        ("jira_healthapp.csv", 24, {}),
        ("azure_devops_demo.csv", 73, {"epic or feature": 57, "task": 9}),
        ("doors_user.reqif", 3, {}),
        ("enterprise_architect.reqif", 3, {}),
        ("polarion.reqif", 58, {"heading": 43}),
        ("polarion.reqifz", 1, {"heading": 1}),
    ],
)
def test_each_item_of_an_export_is_read_or_counted(name, count, left_out):
    intake = export(name)
    assert (len(intake.requirements), reasons(intake)) == (count, left_out)
    assert all(ids(intake))


def test_a_word_specification():
    intake = export("srs_issue_tracker.docx")
    assert len(intake.requirements) == 16
    assert {"background", "metadata or caption"} <= set(reasons(intake))


def test_a_pdf_specification():
    intake = export("srs_digital_home.pdf")
    assert {requirement.source.page for requirement in intake.requirements} >= set(range(5, 14))
    assert reasons(intake)["page header or footer"] == 14
    assert sum((key or "").startswith("4.") for key in ids(intake)) == 42
