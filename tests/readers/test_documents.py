"""Whole documents: what each block is, and the model that follows."""

import random

import pytest
from readers.samples import ids, paragraph, pdf, placed, table, texts, typed, word
from support import EXAMPLES, run, run_json

import req2uml

SPECIFICATION = (EXAMPLES / "use-cases.md").read_text("utf-8")
STEPS = ["The diver picks a boat.", "The system lists the free seats.", "The diver confirms a seat."]
FIELDS = [
    ("Goal", "A diver gets a seat on a boat trip."),
    ("Primary actor", "Diver"),
    ("Preconditions", "The diver is signed in."),
]
NUMBERED = [f"{number}. {step}" for number, step in enumerate(STEPS, start=1)]
POST = ("Postconditions", "The seat is taken.")
INLINE = ["UC-7: Reserve seat", *map(": ".join, FIELDS), "Main flow:", *NUMBERED, ": ".join(POST)]


@pytest.fixture
def found(tmp_path):
    def found(content, name="a.md"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return run_json("analyze", tmp_path / name)

    return found


def actors_of(document):
    return {use_case["name"]: sorted(use_case["actors"]) for use_case in document["use_cases"]}


def names(records):
    return sorted(record["name"] for record in records)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\n".join(INLINE)),
        ("a.pdf", pdf(typed(INLINE[:1], size=14, bold=True) + typed(INLINE[1:], top=130))),
        (
            "a.md",
            "\n\n".join(
                ["# Use case UC-7: Reserve seat"]
                + [f"## {name}\n\n{value}" for name, value in [*FIELDS, ("Basic flow", "\n".join(NUMBERED)), POST]]
            ),
        ),
        (
            "a.docx",
            word(
                table(
                    ("Use case ID", "UC-7"),
                    ("Use case name", "Reserve seat"),
                    *FIELDS,
                    ("Normal flow", "".join(map(paragraph, NUMBERED))),
                    POST,
                )
            ),
        ),
    ],
    ids=["lines", "pdf", "headings", "table"],
)
def test_a_described_use_case_is_one_in_every_layout(found, name, content):
    (use_case,) = found(content, name)["use_cases"]
    assert (use_case["name"], use_case["requirements"], use_case["actors"]) == ("Reserve seat", ["UC-7"], ["diver"])
    assert [(step["text"], step["actor"]) for step in use_case["flow"]] == list(
        zip(STEPS, ["diver", None, "diver"], strict=True)
    )
    assert (use_case["goal"], use_case["preconditions"]) == (FIELDS[0][1], [FIELDS[2][1]])
    assert use_case["postconditions"] == [POST[1]]


def in_template(template, titles=("Seat Reservation", "Tank Refill", "Trip Closure")):
    """Three use cases with the same three steps."""
    front = "# Dive centre\n\n## 1 Purpose\n\nThe centre keeps its bookings on paper today.\n\n## 2 Working methods\n\n"
    return front + "\n\n".join(template.format(*STEPS, title=title, n=n) for n, title in enumerate(titles, start=1))


@pytest.mark.parametrize(
    "template",
    [
        "### DC/0{n}0 - {title}\n\nCarried out by: Diver\n\nRoutine:\n\n1. {0}\n2. {1}\n3. {2}",
        "### Business process: {title}\n\nActor: Diver\n\nFlow:\n\n- {0}\n- {1}\n- {2}",
        "### Thread {n}\n\nName: {title}\n\nActor: Diver\n\nSteps: 1) {0} 2) {1} 3) {2}",
        "### Use case {n}: {title}\n\nActor: Diver\n\n| Diver | System |\n|---|---|\n| 1. {0} | |\n| 3. {2} | 2. {1} |",
        "### Use case {n}: {title}\n\nActor: Diver\n\n| Flow | |\n|---|---|\n"
        "| Stimulus: | {0} |\n| Response: | {1} |\n| Stimulus: | {2} |",
        "### Use case {n}: {title}\n\nAs a diver, I want to get this done.\n\nMain flow:\n\n1. {0}\n2. {1}\n3. {2}",
        "### Use case {n}: {title}\n\nMain flow:\n\n1. {0}\n2. {1}\n3. {2}",
    ],
    ids=["own fields", "bullets", "run in", "two columns", "dialogue", "story", "no actors"],
)
def test_use_cases_in_the_authors_own_template(found, template):
    use_cases = found(in_template(template))["use_cases"]
    assert names(use_cases) == ["Seat Reservation", "Tank Refill", "Trip Closure"]
    for use_case in use_cases:
        assert ([step["text"] for step in use_case["flow"]], use_case["actors"]) == (STEPS, ["diver"])


def test_a_use_case_without_fields_does_not_swallow_the_next(found):
    lines = ["3.1 Use case: Tank Refill", "The system shall log each refill.", "3.2 Use case: Seat Reservation"]
    use_cases = found("\n\n".join(lines + INLINE[1:]), "a.txt")["use_cases"]
    assert {each["name"]: len(each["flow"]) for each in use_cases} == {"Tank Refill": 0, "Seat Reservation": 3}


