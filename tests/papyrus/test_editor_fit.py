"""The files suit what Papyrus and Eclipse UML2 do with them, also those of an existing model."""

import re

from papyrus_editor import id_of

from req2uml.layout import text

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
