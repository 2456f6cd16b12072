"""Collect the user's comments, and what they added to those that trace a requirement."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from req2uml.elements.classes.notes import written
from req2uml.elements.kind import Kind
from req2uml.elements.use_cases.documentation import document
from req2uml.model import Analysis, Model
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import xml_safe

_RICH_TEXT = re.compile(r"\s*<(?:p|div|ul|ol|h\d|html)[ >]")


@dataclass
class Notes(Kind):
    """Generates nothing, and must read last."""

    def __post_init__(self) -> None:
        # Before the merge, which adds and rewrites comments of its own.
        self._written = {
            id_: body
            for id_, node in self.tree.nodes.items()
            if node.tag == "ownedComment" and not self.last.holds(id_, "body", body := "".join(node.texts("body")))
        }

    def derive(self, model: Model) -> tuple[()]:
        self._model = model
        return ()

    def read(self, analysis: Analysis, obsolete: Collection[str]) -> Analysis:
        model, notes = analysis.model, defaultdict(set)
        shown = {ids.MODEL, *model.actors, *model.packages, *model.use_cases, *model.domain.classes}
        for id_ in self._written.keys() & self.tree.nodes.keys():
            owner_id = self.tree.owners[id_].id
            generated = _lines(xml_safe(self._generated(id_, owner_id)))
            if text := "\n".join(line for line in _lines(_plain(self._written[id_])) if line not in generated):
                for about in self.tree.nodes[id_].references("annotatedElement") or [owner_id]:
                    for home_id, lead in self._home(about, shown):
                        notes[home_id].add(lead + text)
        found = {id_: tuple(sorted(texts)) for id_, texts in sorted(notes.items())}
        return replace(analysis, model=replace(model, notes=found))

    def _generated(self, id_: str, owner_id: str) -> str:
        """What a comment would say without the user's edit."""
        model = self._model
        if use_case := model.use_cases.get(owner_id):
            keys = (key for key in use_case.requirement_keys if ids.trace(owner_id, key) == id_)
            return "".join(document(model.entries[key]) for key in keys)
        comments = written(model.domain.classes[owner_id], model) if owner_id in model.domain.classes else ()
        return "".join(text for each in comments if each.id == id_ for text in each.texts("body"))

    def _home(self, id_: str, shown: Collection[str]) -> Iterator[tuple[str, str]]:
        """A note on a part, such as a step, goes to the element around it, after the part's name."""
        if part := self.tree.nodes.get(id_):
            while id_ and id_ not in shown:
                id_ = self.tree.owners[id_].id
            yield id_ or ids.MODEL, f"{part.name}: " if part.name and part.id != id_ else ""


def _lines(text: str) -> list[str]:
    return [line for each in text.splitlines() if (line := each.strip())]


def _plain(body: str) -> str:
    """Papyrus's rich text editor saves HTML."""
    if not _RICH_TEXT.match(body):
        return body
    from lxml import html

    page = html.fragment_fromstring(f"<br>{body}", create_parent=True)
    for part in page.iter("p", "div", "li", "br", "tr", "h1", "h2", "h3", "h4"):
        part.tail = f"\n{part.tail or ''}"
    return page.text_content()
