"""Files of labelled text: inline markup, or BIO tags."""

import os
from collections.abc import Iterable
from pathlib import Path

from req2uml.errors import Req2UmlError
from req2uml.ml.extraction.characters.bio import Sentence, is_bio, parse_bio
from req2uml.ml.training.markup import Example, parse_document

StrPath = str | os.PathLike[str]


def read_bio(paths: Iterable[StrPath]) -> list[Sentence]:
    """The sentences of files with BIO tags, and none if the files hold inline markup."""
    contents = {file: _content(file) for path in map(Path, paths) for file in _files(path)}
    marked_up = [file for file, content in contents.items() if not is_bio(content) and file.suffix != ".bio"]
    if len(marked_up) == len(contents):
        return []
    if marked_up:
        raise Req2UmlError(f"{marked_up[0]}: this has no BIO tags, and other files have. Name files of one kind.")
    sentences = [sentence for file, content in contents.items() for sentence in parse_bio(content, str(file))]
    if not any(sentence.spans for sentence in sentences):
        raise Req2UmlError(f"{next(iter(contents))}: no actor or use case is tagged. docs/papers.md shows how.")
    return sentences


def read_labelled(paths: Iterable[StrPath]) -> list[Example]:
    examples = []
    for path in map(Path, paths):
        found = [example for file in _files(path) for example in parse_document(_content(file), str(file))]
        if not found:
            raise Req2UmlError(f"{path}: there are no labelled lines here. docs/training.md shows how to write them.")
        examples += found
    return examples


def _files(path: Path) -> list[Path]:
    """A folder stands for the `.bio` files directly in it, or else for the `.txt` files."""
    return (sorted(path.glob("*.bio")) or sorted(path.glob("*.txt"))) if path.is_dir() else [path]


def _content(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Req2UmlError(f"{file}: {error.strerror}. Name a file of labelled text.") from error
    except UnicodeError as error:
        raise Req2UmlError(f"{file}: this is not UTF-8 text. Save it as UTF-8.") from error
