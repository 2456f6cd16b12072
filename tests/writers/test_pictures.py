"""PlantUML, SVG and their file names."""

import re
import shutil
import subprocess
from pathlib import PurePosixPath

import pytest
from diagram_faults import has_fonts, misfits
from lxml import etree
from msgspec.structs import replace
from sample_models import HOSTILE, build, hostile_model, random_model, views_of, with_stories, without
from support import needs

from req2uml.diagrams import lay_out, placements_of
from req2uml.model import UseCase

CROWDED = build({"Cargo": {f"Handle cargo {number}": ["clerk"] for number in range(150)}})
CONTROL = build({"Bell\x07": {"Ring\x00 bell\n!include x": ["ring\x1ber\u2028"], "\x01": []}})


def views(model, placements=None, **options):
    return views_of(with_stories(model), lay_out(model, placements), **options)


def written(svg):
    return "".join("".join(line.text or "" for line in etree.fromstring(svg).iter("{*}text")).split()).replace(
        "\u200b", ""
    )


def plantuml(flag, files, folder):
    needs(shutil.which("plantuml"), "PlantUML")
    for name, content in files.items():
        (folder / name).write_bytes(content)
    done = subprocess.run(["plantuml", flag, "-charset", "UTF-8", *files], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def sources(model, prefix="", **options):
    files = views(model, **options)
    return {prefix + PurePosixPath(path).name: text for path, text in files.items() if path.endswith(".puml")}


def test_plantuml_accepts_every_file(tmp_path):
    models = [hostile_model(), CONTROL, CROWDED, random_model(1), build({"Empty": {}})]
    files = {}
    for number, model in enumerate(models):
        files |= sources(model, f"m{number}-", stereotypes=True)
    plantuml("-checkonly", files, tmp_path)


def test_plantuml_shows_hostile_names_letter_for_letter(tmp_path):
    use_cases = {name: [name] for name in HOSTILE} | {f"A line that is wrapped at {name}": [] for name in HOSTILE}
    title = HOSTILE[3] + HOSTILE[4]
    plantuml("-tsvg", sources(build({title: use_cases})), tmp_path)
    pictures = [file.read_bytes() for file in sorted(tmp_path.glob("getenv*.svg"))]
    shown = "".join(map(written, pictures))
    for name in HOSTILE:
        assert shown.count("".join(name.split())) >= 3, name
    assert not [node for svg in pictures for node in etree.fromstring(svg).iter("{*}image", "{*}a", "{*}script")]


def test_svg_shows_hostile_names_letter_for_letter():
    files = views(hostile_model())
    pictures = [content for path, content in files.items() if path.endswith(".svg")]
    shown = "".join(map(written, pictures))
    for name in HOSTILE:
        assert shown.count("".join(name.split())) >= 4, name
    tags = {etree.QName(node).localname for svg in pictures for node in etree.fromstring(svg).iter()}
    assert tags == {"svg", "title", "g", "rect", "ellipse", "circle", "path", "text"}


def test_control_characters_reach_no_file():
    files = views(CONTROL)
    assert not any(re.search(rb"[\x00-\x08\x0b-\x1f]", content) for content in files.values())
    assert "!includex" in written(files["svg/bell.svg"])
    assert not re.search(rb"^\s*!", files["plantuml/bell.puml"], re.MULTILINE)


def test_each_name_fits_its_shape():
    needs(has_fonts(), "the Liberation fonts")
    long = build({"Very long " * 12: {"W" * 120: ["x" * 90], "word " * 60: ["Ærø Ωmega ШЖЩ" * 3], "Œ…—‰ǄЮ" * 9: []}})
    for model in (long, hostile_model(), random_model(2)):
        assert [name for diagram in lay_out(model) for name in misfits(diagram)] == []


def test_one_actor_with_150_use_cases_is_cropped_nowhere():
    files = views(CROWDED)
    pictures = [etree.fromstring(content) for path, content in files.items() if path.startswith("svg/cargo")]
    assert len(pictures) == files["plantuml/cargo.puml"].count(b"@startuml") >= 10
    assert sum(len(picture.findall(".//{*}ellipse")) for picture in pictures) == 150
    for picture in pictures:
        left, top, width, height = map(float, picture.get("viewBox").split())
        assert max(width, height) < 1200
        for line in picture.iter("{*}text"):
            assert left < float(line.get("x")) < left + width
            assert top < float(line.get("y")) < top + height


def test_packages_get_distinct_safe_file_names():
    names = ["../x", "x", "CON", "com1", "a/b", "a\\b", "Tides", "tides", "Overview", "...", "é", "e\u0301", "長" * 200]
    files = views(build({name: {f"Task {number}": []} for number, name in enumerate(names)}))
    for folder in ("plantuml", "svg"):
        found = [path.partition("/")[2] for path in files if path.startswith(folder)]
        assert len({name.casefold() for name in found}) == len(names) + 1
        for name in found:
            assert re.fullmatch(r"\w[\w-]*\.\w+", name)
            assert len(name.encode()) < 100
            assert name.partition(".")[0] not in ("con", "com1")


def test_a_new_use_case_only_adds_lines_to_its_own_file():
    model = build({"Berths": {"Book berth": ["agent"], "Cancel berth": ["agent"]}, "Tugs": {"Order tug": ["pilot"]}})
    smaller = without(model, ["u:Book berth"])
    before, after = views(smaller), views(model, placements_of(lay_out(smaller)))
    assert [path for path in after if path.endswith(".puml") and after[path] != before[path]] == [
        "plantuml/berths.puml"
    ]
    assert set(before["plantuml/berths.puml"].splitlines()) < set(after["plantuml/berths.puml"].splitlines())


@pytest.mark.parametrize("stereotypes", [False, True])
def test_plantuml_has_relations_and_on_request_stereotypes(stereotypes):
    use_cases = {"Book berth": ["agent", "pilot"], "Check tide": [], "Order tug": []}
    relations = [("include", "Book berth", "Check tide"), ("extend", "Order tug", "Book berth", "wind is strong")]
    text = sources(build({"Berths": use_cases}, relations), stereotypes=stereotypes)["berths.puml"].decode()
    assert "UC_book_berth ..> UC_check_tide : <<include>>" in text
    assert "UC_book_berth <.. UC_order_tug : <<extend>>\\n[wind is strong]" in text
    assert ("<<EI>>" in text) == stereotypes


def test_a_shape_that_a_user_made_too_small_still_holds_its_name():
    model = build({"Berths": {"Book a berth for a vessel that arrives at night": ["agent"]}})
    placements = placements_of(lay_out(model))
    for shapes in placements.values():
        shapes |= {id_: replace(box, width=90, height=30) for id_, box in shapes.items() if id_.startswith("u:")}
    assert "Bookaberthforavesselthatarrivesatnight" in written(views(model, placements)["svg/berths.svg"])


def test_an_obsolete_use_case_is_marked_in_every_view():
    analysis = with_stories(build({"Berths": {"Book berth": ["agent"]}}))
    analysis.model.use_cases["old"] = UseCase("old", "Fax berth plan", "p:Berths", is_obsolete=True)
    files = views_of(analysis, lay_out(analysis.model))
    assert "Faxberthplan«obsolete»" in written(files["svg/berths.svg"])
    assert "UC_fax_berth_plan <<obsolete>>" in files["plantuml/berths.puml"].decode()
    assert b'<li data-of="old"><a href="#eold">Fax berth plan</a>' in files["report.html"]
