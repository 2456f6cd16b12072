"""Collect the user's comments, and what they added to those that trace a requirement."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from req2uml.elements.kind import Kind
from req2uml.elements.use_cases.documentation import document
from req2uml.model import Analysis, Model
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import Node, xml_safe

_RICH_TEXT = re.compile(r"\s*<(?:p|div|ul|ol|h\d|html)[ >]")


class Notes(Kind):
    """Generates nothing, and must read last."""

    _generated: Model

    def derive(self, model: Model) -> tuple[()]:
        self._generated = model
        return ()

    def read(self, analysis: Analysis, obsolete: Collection[str]) -> Analysis:
        model, notes = analysis.model, defaultdict(list)
        shown = {ids.MODEL, *model.actors, *model.packages, *model.use_cases, *model.domain.classes}
        for id_, owner in self.tree.owners.items():
            comment = self.tree.nodes[id_]
            if comment.tag == "ownedComment" and (text := self._own_text(comment, owner)):
                for about in comment.references("annotatedElement") or [owner.id]:
                    for home_id, lead in self._home(about, shown):
                        notes[home_id].append(lead + text)
        found = {id_: tuple(sorted(set(texts))) for id_, texts in sorted(notes.items())}
        return replace(analysis, model=replace(model, notes=found))

    def _own_text(self, comment: Node, owner: Node) -> str:
        body = "".join(comment.texts("body"))
        if self.last.holds(comment.id, "body", body):
            return ""
        use_case = self._generated.use_cases.get(owner.id) if ids.is_trace(comment.id, owner.id) else None
        keys = use_case.requirement_keys if use_case else ()
        entries = (self._generated.entries[key] for key in keys if ids.trace(owner.id, key) == comment.id)
        generated = {line for entry in entries for line in _lines(xml_safe(document(entry)))}
        return "\n".join(line for line in _lines(_plain(body)) if line not in generated)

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
