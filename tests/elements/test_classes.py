"""The domain's classes: what is found, and that it lasts through edits, corrections and regeneration."""

import shutil

import pytest
from marked_up import MarkedUp
from support import run, run_json
from uml_rules import eclipse_faults

import req2uml
from req2uml.corrections import Add, Ignore, Merge, Rename

FOUND = {"Boat", "Permit", "Day permit", "Berth", "Invoice", "Invoice line"}


@pytest.fixture
def marina(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with MarkedUp(tmp_path).tagger() as project:
        yield project


def classes(project, *arguments):
    return {each["name"]: each for each in run_json("analyze", project.backlog, *arguments)["classes"]}


def attributes(found):
    return {each["name"]: each["type"] for each in found["attributes"]}


def test_the_class_model_of_a_text(marina):
    found, document = classes(marina), run_json("analyze", marina.backlog)
    assert found.keys() == FOUND
    assert attributes(found["Boat"]) == {"hull": "Boat hull", "length": "Real", "name": "String"}
    assert attributes(found["Permit"]) == {"expiry date": "Date"}
    assert (attributes(found["Day permit"]), found["Day permit"]["generals"]) == ({"tide": None}, ["Permit"])
    assert found["Boat"]["requirements"] == ["M-1", "M-2", "M-6", "M-8"]
    assert found["Permit"]["used_by"] == {"Renew permit": "U", "Issue permit for boat": "C"}
    assert document["enumerations"] == [{"name": "Boat hull", "literals": ["steel", "wood"]}]
    assert {(*each["ends"], each["name"], *each["multiplicities"]) for each in document["class_associations"]} == {
        ("Boat", "Permit", "holds", None, "1..*"),
        ("Permit", "Berth", "is issued for", None, "1"),
        ("Invoice", "Invoice line", "lists", None, "0..10"),
    }


def test_a_noun_is_a_class_wherever_it_stands(marina):
    lines = [
        "other | Each [crane|K:a] has a [reach|F of:a].",
        "other | Every crane serves two berths, whose [depth|F] is noted (e.g. at the [fuel dock|K:a] [gauge|F of:a]).",
        "other | Each [warden|K:a] has a first and [last name|F of:a].",
    ]
    marina.change({f"N-{at}": marina.row(line) for at, line in enumerate(lines)})
    found, associations = classes(marina), run_json("analyze", marina.backlog)["class_associations"]
    assert found.keys() == FOUND | {"Crane", "Warden"}
    assert attributes(found["Berth"]).keys() == {"depth"}
    assert attributes(found["Warden"]).keys() == {"first name", "last name"}
    stated = {(*each["ends"], each["name"], *each["multiplicities"]) for each in associations}
    assert {("Crane", "Berth", "serves", None, "2"), ("Warden", "Invoice", "creates", None, None)} <= stated


def read(marina, text):
    """The classes and associations of these lines alone."""
    marina.write({f"N-{at}": marina.row(line) for at, line in enumerate(text.strip().splitlines())})
    document = run_json("analyze", marina.backlog)
    found = {each["name"]: set(attributes(each)) for each in document["classes"]}
    return found, {frozenset(each["ends"]) for each in document["class_associations"]}, document["enumerations"]


def test_an_attribute_goes_to_the_class_that_the_wording_names(marina):
    found, associations, _ = read(
        marina,
        """
other | A [tug|K:a] pulls [barges|K with:a], whose [tonnage|F of:a] and [date of survey|F] are noted.
other | A [tug|K:a] has a [cabin|K with:a], the [width|F of:a] of which is known.
other | For a [tug|K:a] we need the [telephone number|F of:a] and [e-mail address|F] of each [pilot|K].
input | As a [pilot|A K], I want to [enter|EI] a [speed|O F] for a [tug|K], and my [rank|F].
other | A [pilot|K:a] has a [favourite tug|F of:a], [details|F of:a] and a [brief description|F of:a].
""",
    )
    assert found == {
        "Barge": {"tonnage", "survey date"},
        "Cabin": {"width"},
        "Pilot": {"phone number", "email", "rank", "description"},
        "Tug": {"speed"},
    }
    assert {"Pilot", "Tug"} in associations


def test_what_is_done_to_a_class_gives_its_status(marina):
    found, _, enumerations = read(
        marina,
        """
input | A [warden|A] can [approve|EI] or [reject|EI] a [permit|O K].
other | A [permit|K] may be suspended.
other | An [invoice|K:a] shows whether it is [settled|F of:a].
other | An [invoice|K:a] has a [status|F:b of:a]: [open|E of:b] or [settled|E of:b].
input | A [skipper|A] can [pay|EI] an [invoice|O K] or [view|EQ] a [berth|O K].
""",
    )
    assert found == {"Permit": {"status"}, "Invoice": {"status"}, "Berth": set()}
    assert {each["name"]: each["literals"] for each in enumerations} == {
        "Permit status": ["approved", "rejected", "suspended"],
        "Invoice status": ["open", "settled"],
    }


def test_other_names_of_a_class_are_no_classes(marina):
    found, associations, _ = read(
        marina,
        """
other | A [work order|K:a] (WO) has a [title|F of:a], and a [work order|K] is free.
other | A [WO|K:a] has a [deadline|F of:a].
other | The [work order|K:a] replaces an older [order|K:b with:a] with a [price|F of:b].
other | A [work order|K:a] is for one [pontoon|K with:a], such as [Alder|K:b] or [Birch|K isa:b].
other | A [pontoon|K:a] has a [length|F of:a], and a [pontoon|K] floats.
input | A [warden|A] can [add|EI] a [potnoon|O K].
other | The [pontoon record|K:a] has a [colour|F of:a].
other | Each [type of pontoon|K:a] has a [depth|F of:a].
other | A [pontoon light|K:a] has a [wattage|F of:a].
other | An [environment check|K:a] has a [result|F of:a].
other | An [environmental check|K:a] has a [date|F of:a].
""",
    )
    assert found == {
        "Work order": {"title", "deadline", "price"},
        "Pontoon": {"length", "colour", "depth"},
        "Pontoon light": {"wattage"},
        "Environment check": {"result", "date"},
    }
    assert associations == {frozenset(("Work order", "Pontoon")), frozenset(("Pontoon", "Pontoon light"))}


def test_a_common_word_that_is_once_taken_for_a_class_is_none(marina):
    found, *_ = read(
        marina, "other | The [works|K] close." + "".join(f"\nother | Work stops at {n}." for n in range(300))
    )
    assert not found


def test_no_file_is_a_mere_role_or_a_photo_of_something(marina):
    read(
        marina,
        """
other | A [warden|K:a] has a [name|F of:a].
input | As a [warden|A K], I want to [add|EI] a [boat|O K].
input | As a [warden|A K], I want to [add|EI] a [photo|O K:a] [to a [boat|K with:a]|M].
""",
    )
    size = req2uml.size(req2uml.analyze([marina.backlog]).model)
    assert [(each.name, len(each.class_ids)) for each in size.data_functions] == [("Boat", 2)]
    assert [each.name for each in size.possible_data] == ["Warden"]


@pytest.mark.parametrize(
    "lines",
    [
        ["[invite|EI] a [skipper|O K]", "[greet|EI] a [skipper|O K]"],
        ["[upload|EI] a [version|O K]", "[view|EQ] [versions|O K]"],
        ["[write|EI] a [leaflet|O K]"],
        ["[add|EI] a [pennant|O K] [to a [boat|K]|M]", "[moor|EI] a [boat|O K] [at a [quay|K]|M]"],
        ["[enable|EI] the [tracker|O K]", "[disable|EI] the [tracker|O K]", "[view|EQ] [trackers|O K]"],
    ],
)
def test_no_file_is_counted_on_weak_signs(marina, lines):
    stories = [f"input | As a [skipper|A], I want to {line}." for line in ("[register|EI] a [boat|O K]", *lines)]
    read(marina, "\n".join(stories))
    assert [each.name for each in req2uml.size(req2uml.analyze([marina.backlog]).model).data_functions] == ["Boat"]


def test_synonyms_are_one_class_and_kinds_share_an_attribute(marina):
    found, *_ = read(
        marina,
        """
other | A [customer|K:a] has a [name|F of:a], and [customers|K] own [boats|K:b].
input | As a [warden|A], I want to [delete|EI] [clients|O K].
other | There are two kinds of [boats|K:a]: [yachts|K isa:a] and [tugs|K isa:a].
other | [Yachts|K] and [tugs|K:a] have a [length|F of:a], and [tugs|K:b] have a [power|F of:b].
""",
    )
    assert found == {"Customer": {"name"}, "Boat": {"length"}, "Yacht": set(), "Tug": {"power"}}


def test_a_summary_touches_no_class_itself(marina):
    verbs = ("edit", "suspend", "transfer")
    lines = (f"input | As a [warden|A], I want to [{verb}|EI] a [berth|O K]." for verb in verbs)
    marina.change({f"N-{at}": marina.row(line) for at, line in enumerate(lines)})
    assert "Manage berths" in {each["part_of"] for each in run_json("analyze", marina.backlog)["use_cases"]}
    assert set(classes(marina)["Berth"]["used_by"].values()) == {"R", "U"}


def test_steps_and_a_glossary_tell_of_classes_and_leave_no_text(marina):
    step = marina.row("input | The [warden|A] [adds|EI] a [mooring|O K].")[1]
    entry = marina.row("other | [Pontoon|K:a]: a floating walkway, which has a [load limit|F of:a].")[1]
    unused = marina.row("other | [Dredger|K:a]: a vessel for digging, which has a [bucket size|F of:a].")[1]
    demand = marina.row("output | The system shall [display|EQ] each [pontoon|O] on a map.")[1]
    file = marina.root / "specification.md"
    file.write_text(
        f"# Harbour\n\n## 1 Glossary\n\n{entry}\n\n{unused}\n\n## 2 Functional requirements\n\n{demand}\n\n"
        f"## 3 Use cases\n\n### UC-1 Welcome guest\n\nActors: Warden\n\nMain flow:\n\n1. {step}\n"
        "2. The system confirms.\n"
    )
    found = {each["name"]: each for each in run_json("analyze", file)["classes"]}
    assert found.keys() == {"Mooring", "Pontoon"}
    assert found["Mooring"]["used_by"] == {"Welcome guest": "C"}
    assert attributes(found["Pontoon"]) == {"load limit": None}
    assert len(found["Pontoon"]["requirements"]) == 1
    run("generate", file)
    assert not [path for path, content in marina.files().items() if b"floating" in content]


def test_a_new_model_has_classes_and_an_existing_one_on_request(marina):
    marina.generate(classes=False)
    marina.regenerate(forget=["classes"])
    assert not marina.papyrus().all("Class")
    assert run("generate", "--classes").exit_code == 0
    marina.regenerate(forget=["classes"])
    assert set(marina.papyrus().names("Class")) == FOUND
    assert not eclipse_faults(marina.folder)
    marina.regenerate(classes=False)
    assert "Domain" not in marina.papyrus().names("Package")


def test_edits_are_kept_shown_and_compared(marina, tmp_path):
    marina.generate()
    before = shutil.copytree(marina.folder, tmp_path / "before")
    with marina.papyrus() as papyrus:
        papyrus.rename(papyrus.find("Permit", "Class"), "Licence")
        papyrus.delete(papyrus.find("Berth", "Class"))
        papyrus.delete(papyrus.find("length", "Property"))
        crane = papyrus.add("Class", "Crane", papyrus.find("Domain", "Package"))
        papyrus.add("Property", "reach", crane, "ownedAttribute")
    line = "other | A [crane|K:a] has a [reach|F of:a] and a [model|F of:a], and lifts [boats|K with:a]."
    assert "you deleted them in Papyrus: class 'Berth'" in marina.regenerate({"M-20": marina.row(line)})
    found = classes(marina)
    assert found.keys() == FOUND - {"Permit", "Berth"} | {"Licence", "Crane"}
    assert attributes(found["Crane"]).keys() == {"reach", "model"}
    assert attributes(found["Boat"]).keys() == {"hull", "name"}
    assert found["Licence"]["used_by"]["Renew permit"] == "U"
    changes = req2uml.diff(before, marina.folder).changes
    assert {(each.action, each.name) for each in changes if each.kind == "class"} == {
        ("renamed", "Licence"),
        ("removed", "Berth"),
        ("changed", "Boat"),
        ("added", "Crane"),
    }
    assert ("added", "Crane lifts Boat") in {(each.action, each.name) for each in changes}
    difference = req2uml.diff(before, marina.folder)
    for picture in (req2uml.render_diff_svg(difference), req2uml.render_diff_plantuml(difference)):
        assert all(name in picture for name in ("Crane", "Berth", "Permit)", "lifts"))
        assert "Invoice line" not in picture


def test_a_class_keeps_its_id_when_it_is_reworded_everywhere(marina):
    marina.generate()
    id_ = classes(marina)["Berth"]["id"]
    lines = {
        "M-3": "other | A [permit|K:a] has an [expiry date|F of:a] and is issued for exactly one [slip|K with:a].",
        "M-9": "output | As a [warden|A], I want to [view|EQ] [slips|O K].",
        "M-10": "output | As a [warden|A], I want to [search|EQ] [slips|O K].",
    }
    marina.change({key: marina.row(line) for key, line in lines.items()})
    assert marina.generate(check=True).changed
    marina.regenerate()
    assert classes(marina)["Slip"]["id"] == id_


def test_corrections_apply_and_are_undone(marina):
    marina.generate()
    before = marina.files()["marina.uml"]
    corrections = (
        Rename(domain_class="boats", to="Vessel"),
        Merge(domain_classes=("Permit", "Day permit")),
        Ignore(domain_class="Invoice line"),
        Add(domain_class="Fuel pump", attributes=("price",)),
        Add(domain_class="Berth", attributes=("depth",)),
        Ignore(domain_class="Lighthouse"),
    )
    assert "there is no domain class 'Lighthouse'" in marina.regenerate(corrections=corrections)
    domain = marina.generate(corrections=corrections).analysis.model.domain
    assert {each.name: [row.name for row in each.attributes] for each in domain.classes.values()} == {
        "Vessel": ["hull", "length", "name"],
        "Permit": ["expiry date", "tide"],
        "Berth": ["depth"],
        "Invoice": [],
        "Fuel pump": ["price"],
    }
    marina.regenerate()
    assert [
        line for line in marina.files()["marina.uml"].splitlines() if line not in before and b"req2uml" not in line
    ] == []


def test_two_branches_that_each_add_to_a_class_are_joined(marina):
    marina.generate()
    marina.commit()
    lines = {
        "ours": "other | A [boat|K:a] has a [draught|F of:a].",
        "theirs": "other | A [boat|K:a] has a [flag|F of:a].",
    }
    rows = {name: marina.row(line) for name, line in lines.items()}
    original = marina.rows
    for name, row in rows.items():
        marina.git("checkout", "-b", name, "main")
        marina.regenerate({name: row})
        marina.commit()
    marina.git("merge", "ours", check=False)
    marina.write(original | rows)
    assert "Conflict" not in marina.regenerate(resolve=True)
    assert attributes(classes(marina)["Boat"]).keys() == {"draught", "flag", "hull", "length", "name"}
