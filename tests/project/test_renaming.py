"""The model's files get another name, and the user's files beside and below them follow."""

import pytest
from papyrus_editor import id_of

from req2uml import Req2UmlError


def link(project, path, way):
    target = id_of(project.papyrus().find("Cancel order"))
    file = project.folder / path
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(f'<a>\r\n<supplier href="{way}.uml#{target}"/>\r\n</a>'.encode())
    return lambda new: file.read_bytes() == f'<a>\r\n<supplier href="{new}.uml#{target}"/>\r\n</a>'.encode()


def by_option(project):
    project.name = "store"


RENAMINGS = {
    "option": by_option,
    "Papyrus": lambda project: project.rename_files("store"),
    "file manager": lambda project: project.rename_files("store", relink=False),
    "one file": lambda project: project.rename_files("store", [".uml"]),
    "both": lambda project: (project.rename_files("store"), by_option(project)),
}


@pytest.mark.parametrize("rename", RENAMINGS.values(), ids=RENAMINGS)
def test_edits_companions_and_links_follow(project, rename):
    with project.papyrus() as files:
        files.rename("Count shelf", "Take inventory")
        files.drag(files.views("Place order")[0], x=11)
    own = {
        ".aird": "<semanticResources>{}.uml</semanticResources>",
        "_en_US.properties": "_label_x=y",
        ".di": '<page href="{}.notation#_x"/>',
    }
    for ending, text in own.items():
        (project.folder / f"shop{ending}").write_text(text.format("shop"))
    beside, below = link(project, "design.uml", "shop"), link(project, "more/design.uml", "../shop")
    by_workspace = link(project, "more/plan.notation", "platform:/resource/shop/shop")
    namesake = link(project, "more/other.uml", "shop")
    rename(project)
    project.regenerate()
    files = project.papyrus()
    assert files.find("Take inventory") is not None and files.place(files.views("Place order")[0])[0] == 11
    assert not list(project.folder.glob("shop*")) and b"shop.uml" not in project.files()["store.notation"]
    assert all(project.files()[f"store{ending}"] == text.format("store").encode() for ending, text in own.items())
    assert beside("store") and below("../store") and by_workspace("../store") and namesake("shop")


@pytest.mark.parametrize(("way", "stays"), [("../shop", True), ("platform:/resource/shop/shop", True), ("shop", False)])
def test_a_use_case_stays_for_a_model_in_a_subfolder(project, way, stays):
    link(project, "design/classes.uml", way)
    project.regenerate({"S-2": None})
    assert ("Cancel order" in project.papyrus().names("UseCase")) == stays


def test_of_two_copies_the_user_names_the_model(project):
    project.rename_files("store")
    (project.folder / "backup.uml").write_bytes(project.uml.read_bytes())
    with pytest.raises(Req2UmlError, match=r"backup\.uml, store\.uml are copies of it"):
        project.generate()
    assert project.generate(name="store").model_file.name == "store.uml"


def test_a_renaming_on_one_branch_meets_the_others_edits(project):
    project.commit()
    project.git("switch", "-c", "other")
    with project.papyrus() as files:
        files.rename("Count shelf", "Take inventory")
        files.add_diagram("Mine", "clerk")
    project.regenerate()
    project.commit()
    project.git("switch", "main")
    by_option(project)
    project.regenerate()
    project.commit()
    project.git("merge", "other", check=False)
    assert project.regenerate(resolve=True) == ""
    assert project.papyrus().find("Take inventory") is not None and project.papyrus().views("clerk", "Mine")
