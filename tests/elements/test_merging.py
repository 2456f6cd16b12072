import pytest
from arranging import arranged, ids, performers, relations, remark, story
from support import labelled

from req2uml.commands.analyze import arrange
from req2uml.options import Options


def actors_of(*names):
    return sorted(ids(arranged([story(name, f"View page{n}") for n, name in enumerate(names)]).model.actors))


@pytest.mark.parametrize(
    "names",
    [
        ("administrator", "admin", "Admins", "ADMINS"),
        ("system administrator", "sysadmin", "systems admin", "SystemAdmin"),
        ("shift leader", "shift-leader", "shiftleader", "ShiftLeader"),
        ("librarian", "libarian"),
        ("customer", "customer", "cusotmer", "custoner"),
        ("technician", "technician", "technicien"),
        ("head of department", "department head"),
        ("organizer", "organizer", "organiser"),
        ("sales representative", "sales rep"),
    ],
)
def test_spellings_are_one_actor(names):
    assert actors_of(*names) == [names[0]]


@pytest.mark.parametrize(
    "names",
    [
        ("trainer", "trainee"),
        ("employer", "employee"),
        ("shipper", "shopper"),
        ("picker", "packer"),
        ("fireman", "foreman"),
        ("farmer", "framer"),
        ("courier", "carrier"),
        ("auditor", "editor", "author"),
        ("registered user", "unregistered user"),
        ("level 1 agent", "level 2 agent"),
        ("PM", "project manager", "product manager"),
        ("GP", "GPS"),
        ("harbour master", "HM"),
        ("administrator", "site administrator"),
        ("operator A", "operator B"),
    ],
)
def test_distinct_roles_stay_apart(names):
    assert actors_of(*names) == sorted(names)


@pytest.mark.parametrize(
    "names",
    [
        ("Add user", "Create new user", "Add a user", "Add users"),
        ("Edit profile", "Update own profile", "Modify profile"),
        ("Log in", "Sign in", "Log in to system"),
        ("View order status", "Display status of order"),
        ("List orders", "View list of orders", "See order list"),
        ("Send email", "Send e-mail"),
        ("Analyse sample", "Analyze sample"),
        ("Find ticket", "Search for tickets"),
    ],
)
def test_one_function_asked_for_twice_is_one_use_case(names):
    model = arranged([story(f"role{n}", name) for n, name in enumerate(names)]).model
    (use_case,) = model.use_cases.values()
    assert len(use_case.actor_ids) == len(use_case.requirement_keys) == len(names)


@pytest.mark.parametrize(
    "names",
    [
        ("Add user", "Delete user", "Edit user", "View user", "Add user to group"),
        ("Log in", "Log out", "Check in guest", "Check out guest"),
        ("Publish page", "Unpublish page", "Import page", "Export page"),
        ("Cancel order", "Delete order", "View order", "List orders", "View order details"),
        ("Compile C++", "Compile C#", "Compile C"),
        ("Select plan A", "Select plan B", "Select plan"),
        ("Import format 1.2", "Import format 12"),
        ("Move money to account", "Move money from account"),
        ("添加用户", "删除用户", "किताब देखें", "कातिब देखें"),
    ],
)
def test_different_functions_stay_apart(names):
    assert sorted(ids(arranged([story("clerk", name) for name in names]).model.use_cases)) == sorted(names)


def test_one_requirement_that_says_it_twice_has_one_goal():
    (entry,) = arranged([story("clerk", "Add invoice", "Create invoice")]).entries
    assert len(entry.reading.goals) == 1


def test_relations_of_labelled_text_join_the_merged_elements():
    analysis = arrange(
        *labelled(
            "input | [Closing|EI includes2] a [till|O1] always involves [counting|EI] the [cash|O2].\n"
            "input | While [reserving|EI] a [van|O1], [renters|A] may"
            " [add|EI extends1] a [trolley|O2] if [one is free|C2].\n"
            "input | A [renter|A] can [book|EI] a [van|O].\n"
            "input | A [foreman|A] is a [mechanic|G] who can [approve|EI] [repairs|O].\n"
        ),
        Options(),
    )
    assert relations(analysis) == {
        ("Close till", "include", "Count cash"),
        ("Add trolley", "extend", "Book van"),
        ("foreman", "generalization", "mechanic"),
    }
    (extend,) = (relation for relation in analysis.model.relations.values() if relation.type == "extend")
    assert (extend.extension_point, extend.condition) == ("Add trolley", "one is free")


def test_no_cycle_and_no_self_inclusion():
    steps = [
        ("Pack box", "Weigh box"),
        ("Weigh box", "Label box"),
        ("Label box", "Pack box"),
        ("Add box", "Create box"),
    ]
    analysis = arranged([story("packer", *step, links=[("include", *step)]) for step in steps])
    assert len(analysis.model.relations) == 2


@pytest.mark.parametrize(
    ("specific", "general", "holds"),
    [
        ("premium customer", "customer", True),
        ("senior manager", "manager", True),
        ("curator of maps", "curator", True),
        ("fleet manager", "manager", False),
        ("assistant curator", "curator", False),
        ("anonymous user", "user", False),
        ("non-member", "member", False),
        ("customer adviser", "customer", False),
    ],
)
def test_generalization_by_name(specific, general, holds):
    found = relations(arranged([story(specific, "View map"), story(general, "Print map")]))
    assert found == ({(specific, "generalization", general)} if holds else set())


def test_default_actor_takes_only_use_cases_without_one():
    rows = [story(None, "Export log"), story(None, "View log"), story("user", "Clear log"), story("nurse", "View log")]
    assert performers(arranged(rows, default_actor="Users")) == {
        "Export log": ["user"],
        "Clear log": ["user"],
        "View log": ["nurse"],
    }


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("Interns must not remove invoices.", "functional", ["Delete invoice"]),
        ("Invoices shall be printed at 600 dpi.", "quality", ["Print invoice"]),
        ("Searches shall take under a second.", "quality", ["Search archive"]),
        ("Signing in needs a second factor.", "quality", ["Log in"]),
        ("A printed invoice is kept in the basement.", "quality", []),
        ("The service shall run on Linux.", "quality", []),
        ("This chapter is about printing invoices.", "other", []),
    ],
)
def test_constraints_attach_to_the_use_case_that_they_name(text, kind, expected):
    rows = [story("clerk", name) for name in ("Delete invoice", "Print invoice", "Search archive", "Log in")]
    analysis = arranged([*rows, remark(text, kind)])
    assert [analysis.model.use_cases[id_].name for id_ in analysis.entries[-1].constrained_ids] == expected
    assert len(analysis.model.use_cases) == 4


def test_repeated_ids_and_identical_texts_are_all_kept():
    rows = [story("clerk", "Add fee", id="A"), story("clerk", "Waive fee", id="A"), *[story("clerk", "View fee")] * 2]
    analysis = arranged(rows)
    assert len(analysis.model.entries) == 4
    assert [entry.id for entry in analysis.entries[:2]] == ["A", "A"]
    assert analysis.entries[2].id != analysis.entries[3].id
