"""Play two weeks of a team's work in a git repository, and count what the pull request shows.

    python benchmarks/weekly_case.py ../shared/data/stories.jsonl [--flat]

--flat turns classes and summaries off, whose changes the count of unexplained elements cannot tell from faults.

Week one: 300 stories are generated, 40 readings are fixed and the diagrams are arranged. Week two: 12 stories are new,
5 reworded and 2 deleted, and the rows are shuffled. Then single stories are added to backlogs of 100.
"""

import json
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from projects import Project
from random_work import Work, facts
from uml_rules import eclipse_faults, faults

import req2uml
from req2uml.options import toml_value
from req2uml.reconcile.graph.ids import constraint, family

BACKLOGS = ("g25-duraspace", "g26-racdam", "g27-culrepo")
FIXES = {"rename": 10, "move": 6, "edit_text": 4}
ARRANGING = {"drag": 80, "bend": 15, "colour": 10, "hide": 2, "note": 4, "draw_diagram": 2, "add_class": 3, "open": 5}
REWORDINGS = (
    lambda text: text.replace("I want to", "I would like to"),
    lambda text: re.sub(r",? so that .*", ".", text),
    lambda text: re.sub(r"(,? so that .*|\.)$", ", so that the audit next spring is easier.", text),
    lambda text: re.sub(r"(,? so that|\.$)", r" from home\1", text, count=1),
    lambda text: re.sub(r"I want to \w+", "I need to handle", text),
)

Stories = dict[str, str]


class Team(Project):
    """Keeps its backlog as text, with or without ids, and its options in req2uml.toml."""

    def __init__(self, root: Path, stories: Stories, *, with_ids: bool) -> None:
        self.with_ids = with_ids
        super().__init__(root, {})
        self.export(stories)
        req2uml.init_config([self.backlog], output=self.folder, name=self.name, path=root / "req2uml.toml")

    def export(self, stories: Stories) -> None:
        self.backlog.unlink()
        self.backlog = self.root / "backlog.txt"
        lines = (f"{id_}: {text}\n" if self.with_ids else f"{text}\n" for id_, text in stories.items())
        self.backlog.write_text("".join(lines), encoding="utf-8")

    def run(self) -> req2uml.Generation:
        with chdir(self.root):
            config = req2uml.load_config()
            flat = replace(config.options, classes=False, summaries=False)
            return req2uml.generate(config.inputs, flat if "--flat" in sys.argv else config.options)

    def changed_lines(self) -> dict[str, tuple[int, int]]:
        """Lines added and removed since the last commit, by file."""
        self.git("add", "-A")
        rows = (line.split("\t") for line in self.git("diff", "--cached", "--numstat", "--no-renames").splitlines())
        return {path: (int(added), int(removed)) for added, removed, path in rows}


def corrections(model: req2uml.Model, rng: random.Random) -> Iterator[str]:
    packages = sorted("/".join(package.name for package in model.package_path(id_)) for id_ in model.packages)
    for number, use_case in enumerate(rng.sample(list(model.use_cases.values()), 20)):
        table, line = [
            ("rename", f"to = {toml_value(f'{use_case.name} properly')}"),
            ("move", f"to = {toml_value(rng.choice(packages))}"),
            ("retype", 'function_type = "EO"'),
        ][number % 3]
        yield f"\n[[{table}]]\nuse_case = {toml_value(use_case.name)}\n{line}\n"


def concerned(model: req2uml.Model, texts: set[str]) -> set[str]:
    """The elements that stand for these requirements, with their actors and relations."""
    entries = [entry for entry in model.entries.values() if entry.requirement.text in texts]
    use_cases = {id_ for entry in entries for id_ in entry.use_case_ids}
    ends = use_cases | {id_ for each in use_cases for id_ in model.use_cases[each].actor_ids}
    relations = {id_ for id_, relation in model.relations.items() if ends & {relation.source_id, relation.target_id}}
    return ends | relations | {constraint(entry.key) for entry in entries}


def moved(old: req2uml.Model, new: req2uml.Model) -> int:
    return sum(new.use_cases.get(id_, each).package_id != each.package_id for id_, each in old.use_cases.items())


