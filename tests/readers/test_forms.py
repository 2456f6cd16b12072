"""What a whole document tells of its use cases and actors, beyond what each block does."""

import random

import numpy as np
import pytest

import req2uml
from req2uml.ml.blocks import classifier
from req2uml.ml.blocks.features import ROLES
from req2uml.writers.analysis import as_json

SKETCHES = {
    "Lend key": ("Porter", "The porter scans the badge of whoever asks, and hands the key over."),
    "Return key": ("Porter", "The porter hangs it back on its hook and notes the hour."),
    "Order spare": ("Caretaker", "The caretaker names the lock and the number of copies."),
    "Block badge": ("Caretaker", "The caretaker enters the number of a badge that was lost."),
}
STEPS = ["The porter scans a badge.", "The system shows its holder.", "The porter confirms."]
FRONT = "# Key cabinet\n\n## 1 Purpose\n\nThe lodge keeps its keys in a notebook today.\n\n## 2 Use cases\n\n"


@pytest.fixture
def found(tmp_path):
    def found(text):
        (tmp_path / "a.md").write_text(text)
        return as_json(req2uml.analyze(tmp_path / "a.md", req2uml.Options(classes=False, summaries=False)))

    return found


def by_name(document, key):
    return {each["name"]: each[key] for each in document["use_cases"]}


def names(document):
    return sorted(actor["name"] for actor in document["actors"])


def forms(title="### {title}", fields="Actor: Porter\n\nPrecondition: The lodge is open.", after="", steps=STEPS):
    flow = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, start=1))
    heads = (title.format(title=name, n=n) for n, name in enumerate(SKETCHES, start=1))
    return FRONT + "".join(f"{head}\n\n{fields}\n\nMain flow:\n\n{flow}\n\n{after}\n\n" for head in heads)


@pytest.mark.parametrize(
    ("head", "entry"),
    [
        ("| Ref | Use case | Who | What happens |\n|---|---|---|---|\n", "| K{n} | {title} | {actor} | {text} |\n"),
        ("| Actor | Name | Description |\n|---|---|---|\n", "| {actor} | {title} | {text} |\n"),
        ("", "{title}. {text}\n\n"),
        ("", "- {title}: {text}\n"),
        ("", "### 2.{n} {title}\n\n{text}\n\n"),
    ],
    ids=["table", "actor first", "run in", "bullets", "headings"],
)
def test_a_sketch_is_a_use_case_under_its_title(found, head, entry):
    sketches = enumerate(SKETCHES.items(), start=1)
    document = found(FRONT + head + "".join(entry.format(n=n, title=t, actor=a, text=x) for n, (t, (a, x)) in sketches))
    assert by_name(document, "actors") == {title: [actor.lower()] for title, (actor, _) in SKETCHES.items()}
    assert by_name(document, "goal") == {title: text for title, (_, text) in SKETCHES.items()}


def test_a_numbered_title_has_the_lettered_items_under_it_for_steps(found):
    steps = "".join(f"    {letter}. {step}\n" for letter, step in zip("abc", STEPS, strict=True))
    document = found(FRONT + "".join(f"{n}. {title}\n\n{steps}\n" for n, title in enumerate(SKETCHES, start=1)))
    assert {name: len(flow) for name, flow in by_name(document, "flow").items()} == dict.fromkeys(SKETCHES, 3)


def test_a_table_that_sums_the_use_cases_up_gives_no_more(found):
    rows = "".join(f"| UC-{n} | {title} at the lodge |\n" for n, title in enumerate(SKETCHES, start=1))
    text = forms("### UC-{n} {title}").replace(FRONT, f"{FRONT}| ID | Use case |\n|---|---|\n{rows}\n")
    assert {name for name, flow in by_name(found(text), "flow").items() if flow} == set(SKETCHES)
    assert not [each for each in found(text)["use_cases"] if each["name"].endswith("lodge") and each["goal"]]


@pytest.mark.parametrize("seed", range(4))
def test_a_repeated_form_makes_up_for_the_classifiers_slips(found, monkeypatch, seed):
    chance, odds = random.Random(seed), classifier.Classifier.odds
    slips = {chance.choice(list(SKETCHES)): "subject", "Porter": "label", "A guest asks at the lodge.": "step"}

    def slipping(self, sights):
        answers = odds(self, sights)
        for row, sight in zip(answers, sights, strict=True):
            if role := slips.get(sight.text):
                row[:] = np.arange(len(ROLES)) == ROLES.index(role)
        return answers

    monkeypatch.setattr(classifier.Classifier, "odds", slipping)
    document = found(forms(fields="Actors:\n\nPorter\n\nTrigger:\n\nA guest asks at the lodge."))
    assert {name: len(flow) for name, flow in by_name(document, "flow").items()} == dict.fromkeys(SKETCHES, 3)
    assert names(document) == ["porter"]


