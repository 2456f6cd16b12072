import random
from dataclasses import replace

import pytest
from diagram_faults import covered_labels, crossings, lines_through_shapes, overlaps
from msgspec import structs
from sample_models import build, hostile_model, random_model, views_of, with_stories, without

from req2uml.diagrams import lay_out, placements_of
from req2uml.diagrams.records import Bounds
from req2uml.model import Actor, Model
from req2uml.scratch import memo


def assert_clean(diagrams):
    for diagram in diagrams:
        assert overlaps(diagram) == [], diagram.name
        assert lines_through_shapes(diagram) == [], diagram.name


def assert_complete(model, diagrams):
    shapes = [shape for diagram in diagrams for shape in diagram.shapes]
    edges = [edge for diagram in diagrams for edge in diagram.edges]
    assert {shape.element_id for shape in shapes if shape.is_nested} == set(model.use_cases)
    assert {shape.element_id for shape in shapes if shape.kind == "actor"} == set(model.actors)
    assert {shape.element_id for shape in shapes if shape.kind == "package"} == set(model.packages)
    assert {edge.relation_id for edge in edges if edge.relation_id} == set(model.relations)
    performed = [(actor, use_case) for use_case in model.use_cases.values() for actor in use_case.actor_ids]
    assert {(edge.source_id, edge.target_id) for edge in edges if not edge.relation_id} == {
        (actor, target.id)
        for actor, use_case in performed
        for target in (use_case, *model.package_path(use_case.package_id))
    }


def assert_kept(before, diagrams):
    """A shape may gain height for a longer text, and the subject may grow down and to the right."""
    for diagram in diagrams:
        kept = [shape for shape in diagram.shapes if shape.element_id in before.get(diagram.id, {})]
        if diagram.shapes[0].kind == "subject" and not any(shape.is_nested for shape in kept):
            continue  # All its use cases are new, and so is the diagram.
        for shape in kept:
            old, new = before[diagram.id][shape.element_id], shape.bounds
            assert (new.x, new.y <= old.y, new.bottom >= old.bottom) == (old.x, True, True)
            assert new.y == old.y or new.height > old.height


def named(diagrams, name):
    return next(diagram for diagram in diagrams if diagram.name == name)


@pytest.mark.parametrize("seed", range(25))
def test_a_new_layout_is_complete_clean_and_a_fixed_point(seed):
    model = random_model(seed)
    diagrams = lay_out(model)
    assert_complete(model, diagrams)
    assert_clean(diagrams)
    assert lay_out(model, placements_of(diagrams)) == diagrams


@pytest.mark.parametrize("seed", range(25))
def test_a_growing_and_shrinking_model_keeps_its_shapes(seed):
    rng, whole = random.Random(seed), random_model(seed)
    missing = rng.sample(sorted(whole.use_cases), 20)
    placements = {}
    for model in (without(whole, missing), without(whole, missing[8:]), without(whole, missing[:3]), whole):
        diagrams = lay_out(model, placements)
        assert_complete(model, diagrams)
        assert_clean(diagrams)
        assert_kept(placements, diagrams)
        placements = placements_of(diagrams)
        assert lay_out(model, placements) == diagrams


