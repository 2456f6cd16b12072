"""The files suit what Papyrus and Eclipse UML2 do with them, also those of an existing model."""

import re

from papyrus_editor import id_of
from uml_rules import eclipse_faults

from req2uml.diagrams import text

NEW_STORY = {"S-20": ("Orders", "As a courier, I want to deliver fragile order to remote island warehouse.")}
WRAPPING = "styles[@name='isNameWrap']"
FORCED = "children/eAnnotations[@source='PapyrusCSSForceValue']/details[@key='visible'][@value='true']"


def test_names_wrap_and_extension_points_show(project):
    files = project.papyrus()
    for element in files.all("UseCase", "Package", "Component"):
        assert all(view.find(WRAPPING).get("booleanValue") == "true" for view in files.views(element))
    assert files.views("Place order")[0].find(FORCED) is not None
    assert files.views("Cancel order")[0].find(FORCED) is None


def test_a_use_case_has_room_for_its_stereotype(project):
    project.regenerate(NEW_STORY)
    files, name = project.papyrus(), "Deliver fragile order to remote island warehouse"
    *_, width, height = files.place(files.views(name)[0])
    assert (
        text.ellipse_height([text.Line("«Function»", "name"), *text.ellipse_lines(name, "", (), width)], width)
        <= height
    )


def test_existing_shapes_get_the_styles(project):
    file = project.uml.with_suffix(".notation")
    whole = file.read_text("utf-8")
    bare = re.sub(r' *<styles .*"isNameWrap".*\n| *<eAnnotations .*\n.*\n.*\n| xmlns:ecore="[^"]*"', "", whole)
    file.write_text(bare, "utf-8")
    project.regenerate()
    assert file.read_text("utf-8") == whole != bare


def test_a_shape_shows_its_first_extension_point(project):
    project.regenerate({"S-20": ("Stock", "Report damage extends count shelf if it is broken.")})
    assert project.papyrus().views("Count shelf")[0].find(FORCED) is not None


def test_the_users_choice_not_to_wrap_stays(project):
    with project.papyrus() as files:
        del files.views("Cancel order")[0].find(WRAPPING).attrib["booleanValue"]
        own = files.views("Count shelf")[0].find(WRAPPING)
        own.set(next(key for key in own.attrib if key.endswith("}id")), "_own")
    project.regenerate(NEW_STORY | {"S-9": ("Orders", "As a keeper, I want to count shelf.")})
    files = project.papyrus()
    assert [style.get("booleanValue") for style in files.views("Cancel order")[0].findall(WRAPPING)] == [None]
    assert [id_of(style) for style in files.views("Count shelf", "Orders")[0].findall(WRAPPING)] == ["_own"]


def test_a_file_keeps_its_version_of_the_notation(project):
    file = project.uml.with_suffix(".notation")
    file.write_bytes(file.read_bytes().replace(b"1.0.2/notation", b"1.0.3/notation"))
    assert not project.generate(check=True).changed
    project.regenerate(NEW_STORY)
    assert re.findall(r"runtime/(.*?)/notation", file.read_text("utf-8")) == ["1.0.3"]


def test_the_language_comes_before_the_body(project):
    whole = project.uml.read_text("utf-8")
    turned, count = re.subn(r"( *<language>.*\n)( *<body>.*\n)", r"\2\1", whole)
    assert count == whole.count("<language>") > 0
    project.uml.write_text(turned, "utf-8")
    project.regenerate()
    assert project.uml.read_text("utf-8") == whole


def redefine_with_a_tag(folder):
    """As Papyrus does: a second definition goes in front of the first, and the model turns to it."""
    profile, uml = folder / "req2uml.profile.uml", folder / "shop.uml"
    content = profile.read_text("utf-8")
    first = re.search(r" *<contents .*?</contents>\n", content, re.DOTALL)[0]
    tag = re.search(r' *<eStructuralFeatures [^\n]*"v1-Function-weight".*?</eStructuralFeatures>\n', first, re.DOTALL)[
        0
    ]
    second = (
        first.replace(tag, tag + tag.replace("weight", "risk")).replace('"v1', '"v2').replace("req2uml/1", "req2uml/2")
    )
    profile.write_text(content.replace(first, second + first), "utf-8")
    model = uml.read_text("utf-8").replace("req2uml/1", "req2uml/2").replace("#v1", "#v2")
    uml.write_text(re.sub(r'(<req2uml:Function .* weight="\d+")', r'\1 risk="3"', model), "utf-8")


def test_a_tag_that_the_user_adds_to_the_profile_stays(project):
    redefine_with_a_tag(project.folder)
    profile = project.files()["req2uml.profile.uml"]
    project.regenerate(NEW_STORY)
    files = project.papyrus()
    assert project.files()["req2uml.profile.uml"] == profile and b"#v1" not in project.uml.read_bytes()
    assert files.stereotypes("Cancel order")["Function"].get("risk") == "3"
    assert "Function" in files.stereotypes("Deliver fragile order to remote island warehouse")
    assert eclipse_faults(project.folder) == []
