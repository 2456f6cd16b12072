"""What a run takes from the cache changes no byte and no notice."""

import os
import random
import shutil
from pathlib import Path
from unittest import mock

import pytest
from random_work import Work
from support import EXAMPLES, run

ARGUMENTS = ("generate", "backlog.csv", "--allow-removal")


def said(*arguments):
    result = run(*arguments)
    return result.exit_code, result.stdout, result.stderr


def is_answered_from_cache(*arguments):
    with mock.patch("req2uml.commands.generate.generate", side_effect=NotImplementedError):
        try:
            return said(*arguments)[0] == 0
        except NotImplementedError:
            return False


def as_without_cache(project, *arguments, by=said):
    """Run the command on a copy with an empty cache, and then on the project itself."""
    twin = project.root.with_name(f"{project.root.name}-twin")
    shutil.rmtree(twin, ignore_errors=True)
    shutil.copytree(project.root, twin)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(twin)
        patch.setenv("REQ2UML_CACHE_DIR", str(twin / ".cache"))
        expected = said(*arguments)
    assert by(*arguments) == expected
    files = (file for file in (twin / "model").rglob("*") if file.is_file())
    assert project.files() == {file.relative_to(twin / "model").as_posix(): file.read_bytes() for file in files}
    return expected[0]


@pytest.fixture
def shop(project, tmp_path_factory, monkeypatch):
    """With summaries, and a cache of its own."""
    monkeypatch.setenv("REQ2UML_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    shutil.rmtree(project.folder)
    assert said(*ARGUMENTS, "--name", project.name)[0] == 0
    return project


def cached_files():
    return sorted(Path(os.environ["REQ2UML_CACHE_DIR"], "models").iterdir())


@pytest.mark.parametrize("arguments", [["generate", "--check"], ["generate"], ARGUMENTS])
def test_a_run_on_its_own_output_is_not_done_again(shop, arguments):
    assert is_answered_from_cache(*arguments)
    assert as_without_cache(shop, *arguments) == 0


def swap(file, old, new):
    """The size and the times stay."""
    status, content = file.stat(), file.read_bytes()
    assert old in content
    file.write_bytes(content.replace(old, new, 1))
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


CHANGES = {
    "input": lambda shop: swap(shop.backlog, b"count shelf", b"count boxes"),
    "uml": lambda shop: swap(shop.uml, b'name="Add product"', b'name="Add article"'),
    "notation": lambda shop: swap(shop.uml.with_suffix(".notation"), b' x="', b' x="1'),
    "state": lambda shop: swap(shop.folder / "req2uml.state", b"\nend", b"\nand"),
    "plantuml": lambda shop: (shop.folder / "plantuml" / "stock.puml").unlink(),
    "report": lambda shop: (shop.folder / "report.html").unlink(),
    "picture": lambda shop: shutil.copy(shop.folder / "svg" / "stock.svg", shop.folder / "svg" / "mine.svg"),
    "neighbour": lambda shop: (shop.folder / "mine.notation").write_text("<mine/>"),
    "setting": lambda shop: Path("req2uml.toml").write_text("stereotypes = true"),
    "correction": lambda shop: Path("req2uml.toml").write_text('[[rename]]\nactor = "clerk"\nto = "agent"'),
    "killed run": lambda shop: (shop.folder / ".req2uml-staging").mkdir(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_is_noticed(shop, change):
    CHANGES[change](shop)
    assert not is_answered_from_cache(*ARGUMENTS)
    as_without_cache(shop, *ARGUMENTS, "--check")
    as_without_cache(shop, *ARGUMENTS)


def test_a_new_file_in_a_folder_of_inputs_is_noticed(shop):
    Path("inputs").mkdir()
    shutil.copy(shop.backlog, "inputs")
    run("generate", "inputs")
    assert is_answered_from_cache("generate", "--check")
    Path("inputs/more.txt").write_text("As a keeper, I want to weigh parcel.")
    assert as_without_cache(shop, "generate", "--check") == 1


def test_other_code_takes_nothing_from_the_cache(shop):
    with mock.patch("req2uml.project.cache._installation", lambda: b"other"):
        assert not is_answered_from_cache(*ARGUMENTS)


def test_retrained_weights_of_the_same_size_are_other_code(tmp_path):
    from req2uml.project import cache

    digests = set()
    for weights in (b"a", b"b"):
        (tmp_path / "weights.npz").write_bytes(weights * 2_000_000)
        with mock.patch.object(cache, "files", lambda _: tmp_path):
            digests.add(cache._installation.__wrapped__())
    assert len(digests) == 2


@pytest.mark.parametrize("change", ["input", "uml"])
def test_a_file_that_is_saved_as_a_run_ends_is_not_taken_for_current(shop, change):
    from req2uml.project.folder import Folder

    def commit(folder, changes, commit=Folder.commit):
        commit(folder, changes)
        CHANGES[change](shop)

    shop.change({"S-1": "As a customer, I want to place bid."})
    with mock.patch.object(Folder, "commit", commit):
        run(*ARGUMENTS)
    assert as_without_cache(shop, "generate", "--check") == 1


def test_the_cache_is_private_and_shows_no_text(shop):
    for file in cached_files():
        assert os.name == "nt" or not file.stat().st_mode & 0o077
        assert not [word for word in (b"customer", b"Stock", b"backlog", b"shop") if word in file.read_bytes()]


def test_pieces_that_wait_on_disk_give_the_same_files(shop):
    shop.change({"S-1": "As a customer, I want to place bid."})
    with mock.patch("req2uml.scratch.spool._IN_MEMORY", 0), mock.patch("req2uml.project.folder._PART", 10):
        assert said(*ARGUMENTS)[0] == 0
        spooled = shop.files()
    for file in cached_files():
        file.unlink()
    assert said(*ARGUMENTS)[2].endswith("is up to date.\n") and shop.files() == spooled


def test_other_commands_read_the_models_results_and_leave_them(shop):
    with shop.papyrus() as files:
        files.rename(files.find("Add product"), "Add article")
    before = [file.read_bytes() for file in cached_files()]
    expected = said("analyze", "--json")
    assert "Add article" in expected[1] and [file.read_bytes() for file in cached_files()] == before
    for file in cached_files():
        file.unlink()
    assert said("analyze", "--json") == expected


@pytest.mark.parametrize("command", ["analyze", "size", "lint"])
def test_a_command_without_a_model_recalls_its_last_analysis(tmp_path, monkeypatch, command):
    from req2uml.project import cached_tagger

    monkeypatch.chdir(tmp_path)
    backlog, story = Path(shutil.copy(EXAMPLES / "backlog.txt", ".")), "As a visitor, I want to reopen my account."
    said(command, backlog)
    backlog.write_text(f"{backlog.read_text('utf-8')}\n{story}\n", "utf-8")
    with mock.patch.object(cached_tagger, "compose", wraps=cached_tagger.compose) as compose:
        recalled = said(command, backlog, "--json")
    assert [call.args[0] for call in compose.call_args_list] == [story]
    for file in cached_files():
        file.unlink()
    assert said(command, backlog, "--json") == recalled


def test_two_lines_with_one_mark_make_no_file_stale():
    from req2uml.project.lineage import Lineage, marks_of

    state = {"view": {"plumless": 0, "buckeroo": 0}}
    lineage, marks = Lineage(state), set(marks_of(state, ".notation"))
    assert len(marks) == 1
    assert lineage.sections(".notation", marks) == (state | {"shelved": {}}, True) and not lineage.is_stale


def test_only_the_diagrams_that_change_are_parsed(shop):
    from req2uml.papyrus.notation import roots

    shop.change({"S-12": "As a visitor, I want to reopen account."})
    with mock.patch.object(roots, "survey", wraps=roots.survey) as survey:
        run(*ARGUMENTS)
    assert {call.args[0].get("name") for call in survey.call_args_list} == {"Accounts"}


@pytest.mark.parametrize("is_edited", [False, True])
def test_only_the_packages_that_change_are_built(shop, is_edited):
    from req2uml.elements.use_cases import build
    from req2uml.papyrus import xmi

    if is_edited:
        with shop.papyrus() as files:
            files.rename(files.find("Add product"), "Add article")
    shop.change({"S-12": "As a visitor, I want to reopen account."})
    with (
        mock.patch.object(build, "_use_case", wraps=build._use_case) as built,
        mock.patch.object(xmi, "parse", wraps=xmi.parse) as parse,
    ):
        run(*ARGUMENTS)
    names = {call.args[0].use_case.name for call in built.call_args_list}
    assert "Reopen account" in names and "Place order" not in names and ("Count shelf" in names) == is_edited
    assert any(b"I want to place order" in call.args[0] for call in parse.call_args_list) == is_edited


def test_unparsed_elements_follow_their_owner_to_another_depth(shop):
    """A file without stereotypes has no element around the model."""
    stories = shop.rows
    actors = {"S-11": stories["S-11"]}
    for rows in (actors, actors | {"S-6": stories["S-6"]}, actors):
        shop.write(rows)
        assert as_without_cache(shop, *ARGUMENTS) == 0
        assert (b"<xmi:XMI" in shop.uml.read_bytes()) == (len(rows) > 1)


def test_a_file_that_git_brings_back_is_not_taken_for_its_reordered_successor(shop):
    shop.change({"S-15": ("Orders", "Add card extends place order.")})
    run(*ARGUMENTS)
    shop.commit()
    with shop.papyrus() as files:
        first, second = files.find("Place order").findall("extensionPoint")
        second.addnext(first)
        files.rename(files.find("Add product"), "Add article")
    run(*ARGUMENTS)
    shop.git("checkout", "--", ".")
    shop.uml.with_suffix(".notation").unlink()
    as_without_cache(shop, *ARGUMENTS)


def test_a_comment_in_the_xml_outlasts_reruns(shop):
    from req2uml.project.marks import LIST_ID

    comment = f"<!-- was {LIST_ID} -->".encode()
    swap(shop.uml, b"</uml:Model>", comment + b"</uml:Model>")
    for verb in ("reopen", "close"):
        shop.change({"S-12": f"As a visitor, I want to {verb} account."})
        assert as_without_cache(shop, *ARGUMENTS) == 0 and comment in shop.uml.read_bytes()


def edit(shop, work):
    work.edit(shop)


def edit_and_change(shop, work):
    work.edit(shop)
    work.change_backlog(shop)


def stale_save(shop, work):
    work.edit(shop, meanwhile=lambda: (work.change_backlog(shop), run(*ARGUMENTS)))


def correct(shop, work):
    old = work.rng.choice(["clerk", "keeper", "nobody"])
    Path("req2uml.toml").write_text(f'[[rename]]\nactor = "{old}"\nto = "{next(work.names)}"')


def merge_branches(shop, work):
    shop.commit()
    branch = next(work.names)
    for move, user in (("-b", branch), "a"), (("main",), "b"):
        shop.git("checkout", *move)
        edit(shop, Work(work.rng, f"{user}{branch}"))
        shop.change(
            {f"{user}{branch}": ("Stock", f"As a keeper, I want to label {user}{branch}.")} if user == "a" else {}
        )
        run(*ARGUMENTS)
        shop.commit()
    shop.git("merge", branch, check=False)
    as_without_cache(shop, *ARGUMENTS, "--resolve")
    shop.commit()


def go_back(shop, work):
    shop.commit()
    edit_and_change(shop, work)
    run(*ARGUMENTS)
    shop.git("checkout", "--", work.rng.choice([".", "backlog.csv"]))


def damage_cache(shop, work):
    for file in cached_files():
        content = bytearray(file.read_bytes() or b" ")
        content[work.rng.randrange(len(content))] ^= 1
        file.write_bytes(work.rng.choice([content, content[: len(content) // 2]]))
    work.change_backlog(shop)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "3"))))
def test_a_rerun_equals_a_run_with_an_empty_cache(shop, seed):
    work = Work(rng := random.Random(seed))
    steps = [edit, edit_and_change, stale_save, correct, merge_branches, go_back, damage_cache]
    for step in [lambda shop, work: work.change_backlog(shop), *rng.sample(steps, 4)]:
        step(shop, work)
        for flags in rng.choice(
            [["", "--check"], ["--check", "", ""], ["", rng.choice(["--restore-deleted", "--relayout="])]]
        ):
            as_without_cache(shop, *ARGUMENTS, *flags.split())


def arrange(shop, work):
    """These leave the `.uml` as it is, but may keep an element that no requirement asks for."""
    with work.editing(shop) as files:
        work.do(files, work.rng.choice(["drag", "hide", "draw_diagram"]))


def renumber(shop, work):
    id_ = work.rng.choice(sorted(shop.rows))
    shop.change({id_: None, next(work.names): shop.rows[id_]})


def nest(shop, work):
    id_ = work.rng.choice(sorted(shop.rows))
    Path("req2uml.toml").write_text(f'[[move]]\nrequirement = "{id_}"\nto = ["Stock", "{next(work.names)}"]')


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "3"))))
def test_a_rerun_that_leaves_packages_unparsed_equals_a_run_with_an_empty_cache(shop, seed):
    work = Work(rng := random.Random(seed))
    for step in [*rng.sample([arrange, arrange, renumber, nest, correct], 5), edit]:
        step(shop, work)
        work.change_backlog(shop)
        assert as_without_cache(shop, *ARGUMENTS) == 0


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "2"))))
def test_what_a_large_run_lets_go_of_changes_nothing(shop, seed):
    def as_large(*arguments):
        for file in cached_files():
            file.unlink()
        with (
            mock.patch("req2uml.papyrus.notation.roots._VIEWS_KEPT", 0),
            mock.patch("req2uml.commands.generate._MANY", 0),
        ):
            return said(*arguments)

    work = Work(rng := random.Random(seed))
    for step in rng.sample([arrange, edit, edit_and_change, stale_save], 4):
        step(shop, work)
        work.change_backlog(shop)
        as_without_cache(shop, *ARGUMENTS, *rng.choice([[], [], ["--restore-deleted"], ["--relayout="]]), by=as_large)