@pytest.mark.parametrize("seed", range(12))
def test_shapes_stay_where_a_user_moved_them_and_new_ones_keep_clear(seed):
    rng, whole = random.Random(seed), random_model(seed, 24)
    placements = placements_of(lay_out(without(whole, rng.sample(sorted(whole.use_cases), 6))))
    for shapes in placements.values():
        for id_ in rng.sample(sorted(shapes), len(shapes) // 3):
            shapes[id_] = structs.replace(shapes[id_], x=rng.randint(-100, 900), y=rng.randint(-100, 900))
    diagrams = lay_out(whole, placements)
    assert_complete(whole, diagrams)
    assert_kept(placements, diagrams)
    assert lay_out(whole, placements_of(diagrams)) == diagrams
    for diagram in diagrams:
        new = {shape.name for shape in diagram.shapes if shape.element_id not in placements.get(diagram.id, {})}
        assert [pair for pair in overlaps(diagram) if new.intersection(pair)] == []


@pytest.mark.parametrize("seed", range(6))
def test_what_is_remembered_of_the_last_run_changes_no_diagram_and_no_file(seed):
    rng, whole = random.Random(seed), random_model(seed)
    placements, last = {}, {}
    for step in range(5):
        model = without(whole, rng.sample(sorted(whole.use_cases), 2))
        each, relation = rng.choice(list(model.use_cases.values())), rng.choice(list(model.relations.values()))
        model.use_cases[each.id] = replace(each, name=f"{each.name} at once " * step, function_type="EQ")
        model.relations[relation.id] = replace(relation, condition="the tide is high " * 9 + str(step))
        analysis, stereotypes = with_stories(model), step > 2
        with memo.using(last) as used:
            diagrams = lay_out(model, placements)
            files = views_of(analysis, diagrams, stereotypes=stereotypes)
        assert diagrams == lay_out(model, placements)
        assert files == views_of(analysis, diagrams, stereotypes=stereotypes)
        placements, last = placements_of(diagrams), used
        shapes = rng.choice(list(placements.values()))
        moved = rng.choice(sorted(shapes))
        shapes[moved] = structs.replace(shapes[moved], x=rng.randint(0, 900))


def test_a_second_run_routes_no_line(monkeypatch):
    model = random_model(1)
    with memo.using({}) as last:
        diagrams = lay_out(model)
    monkeypatch.delattr("req2uml.diagrams.routing.Router.edges")
    with memo.using(last):
        assert lay_out(model, placements_of(diagrams)) == diagrams


def test_a_new_use_case_keeps_clear_of_a_users_note():
    model = build({"Berths": {"Book berth": ["agent"], "Cancel berth": ["agent"]}})
    old = named(lay_out(without(model, ["u:Cancel berth"])), "Berths")
    placements = placements_of((old,))
    first = placements[old.id]["u:Book berth"]
    placements[old.id]["note"] = note = Bounds(first.x, first.bottom + 4, 120, 15)
    assert placements_of(lay_out(model, placements))[old.id]["u:Cancel berth"].y > note.bottom


def test_a_line_goes_around_a_shape_that_was_moved_into_its_way():
    model = build({"Berths": {"Book berth": ["agent"], "Cancel berth": []}})
    placed = {"p:Berths": Bounds(200, 0, 700, 300), "a:agent": Bounds(20, 100, 30, 50)}
    placed |= {"u:Cancel berth": Bounds(250, 95, 200, 50), "u:Book berth": Bounds(600, 95, 200, 50)}
    diagram = named(lay_out(model, {named(lay_out(model), "Berths").id: placed}), "Berths")
    assert len(diagram.edges[0].points) > 2
    assert_clean([diagram])


def test_one_actor_with_150_use_cases_gets_several_diagrams():
    diagrams = lay_out(build({"Cargo": {f"Handle cargo {number}": ["clerk"] for number in range(150)}}))
    sizes = [sum(shape.is_nested for shape in diagram.shapes) for diagram in diagrams if diagram.package_id]
    assert sum(sizes) == 150
    assert 10 <= min(sizes) <= max(sizes) <= 15
    assert len({diagram.name for diagram in diagrams}) == len({diagram.id for diagram in diagrams}) == len(diagrams)


def test_a_split_follows_the_actors():
    use_cases = {f"Task {number}": ["pilot" if number % 3 else "clerk"] for number in range(21)}
    diagrams = [diagram for diagram in lay_out(build({"Work": use_cases})) if diagram.package_id]
    assert [[shape.name for shape in d.shapes if shape.kind == "actor"] for d in diagrams] == [["pilot"], ["clerk"]]


def test_actors_who_share_use_cases_face_each_other_without_crossings():
    use_cases = {f"Task {n}": [["pilot"], ["clerk"], ["clerk", "pilot"], ["agent"]][n % 4] for n in range(14)}
    diagram = named(lay_out(build({"Work": use_cases})), "Work")
    boxes = {shape.name: shape.bounds for shape in diagram.shapes}
    left, right = sorted((boxes["pilot"], boxes["clerk"]), key=lambda box: box.x)
    assert left.right < boxes["Work"].x < boxes["Work"].right < right.x
    assert crossings(diagram) == 0


def test_an_extension_shows_its_condition_its_point_and_an_end_in_another_package():
    packages = {"Berths": {"Book berth": ["agent"]}, "Tugs": {"Order tug": ["agent"]}}
    diagrams = lay_out(build(packages, [("extend", "Order tug", "Book berth", "wind is strong")]))
    guest = next(shape for shape in named(diagrams, "Tugs").shapes if shape.name == "Book berth")
    assert (guest.is_nested, guest.caption) == (False, "(from Berths)")
    assert named(diagrams, "Tugs").edges[-1].label == ("«extend»", "[wind is strong]")
    assert [shape.extension_points for shape in named(diagrams, "Berths").shapes if shape.is_nested] == [("Order tug",)]
    assert not any(map(covered_labels, diagrams))


def test_a_use_case_that_many_include_is_repeated_on_each_diagram():
    use_cases = {f"Task {number}": ["clerk"] for number in range(40)}
    model = build({"Work": use_cases | {"Sign in": []}}, [("include", name, "Sign in") for name in use_cases])
    diagrams = lay_out(model)
    assert_complete(model, diagrams)
    assert_clean(diagrams)
    assert max(len(diagram.shapes) for diagram in diagrams) <= 18


def test_overviews_stay_small_with_many_actors_and_packages():
    rng = random.Random(1)
    model = build({f"Area {p}": {f"Task {p}": [f"role {a}" for a in rng.sample(range(50), 6)]} for p in range(40)})
    diagrams = lay_out(model)
    assert_complete(model, diagrams)
    assert_clean(diagrams)
    assert max(len(diagram.edges) for diagram in diagrams) <= 36


def test_long_and_hostile_names_get_room():
    model = hostile_model()
    long = build({"Very long " * 12: {"W" * 120: ["x" * 90], "word " * 60: ["役割" * 20], "": [""]}})
    for each in (model, long):
        assert_complete(each, lay_out(each))
        assert_clean(lay_out(each))


def test_the_order_of_the_model_plays_no_part():
    model = random_model(3)
    parts = ("actors", "packages", "use_cases", "relations")
    assert lay_out(replace(model, **{part: dict(reversed(getattr(model, part).items())) for part in parts})) == lay_out(
        model
    )


def test_a_model_without_use_cases():
    assert lay_out(Model("empty")) == ()
    assert [diagram.name for diagram in lay_out(Model("m", {"a": Actor("a", "pilot")}))] == ["Actors"]


def test_the_kinds_of_an_actor_share_one_trunk_and_one_arrowhead():
    kinds = ["sea pilot", "telecommunications pilot", "river pilot", "bar pilot"]
    use_cases = {f"Task of {actor}": [actor] for actor in ("pilot", *kinds)}
    diagrams = lay_out(build({"Work": use_cases}, [("generalization", kind, "pilot") for kind in kinds]))
    assert_clean(diagrams)
    for name in ("Actors", "Work"):
        arrows = [edge.points for edge in named(diagrams, name).edges if edge.kind == "generalization"]
        assert len({points[-2:] for points in arrows}) == 1


@pytest.mark.parametrize("actor", ["pilot", "dock manager", "harbour pilot ab", "telecommunications engineer"])
def test_the_lines_of_one_actor_are_straight_however_wide_its_name(actor):
    for count in (7, 11, 15):
        diagram = named(lay_out(build({"Work": {f"Task {number}": [actor] for number in range(count)}})), "Work")
        assert {len(edge.points) for edge in diagram.edges} == {2}


def test_the_parts_of_a_summary_go_by_their_actors_and_no_line_crosses_its_trunk():
    parts = {
        "Add tug": ["agent"],
        "Drop tug": ["clerk"],
        "Edit tug": ["agent", "pilot"],
        "List tugs": ["clerk", "pilot"],
    }
    others = {"Book berth": ["agent"], "Send bill": ["clerk"], "Manage tugs": []}
    model = build({"Work": parts | others}, [("generalization", part, "Manage tugs") for part in parts])
    diagram = named(lay_out(model), "Work")
    assert_clean([diagram])
    assert crossings(diagram) == 0


def test_a_line_that_bends_round_its_actors_name_crosses_none_of_the_actors_other_lines():
    model = build({"Work": {f"Task {number}": ["superintendent"] for number in range(18)}})
    placements = placements_of(lay_out(without(model, ["u:Task 15", "u:Task 16", "u:Task 17"])))
    diagram = named(lay_out(model, placements), "Work")
    assert any(len(edge.points) > 2 for edge in diagram.edges)
    assert crossings(diagram) == 0
