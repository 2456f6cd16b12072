"""The model's files as git has left them, and how to join them after two branches were merged."""

import subprocess
from dataclasses import dataclass

from req2uml.errors import Req2UmlError
from req2uml.papyrus import xmi
from req2uml.papyrus.notation import file as notation_file
from req2uml.papyrus.notation import roots
from req2uml.papyrus.notation.drawing import file_reference
from req2uml.papyrus.notation.file import NotationFile
from req2uml.papyrus.notation.redraw import remove_views
from req2uml.project import marks, plan
from req2uml.project.checkout import Checkout, saved_stem
from req2uml.project.folder import Folder, digest, with_unix_lines
from req2uml.project.lineage import SECTIONS_OF, Lineage
from req2uml.project.view_links import dangling_views, ends_of_users_edges, shown_by_users_views
from req2uml.reconcile import baseline
from req2uml.reconcile.baseline import Baseline
from req2uml.reconcile.graph.names import branch_conflict, describe, is_principal
from req2uml.reconcile.graph.nodes import Node
from req2uml.reconcile.graph.tree import Tree, mentioned_ids
from req2uml.reconcile.join import join, restore
from req2uml.reconcile.state import STATE_FILE, State, parse_state
from req2uml.scratch.spool import Pieces

_OTHER_HEADS = ("MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD")
_GEOMETRY = ("x", "y", "width", "height", "points", "id")


@dataclass(frozen=True, slots=True)
class _Side:
    revision: str
    state: State
    stem: str | None


