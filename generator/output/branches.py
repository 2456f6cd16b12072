"""The model's files as git has left them, and how to join them after two branches were merged."""

import subprocess
from dataclasses import dataclass
from functools import cached_property

from req2uml.errors import Req2UmlError
from req2uml.notation import file as notation_file
from req2uml.notation.drawing import file_reference, view_id
from req2uml.notation.file import NotationFile
from req2uml.notation.redraw import remove_views
from req2uml.notation.survey import is_automatic
from req2uml.output import plan
from req2uml.output.folder import Folder, digest, with_unix_lines
from req2uml.output.saved import saved_stem
from req2uml.state import STATE_FILE, State, parse_state
from req2uml.uml import baseline, xmi
from req2uml.uml.baseline import Baseline
from req2uml.uml.join import join, restore
from req2uml.uml.tree import Tree, mentioned_ids
from req2uml.uml.wording import WORTH_NAMING, branch_conflict, describe

_OTHER_HEADS = ("MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD")
_GEOMETRY = ("x", "y", "width", "height", "points", "id")


class Checkout:
    """The files as they stand. `digests` has one for each file that was read, to notice a change during the run."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.digests: dict[str, str | None] = {}
        self.notices: list[str] = []

    @cached_property
    def state(self) -> State:
        content = self.read(STATE_FILE)
        return {} if content is None else parse_state(content, str(self.folder.path / STATE_FILE))

    def read(self, name: str) -> bytes | None:
        content = self.folder.read(name)
        self.digests[name] = None if content is None else digest([content])
        return content

    def is_replaceable(self, name: str) -> bool:
        """Whether a file that is not as last generated still holds nothing of the user's."""
        return False


@dataclass(frozen=True, slots=True)
class _Side:
    revision: str
    state: State


class Resolution(Checkout):
    """The files after a merge, rebase or cherry-pick, in progress or just committed, with both sides' edits."""

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder)
        if self._git("rev-parse", "--git-dir") is None:
            raise Req2UmlError(f"{folder.path}: is not in a git repository, so there is no merge to resolve.")
        self._unmerged = self._paths("diff", "--name-only", "--relative", "--diff-filter=U")
        self._sides = [
            _Side(revision, parse_state(content, f"{revision}:{STATE_FILE}"))
            for revision in self._revisions()
            if (content := self._show(revision, STATE_FILE)) is not None
        ]
        self._joined: dict[str, bytes] = {}
        self.state = state = self._joined_state()
        if stem := saved_stem(state, folder.path):
            self._join_model(stem, state)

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

    def _tree(self, name: str, content: bytes | None) -> Tree:
        return Tree(xmi.Node(xmi.WRAPPER) if content is None else xmi.parse(content, str(self.folder.path / name)))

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
            for id_ in NotationFile(version, name, section).unarranged_ids()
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
            side_uml, side_notation = (self._tree(name, self._show(side.revision, name)) for name in names)
            restore(side_notation, notation, _ends_of_users_edges(notation))
            own = [node for id_, node in uml.nodes.items() if id_ and id_ not in generated]
            restore(side_uml, uml, [id_ for node in own for id_ in mentioned_ids(node)])
            restore(side_uml, uml, _shown_by_users_views(notation))
            # What one side's requirements no longer ask for may be needed by the other's work. If not, it goes again.
            other = Baseline(section)
            one_sided = [id_ for id_ in side_uml.owners if id_ in generated and id_ not in other]
            restore(side_uml, uml, one_sided, unless=other)
            unplaced.update(one_sided)
            deleted.update(id_ for id_ in Baseline(own_section) if id_ not in side_uml.nodes)
        self.notices += [
            f"Conflict: one branch deleted {describe(node)}; it stays for the other's work."
            for id_ in sorted(deleted)
            if (node := uml.nodes.get(id_)) and node.type in WORTH_NAMING and node.name
        ]
        remove_views(notation, _dangling_views(notation, uml, uml_name))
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


def _users_views(notation: Tree) -> list[xmi.Node]:
    """Leaves out the parts of our views, whose ids have a suffix."""
    return [
        view
        for diagram in notation.document.children
        for view, _ in diagram.walk()
        if view.tag in ("children", "edges")
        and "." not in view.id
        and not is_automatic(view.attributes.get("type", ""))
        if view.id != view_id(diagram.id, next(iter(_shown(view)), ""))
    ]


def _dangling_views(notation: Tree, uml: Tree, uml_name: str) -> set[str]:
    """Those that one branch added for an element or a shape that the other one deleted."""
    link, dangling = f"{file_reference(uml_name)}#", set()
    for node, owner in notation.document.walk():
        href = node.attributes.get("href", "")
        if node.tag in ("element", "eObjectValue") and href.startswith(link) and href[len(link) :] not in uml.nodes:
            dangling.add(owner.id if node.tag == "element" else notation.owners[owner.id].id)
        elif node.tag == "edges" and any(id_ not in notation.nodes for id_ in _ends(node)):
            dangling.add(node.id)
            dangling.update(node.references("target") if is_automatic(node.attributes.get("type", "")) else ())
    return dangling - {""}


def _ends(edge: xmi.Node) -> list[str]:
    return edge.references("source") + edge.references("target")


def _shown(view: xmi.Node) -> list[str]:
    return [id_ for element in view.all("element") for id_ in element.attributes.get("href", "").split("#")[1:]]


def _ends_of_users_edges(notation: Tree) -> list[str]:
    return [id_ for view in _users_views(notation) for id_ in _ends(view)]


def _shown_by_users_views(notation: Tree) -> list[str]:
    ends = [notation.nodes[id_] for id_ in _ends_of_users_edges(notation) if id_ in notation.nodes]
    return [id_ for view in (*_users_views(notation), *ends) for id_ in _shown(view)]
