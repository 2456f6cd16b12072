"""The story heuristics and the word2vec grouping beside the default, by the scorer and data in ../shared.

python benchmarks/papers_stories.py [--default-only] [WORD_VECTORS]
"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from shared_scores import figures

from req2uml.options import Options

SHOWN = ("actors", "use_cases", "associations", "ari")


def report(name: str, options: Options, *sets: str, any_name: bool = False) -> None:
    for data in sets:
        for figure, value in figures(data, options, any_name=any_name).items():
            if figure.endswith(SHOWN):
                print(f"{name:30}{figure} {value:.3f}", flush=True)


def main() -> None:
    report("default", Options(), "stories", "requirements", "groups")
    if "--default-only" not in sys.argv:
        report("heuristics", Options(extractor="heuristics"), "stories", "requirements")
        # The scorer counts a name of more than eight words as wrong, and the paper's names are whole clauses.
        report("heuristics, names unchecked", Options(extractor="heuristics"), "stories", any_name=True)
        report("word2vec, trained on the spot", Options(grouping="word2vec"), "groups")
        for file in map(Path, sys.argv[1:]):
            report(f"word2vec, {file.name}", Options(grouping="word2vec", word_vectors=file), "groups")


if __name__ == "__main__":
    main()
