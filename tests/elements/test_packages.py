import pytest
from arranging import arranged, homes, ids, remark, story, topic


def two_sections(first=("Billing",), second=("Fleet",)):
    return [*topic("clerk", "invoice", under=first), *topic("driver", "truck", under=second)]


def names(analysis):
    return set(homes(analysis).values())


def test_epics_are_the_packages_and_loose_requirements_join_them():
    analysis = arranged([*two_sections(), story("clerk", "Archive invoice"), remark("A driver finds a truck fast.")])
    assert names(analysis) == {"Billing", "Fleet"}
    assert homes(analysis)["Archive invoice"] == "Billing"
    assert analysis.entries[-1].package_id == ids(analysis.model.packages)["Fleet"]


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("3.2 Billing", "Billing"),
        ("3.2.1. Billing", "Billing"),
        ("B) Billing", "Billing"),
        ("IV. Billing", "Billing"),
        ("Epic: Billing", "Billing"),
        ("Epic 12 - Billing", "Billing"),
        ("FIN-7 Billing", "Billing"),
        ("3D printing", "3D printing"),
        ("24 hour support", "24 hour support"),
        ("A/B testing", "A/B testing"),
        ("B2B: orders", "B2B: orders"),
        ("Feature flags", "Feature flags"),
        ("Users", "Users"),
        ("计费", "计费"),
    ],
)
def test_headings_lose_their_numbers_only(heading, name):
    assert names(arranged(two_sections((heading,)))) == {name, "Fleet"}


@pytest.mark.parametrize(
    "above",
    [("Haulage office",), ("Haulage office", "3 Specific requirements", "3.2"), ("User stories",), ("Sprint 4",)],
)
def test_titles_and_generic_headings_are_no_packages(above):
    assert names(arranged(two_sections((*above, "Billing"), (*above, "Fleet")))) == {"Billing", "Fleet"}


@pytest.mark.parametrize("headings", [("Must have", "Nice to have"), ("Release 1", "Release 2"), ("Office", "Office")])
def test_without_subjects_the_meaning_decides(headings):
    assert homes(arranged(two_sections(headings[:1], headings[1:]))) == homes(arranged(two_sections((), ())))


def test_the_titles_of_several_files_tell_them_apart():
    rows = [*topic("clerk", "invoice", under="Billing", file="a.md"), *topic("driver", "truck", under="Fleet")]
    assert names(arranged(rows)) == {"Billing", "Fleet"}


def test_sections_nest_unless_they_are_small():
    rows = [
        *two_sections(("Billing", "Invoices")),
        *topic("clerk", "refund", under=("Billing", "Refunds")),
        story("clerk", "Set rate", under=("Billing", "Rates")),
    ]
    assert names(arranged(rows)) == {"Billing", "Billing/Invoices", "Billing/Refunds", "Fleet"}


def test_a_heading_for_each_requirement_leaves_no_litter():
    singles = [story("clerk", f"{verb} invoice", under=verb + "ing") for verb in ("Send", "Void", "Sort", "Mail")]
    analysis = arranged([*two_sections(), *singles, remark("We are a small firm.", "other", under=("Our history",))])
    assert set(ids(analysis.model.packages)) == {"Billing", "Fleet"}


def test_an_epic_known_by_its_key_is_named_by_meaning():
    found = homes(arranged(two_sections(("FIN-1",), ("FIN-2",))))
    assert "invoice" in found["Add invoice"].lower()
    assert len(set(found.values())) == 2


def test_loose_requirements_on_another_subject_get_a_package():
    found = homes(arranged([*two_sections(), *topic("cook", "recipe")]))
    assert len({found[f"{verb} recipe"] for verb in ("Add", "View", "Print")} - {"Billing", "Fleet"}) == 1


def test_by_meaning_overrules_the_headings():
    assert homes(arranged(two_sections(), by_meaning=True)) == homes(arranged(two_sections((), ())))


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_the_number_of_packages(count):
    model = arranged([*two_sections(), *topic("cook", "recipe")], packages=count).model
    assert sum(not package.parent_id for package in model.packages.values()) == count


@pytest.mark.parametrize("rows", [[], [remark("Chapter one.", "other")], [story("clerk", "Add fee")]])
def test_tiny_inputs(rows):
    assert len(arranged(rows, packages=3).model.packages) == len(rows)


@pytest.mark.parametrize(
    "heading",
    ["Performance requirements", "External interface requirements", "Non-function attributes", "No Subsystem"],
)
def test_headings_of_a_template_name_no_subject(heading):
    found = names(arranged(two_sections((heading,))))
    assert "Fleet" in found
    assert heading not in found


def test_a_function_joins_no_package_of_quality_requirements():
    rules = [remark(f"As a keeper, I want to restart pump {number} fast.", under=("Uptime",)) for number in range(3)]
    analysis = arranged([*two_sections(), *rules, story("keeper", "Restart pump")])
    assert "Uptime" in ids(analysis.model.packages)
    assert homes(analysis)["Restart pump"] != "Uptime"