def weekly_case(root: Path, pool: Stories, seed: int, *, with_ids: bool) -> bool:
    rng = random.Random(seed)
    ids = rng.sample(list(pool), 312)
    stories = {id_: text for id_, text in pool.items() if id_ in ids[:300]}
    team, work = Team(root, stories, with_ids=with_ids), Work(rng)
    model = team.run().analysis.model
    team.commit()
    with (root / "req2uml.toml").open("a", encoding="utf-8") as config:
        config.writelines(corrections(model, rng))
    team.run()
    with work.editing(team) as files:
        for action, times in (FIXES | ARRANGING).items():
            for _ in range(times):
                work.do(files, action)
    old = team.run().analysis.model
    team.commit()
    before, places = facts(team.papyrus()), team.papyrus().bounds()

    week = {id_: pool[id_] for id_ in ids[:298] + ids[300:]}
    for reword in REWORDINGS:
        id_ = next(id_ for id_ in ids if week[id_] == pool[id_] != reword(pool[id_]))
        week[id_] = reword(pool[id_])
    team.export(dict(rng.sample(list(week.items()), len(week))))
    result = team.run()
    new, files = result.analysis.model, team.papyrus()

    changes = [{entry.requirement.text for entry in model.entries.values()} for model in (old, new)]
    texts = changes[0] ^ changes[1]
    expected = concerned(old, texts) | concerned(new, texts)
    elements = {id_ for (id_, _), _ in before.items() ^ facts(files).items()}
    in_uml = {node.get(key) for node in files.all() for key in node.attrib if key.endswith("}id")}
    # The lines of the overview belong to packages; a constraint may gain or lose a use case that it speaks of.
    unexplained = [
        id_
        for id_ in elements & in_uml
        if family(id_) not in expected
        and not (family(id_) in new.packages and (id_, "name") not in before)
        and expected.isdisjoint(
            f"{before.get((id_, 'constrainedElement'))} {files.find(id_).get('constrainedElement')}".split()
        )
    ]
    counts = {
        "edits lost": len(work.losses(team)),
        "use cases moved": moved(old, new),
        "packages renamed": sum(new.packages.get(id_, each).name != each.name for id_, each in old.packages.items()),
        "shapes moved": sum(places.get(id_, place)[:2] != place[:2] for id_, place in files.bounds().items()),
        "unexplained elements": len(unexplained),
        "rewordings taken for new stories": len(new.entries.keys() - old.entries.keys()) - 12,
        "faults": len(faults(team.uml)),
        "files changed by a second run": len(team.run().written),
    }
    lines = team.changed_lines()
    found = ", ".join(f"{number} {what}" for what, number in counts.items())
    print(f"Seed {seed}, {'with' if with_ids else 'without'} ids: {found}")
    for path in ("model/shop.uml", "model/shop.notation", "model/req2uml.state"):
        print(f"  {path}: +{lines[path][0]} -{lines[path][1]} of {len((root / path).read_bytes().splitlines())} lines")
    for line in (*result.analysis.notices, *unexplained):
        print(f"  {line}")
    return not any(counts.values())


def one_more(root: Path, pool: Stories) -> bool:
    """Add each story after the hundredth to the first hundred, alone."""
    ids = list(pool)
    stories = {id_: pool[id_] for id_ in ids[:100]}
    team = Team(root, stories, with_ids=False)
    old = team.run().analysis.model
    team.commit()
    sizes: dict[int, list[int]] = {}
    moves = others = 0
    for id_ in ids[100:]:
        team.export(stories | {id_: pool[id_]})
        new, lines = team.run().analysis.model, team.changed_lines()
        [entry] = (entry for key, entry in new.entries.items() if key not in old.entries)
        homes = {entry.package_id, *(new.use_cases[each].package_id for each in entry.use_case_ids)}
        own = {package.id for home in homes for package in new.package_path(home)}
        others += max(0, sum(path.endswith(".puml") and "overview" not in path for path in lines) - len(own))
        moves += moved(old, new)
        sizes.setdefault(len(entry.use_case_ids), []).append(lines.get("model/shop.uml", (0, 0))[0])
        team.git("restore", "--staged", "--worktree", ".")
    print(f"One story added to 100: {moves} use cases moved, {others} other packages' PlantUML files changed")
    for use_cases, counts in sorted(sizes.items()):
        print(f"  lines of .uml added or changed by stories with {use_cases} use cases: {sorted(counts)}")
    return not moves and not others


def main() -> None:
    rows = [json.loads(line) for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
    pool = {f"US-{number}": row["text"] for number, row in enumerate(rows) if row["doc"] in BACKLOGS}
    with tempfile.TemporaryDirectory() as folder:
        roots = [Path(folder, str(seed)) for seed in range(4)]
        passed = [weekly_case(root, pool, seed, with_ids=seed % 2 == 0) for seed, root in enumerate(roots)]
        passed.append(one_more(Path(folder, "one"), dict(list(pool.items())[-114:])))
        found = eclipse_faults(*roots)
    print(f"Eclipse EMF: {found or 'no faults'}")
    sys.exit(0 if all(passed) and not found else 1)


if __name__ == "__main__":
    main()