def test_initials_stand_for_their_role(found):
    text = "The Dive Instructor (hereafter DI) has a tablet.\n\n" + "\n".join(INLINE[:1] + INLINE[4:])
    assert names(found(text.replace("The diver", "The DI"), "a.txt")["actors"]) == ["dive instructor"]


def test_a_rule_inside_a_use_case_is_traced_to_it(found):
    rule = "A seat must not be sold twice."
    (use_case,) = (document := found("\n".join(INLINE).replace(POST[1], rule), "a.txt"))["use_cases"]
    assert [each for each in document["requirements"] if each["text"].endswith(rule)]
    assert use_case["postconditions"] == [rule]


def test_the_description_of_a_feature_is_kept_in_a_long_document(read):
    told = "There is also a way to lend a wetsuit for {} days. It comes back to the shelf by itself at night."
    features = (
        f"## 3.{n} System feature {n}\n\nWetsuits of size {n}\n\n### 3.{n}.1 Description\n\n{told.format(n)}\n\n"
        f"### 3.{n}.2 Requirements\n\nThe system shall count wetsuits of size {n}.\n\n"
        for n in range(1, 13)
    )
    requirements = read("a.md", "# 3 System features\n\n" + "".join(features)).requirements
    assert sum("lend a wetsuit" in each.text for each in requirements) == 12
    assert requirements[-1].structure[-1] == "Wetsuits of size 12"


def test_a_specification_gives_the_model_that_it_describes(found):
    document = found(SPECIFICATION)
    assert names(document["actors"]) == ["applicant", "plot holder", "site warden"]
    packages = {use_case["name"]: use_case["package"] for use_case in document["use_cases"]}
    described = dict.fromkeys(["Apply for plot", "Renew tenancy", "Pay rent"], "Tenancies")
    assert described.items() <= packages.items()
    assert [package for name, package in packages.items() if name not in described] == ["Inspections"] * 3
    assert {"type": "include", "source": "Renew tenancy", "target": "Pay rent"} in document["relations"]
    (alternative,) = next(each for each in document["use_cases"] if each["name"] == "Apply for plot")["alternatives"]
    assert (alternative["number"], len(alternative["steps"])) == ("3a", 1)


def test_what_details_a_use_case_is_no_second_one(tmp_path):
    path = tmp_path / "a.md"
    path.write_text(SPECIFICATION.replace("FR-3:", "FR-9: A plot holder shall be able to pay the rent.\n\nFR-3:"))
    model = req2uml.analyze(path).model
    entries = {entry.id: entry for entry in model.entries.values()}
    assert entries["FR-9"].use_case_ids == entries["UC-3"].use_case_ids
    assert (entries["BR-1"].constrained_ids or entries["BR-1"].use_case_ids) == entries["UC-2"].use_case_ids


def test_a_description_shows_in_the_model_the_report_and_the_diff(tmp_path):
    for folder, text in (("old", SPECIFICATION), ("new", SPECIFICATION.replace("accepts the rules", "signs <b>"))):
        (tmp_path / "a.md").write_text(text)
        assert run("generate", tmp_path / "a.md", "-o", tmp_path / folder).exit_code == 0
    assert "[plot holder] The plot holder accepts the rules." in (tmp_path / "old/model.uml").read_text()
    assert "The waiting list is open." in (tmp_path / "old/report.html").read_text()
    (change,) = [c for c in req2uml.diff(tmp_path / "old", tmp_path / "new").changes if c.kind == "requirement"]
    assert (change.name, change.old) == ("UC-2", "main flow: 3. [plot holder] The plot holder accepts the rules.")


def test_the_same_rule_in_several_use_cases_stays_with_each(tmp_path):
    rule = "\n\nBusiness rules:\n\nThe page shall load quickly.\n\n"
    (tmp_path / "a.md").write_text(
        SPECIFICATION.replace("\n\n#### UC-", f"{rule}#### UC-").replace("\n\n### 3.2", f"{rule}### 3.2")
    )
    assert run("generate", tmp_path / "a.md", "-o", tmp_path / "model").exit_code == 0
    assert run("generate", tmp_path / "a.md", "-o", tmp_path / "model", "--check").exit_code == 0


def test_a_role_over_a_list_or_in_the_story_before_is_the_actor(found):
    listed = "# Features\n\n## Beekeeper\n\n- Register hive\n- Record harvest\n\n## Inspector\n\n- Report disease\n"
    assert actors_of(found(listed)) == {
        "Register hive": ["beekeeper"],
        "Record harvest": ["beekeeper"],
        "Report disease": ["inspector"],
    }
    typed_out = "Beekeeper:\n\nRegister hive\n\nRecord harvest\n\nInspector:\n\nReport disease\n"
    assert actors_of(found(typed_out, "a.txt")) == actors_of(found(listed))
    told = "- As a florist, I can create a bouquet.\n- I can print a price tag.\n"
    assert list(actors_of(found(told)).values()) == [["florist"]] * 2


