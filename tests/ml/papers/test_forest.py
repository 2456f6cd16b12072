from importlib.util import find_spec

from support import needs, run_json

from req2uml.ml.extraction import model_files


def test_the_forest_learns_types_from_the_corpus(tmp_path, monkeypatch):
    needs(find_spec("gensim") and find_spec("sklearn"), "the extra 'papers'")
    # Types that the default model would never give show whose answer it is.
    types = {"print": "input", "enter": "output", "calculate": "transformation"}
    things = ("invoice", "ticket", "label", "receipt")
    corpus, backlog = tmp_path / "corpus.txt", tmp_path / "backlog.txt"
    corpus.write_text(
        "".join(f"{kind} | Clerks {verb} a {thing}.\n" for verb, kind in types.items() for thing in things) * 8
    )
    backlog.write_text("".join(f"As a clerk, I want to {verb} a ticket.\n" for verb in types))
    monkeypatch.setattr(model_files, "CORPUS", corpus)
    found = run_json("analyze", backlog, "--classifier", "forest")
    assert [requirement["interaction"] for requirement in found["requirements"]] == list(types.values())
    assert run_json("evaluate", corpus, "--classifier", "forest")["input"]["precision"] == 1