@pytest.mark.parametrize(
    "title",
    [
        "Detailed use case: {title}",
        "2.{n}.Use Case: {title}",
        "{title} (Usecase {n})",
        'The "{title}" use case',
        "Use case {n} ({title})",
        "Name of the use case: {title}",
        "{title} - UC{n}",
        "{title} (high priority)",
    ],
)
def test_the_templates_words_are_no_part_of_a_name(found, title):
    assert set(by_name(found(forms(f"### {title}")), "flow")) == set(SKETCHES)


def test_a_flow_with_a_title_of_its_own_is_part_of_its_use_case(found):
    document = found(forms(after="#### Take a deposit\n\n1. The porter takes a coin.\n2. The system notes it."))
    assert {name: len(flow) for name, flow in by_name(document, "flow").items()} == dict.fromkeys(SKETCHES, 3)


def test_two_fields_on_one_line_are_two(found):
    assert names(found(forms(fields="Primary actor: Porter Level: user goal"))) == ["porter"]


def test_what_cannot_act_is_no_actor(found):
    assert names(found(forms(fields="Actors: Porter, occasional, Tuesday"))) == ["porter"]


def test_the_product_that_does_the_steps_is_no_actor(found):
    steps = [step.replace("The system", "KCS") for step in STEPS]
    assert names(found(forms(fields="Actors: Porter, KCS", steps=steps))) == ["porter"]


def test_prose_about_the_users_gives_their_full_names(found):
    users = "## 1.1 User characteristics\n\nThe night porter works alone, and no night porter likes typing.\n\n"
    text = forms(fields="Precondition: The night porter is on duty.").replace("## 2 Use", users + "## 2 Use")
    assert names(found(text)) == ["night porter"]


@pytest.mark.parametrize(
    "flow",
    [
        "1. Scan badge. {0}\n2. Show holder. {1}\n3. Confirm loan. {2}",
        "| Step | Action |\n|---|---|\n| 1 | Scan the badge |\n| 2 | Show the holder |\n| 3 | Confirm the loan |",
    ],
    ids=["run in", "table"],
)
def test_steps_with_titles_are_no_sketches(found, flow):
    text = f"{FRONT}### Lend key\n\nActor: Porter\n\nMain flow:\n\n{flow.format(*STEPS)}\n"
    assert {name: len(flow) for name, flow in by_name(found(text), "flow").items()} == {"Lend key": 3}


def test_the_sentence_before_the_first_step_is_none(found):
    text = forms("### 2.{n} {title}").replace("flow:\n\n", "flow:\n\nThe porter begins when a guest rings.\n\n")
    assert {name: len(flow) for name, flow in by_name(found(text), "flow").items()} == dict.fromkeys(SKETCHES, 3)


def test_a_long_document_has_one_name_for_a_role_and_no_parts_for_actors(found):
    things = "key badge lock hook locker tag rota log door gate".split()
    wordings = [
        "The system shall allow the porter to add a {}.",
        "The system shall allow an authorised porter to delete a {}.",
        "The RFU shall report each {} to the cabinet.",
    ]
    assert names(found("\n\n".join(form.format(thing) for thing in things for form in wordings))) == ["porter"]


def test_what_another_role_does_to_more_details_no_use_case(found):
    text = forms() + "## 3 Requirements\n\nThe system shall allow a guest to lend a bicycle key.\n"
    assert by_name(found(text), "actors")["Lend bicycle key"] == ["guest"]


def test_a_use_case_that_is_still_to_be_written_does_not_swallow_the_next(found):
    text = forms("Use case: {title}").replace("Use case: Return", "Use case: Audit cabinet\n\nTBD\n\nUse case: Return")
    assert {name for name, flow in by_name(found(text), "flow").items() if flow} == set(SKETCHES)


@pytest.mark.parametrize(
    "users",
    [
        "## 1.1 Background\n\nThe porter, also called the doorkeeper, works alone.",
        "## 1.1 Users\n\n- Porter (doorkeeper, on any shift), who sits in the lodge",
    ],
    ids=["also called", "list"],
)
def test_a_role_with_two_names_is_one_actor(found, users):
    text = forms().replace("## 2 Use", f"{users}\n\n## 2 Use") + "## 3 Other\n\nThe doorkeeper can print the log.\n"
    assert names(found(text)) == ["porter"]


def test_a_field_may_end_in_a_full_stop(found):
    assert names(found(forms(fields="Initiator. Caretaker").replace("The porter", "He"))) == ["caretaker"]


def test_the_rows_of_a_table_after_the_flow_are_no_steps(found):
    table = "Message format:\n\n| No. | Element |\n|---|---|\n| 1 | Start mark |\n| 2 | Send badge number |"
    cases = found(forms(after=table))["use_cases"]
    assert {
        each["name"]: (len(each["flow"]), len(each["alternatives"])) for each in cases if each["flow"]
    } == dict.fromkeys(SKETCHES, (3, 0))