@pytest.mark.parametrize(
    ("text", "actors"),
    [
        ("As a tram driver, Noor wants to report a fault.", ["tram driver"]),
        ("Billing- Tenants can download an invoice.", ["tenant"]),
        ("As a coach / referee, I want to enter a score.", ["coach", "referee"]),
        ("Ferrybook shall allow a purser to close a sailing.\n\nFerrybook can print a manifest.", ["purser"]),
    ],
)
def test_the_system_personas_and_labels_are_no_actors(found, text, actors):
    assert names(found(text)["actors"]) == actors


STORY = "As a glazier, I want to order a pane."


@pytest.mark.parametrize(
    "text",
    [
        f"* {STORY}\n  * On the order page:\n    * I can pick the thickness.\n    * I can see the price.\n",
        f"### Requirement 4: Orders\n\n**User Story:** {STORY}\n\n#### Acceptance Criteria\n\n"
        "4.1. WHEN a size is entered, THE System SHALL compute the area\n\n"
        "4.2. IF stock is low, THEN THE System SHALL warn\n",
        f"# Ordering\n\n{STORY}\n\n## Scenarios\n\n```gherkin\nScenario: Too large\n"
        "  Given a pane of 9 m\n  Then I see a hint\n```\n",
        f"# Feature Specification: Panes\n\n### User Story 1 - Order (Priority: P1)\n\n{STORY}\n\n"
        "**Why this priority**: Ordering earns the money. It also fills the vans.\n\n"
        "**Independent Test**: Can be tested by ordering one pane and reading the invoice.\n",
        f"# Panes\n\n**Owner:** Sales\n\n## Stories\n\n{STORY}\n\n## Key Entities\n\n- **Pane**: Glass cut to a size\n",
        f"{STORY}\n\nError cases\n\nGlazier leaves the width empty\nThe form shows a hint.\n",
        f"# Panes\n\n```\n1. Read the settings\n2. Each key must be known\n3. Start the server\n```\n\n{STORY}\n",
        f"## Stories\n\n{STORY}\n\n## Out of scope\n\n- The system shall cut mirrors.\n",
    ],
    ids=["bullets", "kiro", "gherkin", "spec-kit", "entities", "errors", "code", "out of scope"],
)
def test_the_text_round_a_story_is_no_requirement(read, text):
    assert texts(read("a.md", text)) == [STORY]


def test_an_openspec_requirement_keeps_its_scenario(read):
    text = "## Requirements\n\n### Requirement: Ice rental\n\nThe system SHALL let a club rent the rink.\n\n"
    (requirement,) = read("a.md", f"{text}#### Scenario: Free\n- WHEN a club asks\n- THEN it is booked\n").requirements
    assert requirement.acceptance_criteria == ("Scenario: Free WHEN a club asks THEN it is booked",)


def test_an_id_on_a_line_of_its_own(read):
    text = "**SR-8**\n\n- The lock shall open on a valid card.\n\n**SR-9**\n\n- The lock shall log each card.\n"
    assert ids(read("a.md", text)) == ["SR-8", "SR-9"]


def test_a_stray_name_gives_no_use_case(found):
    document = word(paragraph("Sauna booking", "Title"), paragraph("Ines Varga"), paragraph("Guests can book a sauna."))
    assert names(found(document, "a.docx")["use_cases"]) == ["Book sauna"]


@pytest.mark.parametrize("seed", range(20))
def test_no_heading_hides_a_shall(read, seed):
    chance = random.Random(seed)
    titles = ["Introduction", "Overview", "Purpose", "Glossary", "Notes", "Inputs", "Pumps", "References", "Users"]
    demands = [f"The pump shall fill tank {number}." for number in range(6)]
    text = "".join(f"{'#' * chance.randint(1, 4)} {chance.choice(titles)}\n\n{demand}\n\n" for demand in demands)
    assert texts(read("a.md", text)) == demands


def test_only_subjects_become_packages_and_none_is_litter(found):
    things = {"Kennels": "kennel", "Feeding": "meal", "Walks": "walk"}
    lines = ["# 1 Overall description", "## 1.1 Product perspective", "The system shall run on a tablet."]
    for number, (subject, thing) in enumerate(things.items(), start=1):
        lines += [f"## 2.{number} {subject}"]
        lines += [f"A handler shall be able to {verb} a {thing}." for verb in ("add", "edit", "delete", "view")]
    lines += ["## 2.4 Labels", "A handler shall be able to print a kennel label."]
    lines += ["## 3.1 Maintainability requirements", "The code shall be easy to maintain."]
    document = found("\n\n".join(lines))
    assert {use_case["package"] for use_case in document["use_cases"]} == set(things)
    assert {each["package"] for each in document["requirements"]} == {*things, "General requirements"}


def test_stars_and_underscores_that_are_no_emphasis(read):
    assert texts(read("a.md", "The till shall show width*height*depth in *bold*.")) == [
        "The till shall show width*height*depth in bold."
    ]
    assert placed(read("a.csv", "Text\nThe till shall log to /var/_old_/till.")) == [
        (None, (), "The till shall log to /var/_old_/till.")
    ]
