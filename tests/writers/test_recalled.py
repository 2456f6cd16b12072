"""What the views take from the last run."""

import json
from dataclasses import replace

from lxml import html
from sample_models import build, large_model, views_of, with_stories

from req2uml.corrections import Move, Rename
from req2uml.diagrams import lay_out, placements_of
from req2uml.model import ClassAssociation, Domain, DomainClass
from req2uml.requirements import Source
from req2uml.scratch import memo
from req2uml.writers import views
from req2uml.writers.report import parts, similarity


def change(records, id_, **values):
    records[id_] = replace(records[id_], **values)


def changes(analysis, corrections):
    """One at a time, and most of them to something that another package shows too."""
    model = analysis.model
    cases, entries = model.use_cases, model.entries
    far, key, other = cases["u:Survey channel"], "k0", "k2"
    yield change(model.relations, "r:Book berth:Check tide", target_id=far.id)
    yield change(cases, far.id, name="Sound the channel")
    yield change(cases, far.id, function_type="EO", actor_ids=tuple(model.actors)[:2])
    yield change(model.actors, "a:agent", name="dredger")
    yield change(entries, key, constrained_ids=(far.id,))
    yield change(entries, key, id="US-900")
    yield change(entries, other, id="us-900")
    yield change(entries, key, reading=replace(entries[key].reading, confidence=0.1))
    yield change(entries, key, as_read=entries[other].reading)
    yield change(entries, key, requirement=replace(entries[key].requirement, acceptance_criteria=("It is deep.",)))
    yield change(entries, key, requirement=replace(entries[key].requirement, source=Source("more.txt", 1)))
    yield change(entries, key, package_id=far.package_id)
    yield model.notes.update({far.id: ("Ask the pilots.",)})
    yield analysis.state.update({"use_case": {far.id: {"name": "Plumb the channel", "also": ["Gauge it"]}}})
    yield corrections.append(Rename(use_case="Plumb the channel", to="Sound the channel"))
    yield corrections.append(Move(use_case="Gauge it", to="Berths"))
    yield change(model.domain.associations, "x", name="holds")
    yield change(model.domain.associations, "x", multiplicities=("1", "*"))


def test_no_change_is_missed():
    packages = {"Berths": {"Book berth": ["agent"], "Check tide": []}, "Channel": {"Survey channel": ["pilot"]}}
    model = build(packages | {"Quays": {"Sweep quay": ["docker"]}}, [("include", "Book berth", "Check tide")])
    classes = {name: DomainClass(name, name) for name in ("berth", "vessel")}
    domain = Domain("domain", classes, {}, {"x": ClassAssociation("x", ("berth", "vessel"), "takes")})
    analysis, corrections = with_stories(replace(model, domain=domain)), []
    placements = placements_of(lay_out(analysis.model))
    last, before = {}, None

    def made():
        return views_of(analysis, lay_out(analysis.model, placements), corrections=corrections)

    for _ in changes(analysis, corrections):
        with memo.using(last) as last:
            files = made()
        assert before != files == made()
        before = files


def test_only_what_changed_is_made_again(monkeypatch):
    analysis = with_stories(large_model(220))
    diagrams, entries, made = lay_out(analysis.model), analysis.model.entries, []
    with memo.using({}) as last:
        views_of(analysis, diagrams)
    for module, name in [(views, "render_svg"), (views, "render_plantuml"), (parts, "as_json"), (similarity, "_t_sne")]:
        work = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, work=work, **k: made.append(work.__name__) or work(*a, **k))
    for key, entry in entries.items():
        change(entries, key, requirement=replace(entry.requirement, source=Source("stories.txt", 999)))
    change(entries, "k7", requirement=replace(entries["k7"].requirement, text="Moor \ud800 </script>."))
    with memo.using(last):
        page = html.fromstring(views_of(analysis, diagrams)["report.html"])
    assert made == ["as_json"]
    items = json.loads(page.get_element_by_id("items").text)
    assert [item["text"] for item in items if item and item["id"] == "k7"] == ["Moor \ud800 </script>."]
