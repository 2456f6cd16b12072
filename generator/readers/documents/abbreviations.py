"""The initials that a document gives its roles: "Duty Officer (DO)"."""

import re
from collections.abc import Iterator, Sequence

from req2uml.ml.languages import language_of
from req2uml.readers.documents.tree import Node
from req2uml.requirements import UserClass

_DEFINITION = re.compile(r"((?:[\w-]+ ){2,6})\([a-z \"]{0,30}([A-Z]{2,6})s?\"?\)")


def abbreviated_roles(nodes: Sequence[Node]) -> Iterator[UserClass]:
    """Those that do a step or stand in a field for actors, and that a name of a role is spelt out for."""
    acting = {word for node in nodes if node.role == "actors" for word in re.findall(r"\w+", node.block.text)}
    steps = (node.block.text for node in nodes if node.role == "step")
    acting |= {language_of(step).documents.clause(step)[0] for step in steps}
    for node in nodes if acting else ():
        for lead, initials in _DEFINITION.findall(node.block.text) if "(" in node.block.text else ():
            words = lead.split()[-len(initials) :]
            name = " ".join(words)
            is_spelt_out = "".join(word[0] for word in words).upper() == initials
            if initials in acting and is_spelt_out and language_of(name).roles.ROLE_LIKE.search(name.removesuffix("s")):
                yield UserClass((name, initials), node.block.source)