class Resolution(Checkout):
    """The files after a merge, rebase or cherry-pick, in progress or just committed, with both sides' edits."""

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder, {})
        if self._git("rev-parse", "--git-dir") is None:
            raise Req2UmlError(f"{folder.path}: is not in a git repository, so there is no merge to resolve.")
        self._unmerged = self._paths("diff", "--name-only", "--relative", "--diff-filter=U")
        self._sides = [
            _Side(revision, state, saved_stem(state, folder.path))
            for revision in self._revisions()
            if (content := self._show(revision, STATE_FILE)) is not None
            for state in [parse_state(content, f"{revision}:{STATE_FILE}")]
        ]
        self.other_stems = [side.stem for side in self._sides if side.stem]
        self._joined: dict[str, bytes] = {}
        self.state = state = self._joined_state()
        if stem := saved_stem(state, folder.path):
            self._fit_state(stem)
            self._join_model(stem, state)

    def descent(
        self, lineage: Lineage, suffix: str, marks: set[str] | None, content: Pieces = ()
    ) -> tuple[State, bool]:
        """The state was fitted to the files before they were joined."""
        return {section: self.state.get(section, {}) for section in SECTIONS_OF[suffix]}, True

    def _git(self, *arguments: str) -> bytes | None:
        try:
            result = subprocess.run(["git", *arguments], cwd=self.folder.path, capture_output=True, check=False)
        except OSError as error:
            raise Req2UmlError(f"{self.folder.path}: git cannot be run there: {error.strerror}.") from error
        return result.stdout if result.returncode == 0 else None

    def _paths(self, *arguments: str) -> set[str]:
        return set((self._git(*arguments, "-z") or b"").decode(errors="replace").split("\0"))

    def _show(self, revision: str, name: str) -> bytes | None:
        content = self._git("cat-file", "blob", f"{revision}:./{name}")
        return None if content is None else with_unix_lines(content)

    def _revisions(self) -> list[str]:
        for pair in (*(["HEAD", head] for head in _OTHER_HEADS), ["HEAD^1", "HEAD^2"]):
            if self._git("rev-parse", "--verify", "--quiet", pair[1]):
                return pair
        return []

    def read(self, name: str) -> bytes | None:
        content = super().read(name)
        return self._joined.get(name, content)

    def read_notation(self, name: str) -> Pieces | None:
        return None if (content := self.read(name)) is None else roots.cut([content])

    def _versions(self, name: str, content: bytes | None) -> list[bytes | None] | None:
        """The common ancestor's, ours and theirs, unless git or the user has joined them."""
        if name not in self._unmerged:
            return None
        versions = [self._show(f":{stage}", name) for stage in (1, 2, 3)]
        return versions if xmi.conflict_line(content or b"") or content in versions else None

    def _joined_state(self) -> State:
        content, file = super().read(STATE_FILE), str(self.folder.path / STATE_FILE)
        if not (versions := self._versions(STATE_FILE, content)):
            return {} if content is None else parse_state(content, file)
        base, ours, theirs = (parse_state(version, file) if version else {} for version in versions)
        for section, values in theirs.items():
            old = base.get(section, {})
            ours.setdefault(section, {}).update({key: value for key, value in values.items() if old.get(key) != value})
        return ours

    def _fit_state(self, stem: str) -> None:
        """A file that git has merged lists the marks of both sides. One in conflict descends from all of the state."""
        lineage = Lineage(dict(self.state))
        for suffix in SECTIONS_OF:
            name = f"{stem}{suffix}"
            if name not in self._unmerged and (content := self.folder.read(name)):
                file = str(self.folder.path / name)
                listed = marks.take_from_uml(xmi.parse(content, file)) if suffix == ".uml" else None
                if listed := listed or marks.listed_in_notation([content]):
                    self.state |= lineage.sections(suffix, listed, [content])[0]

    def _tree(self, name: str, content: bytes | None) -> Tree:
        """Without its marks, and with the links that it would have under the model's present name."""
        if content is None:
            return Tree(Node(xmi.WRAPPER))
        for stem in self.other_stems if name.endswith(".notation") else ():
            old, new = (f'"{file_reference(each)}.uml#'.encode() for each in (stem, name.removesuffix(".notation")))
            content = content.replace(old, new)
        document = xmi.parse(marks.without_list(content), str(self.folder.path / name))
        marks.take_from_uml(document)
        return Tree(document)

    def _join_uml(self, name: str, generated: Baseline) -> Tree:
        content = self.folder.read(name)
        if not (versions := self._versions(name, content)):
            return self._tree(name, content)
        base, ours, theirs = (self._tree(name, version) for version in versions)
        conflicts = join(base, ours, theirs, lambda id_, *item: id_ in generated and generated.holds(id_, *item))
        self.notices += [branch_conflict(ours, *conflict) for conflict in conflicts if conflict[0] in ours.nodes]
        return ours

    def _join_notation(self, name: str) -> Tree:
        content = self.folder.read(name)
        if not (versions := self._versions(name, content)):
            return self._tree(name, content)
        base, ours, theirs = (self._tree(name, version) for version in versions)
        sections = [
            state.get(notation_file.SECTION, {}) for state in (self.state, *(side.state for side in self._sides))
        ]
        drawn = {
            (part.id, feature, part.attributes.get(feature))
            for tree, version in zip((ours, theirs), versions[1:], strict=True)
            for section in sections
            for id_ in NotationFile(None if version is None else roots.cut([version]), name, section).unarranged_ids()
            for part in tree.nodes[id_].children
            for feature in _GEOMETRY
        }
        if any(id_ in base.nodes for id_, _, _ in join(base, ours, theirs, lambda *value: value in drawn)):
            self.notices.append("Conflict: both branches changed the same shapes or lines; this branch's are kept.")
        return ours

    def _join_model(self, stem: str, state: State) -> None:
        sections = [side.state.get(baseline.SECTION, {}) for side in self._sides]
        generated = Baseline(*sections, state.get(baseline.SECTION, {}))
        names = uml_name, notation_name = f"{stem}.uml", f"{stem}.notation"
        uml, notation = self._join_uml(uml_name, generated), self._join_notation(notation_name)
        if not uml.document.children:
            return
        unplaced: set[str] = set()
        deleted: set[str] = set()
        for side, own_section, section in zip(self._sides, sections, reversed(sections), strict=True):
            side_uml, side_notation = (
                self._tree(f"{stem}{suffix}", self._show(side.revision, f"{side.stem}{suffix}"))
                for suffix in SECTIONS_OF
            )
            restore(side_notation, notation, ends_of_users_edges(notation))
            own = [node for id_, node in uml.nodes.items() if id_ and id_ not in generated]
            restore(side_uml, uml, [id_ for node in own for id_ in mentioned_ids(node)])
            restore(side_uml, uml, shown_by_users_views(notation))
            # What one side's requirements no longer ask for may be needed by the other's work. If not, it goes again.
            other = Baseline(section)
            one_sided = [id_ for id_ in side_uml.owners if id_ in generated and id_ not in other]
            restore(side_uml, uml, one_sided, unless=other)
            unplaced.update(one_sided)
            deleted.update(id_ for id_ in Baseline(own_section) if id_ not in side_uml.nodes)
        self.notices += [
            f"Conflict: one branch deleted {describe(node)}; it stays for the other's work."
            for id_ in sorted(deleted)
            if (node := uml.nodes.get(id_)) and is_principal(node)
        ]
        remove_views(notation, dangling_views(notation, uml.nodes, uml_name))
        # What has lost its place to the other side's deletion counts as new, since nobody deleted it.
        state[baseline.SECTION] = generated.only(lambda id_: id_ in uml.nodes or id_ not in unplaced).section()
        for name, tree in zip(names, (uml, notation), strict=True):
            if tree.document.children:
                self._joined[name] = b"".join(xmi.serialize(tree.document))

    def is_replaceable(self, name: str) -> bool:
        """Git has merged it from files that each side had generated, and nobody has changed it since."""
        is_from_git = name in self._unmerged or self._show(":0", name) == self.folder.read(name)
        contents = ((side, self._show(side.revision, name)) for side in self._sides)
        return is_from_git and all(
            content is None or digest([content]) == side.state.get(plan.SECTION, {}).get(name)
            for side, content in contents
        )
