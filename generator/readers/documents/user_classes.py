"""The roles that a document introduces in running text, and not in a list."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from req2uml.ml.languages import is_human, language_of
from req2uml.readers import wording
from req2uml.readers.documents import tree
from req2uml.readers.documents.tree import Node
from req2uml.requirements import UserClass

_DEFINITION = re.compile(r"((?:[\w-]+ ){2,6})\([a-z \"]{0,30}([A-Z]{2,6})s?\"?\)")
_ABOUT_USERS = wording.InAnyLanguage("documents.ABOUT_USERS")
_OFTEN = 3


def roles_in_prose(nodes: Sequence[Node]) -> list[UserClass]:
    return [*_renamed(nodes), *_described(nodes), *_abbreviated(nodes)]


def _described(nodes: Sequence[Node]) -> Iterator[UserClass]:
    """Those in the prose under "User characteristics" that the requirements and use cases go on to speak of."""
    if any(node.role == "role" for node in nodes):
        return
    headings = {node for node in nodes if node.rank and _ABOUT_USERS.fullmatch(node.block.text)}
    about = [node for node in nodes if headings and not headings.isdisjoint(tree.above(node, nodes))]
    if not about or len(about) > 30:
        return
    others = [node.block.text for node in nodes if node.role not in ("background", "meta") and node not in about]
    spoken_of = Counter(name for text in others for names in _roles_in(text) for name in names)
    subjects = (language_of(text).documents.clause(part)[0] for text in others for _, part in wording.sentences(text))
    acting = {names[-1] for subject in set(subjects) for names in _roles_in(subject)}
    for node in about:
        for names in _roles_in(node.block.text):
            if spoken_of[names[-1]] >= _OFTEN and names[-1] in acting:
                fullest = next(name for name in names if spoken_of[name])
                yield UserClass((fullest,), node.block.source, is_in_a_list=False)


def _roles_in(text: str) -> Iterator[list[str]]:
    return language_of(text).roles.mentioned(text)


def _abbreviated(nodes: Sequence[Node]) -> Iterator[UserClass]:
    """Those that do a step or stand in a field for actors, and that are spelt out: "Duty Officer (DO)"."""
    acting = {word for node in nodes if node.role == "actors" for word in re.findall(r"\w+", node.block.text)}
    steps = (node.block.text for node in nodes if node.role == "step")
    acting |= {language_of(step).documents.clause(step)[0] for step in steps}
    for node in nodes if acting else ():
        for lead, initials in _DEFINITION.findall(node.block.text) if "(" in node.block.text else ():
            words = lead.split()[-len(initials) :]
            name = " ".join(words)
            is_spelt_out = "".join(word[0] for word in words).upper() == initials
            if initials in acting and is_spelt_out and is_human(name):
                yield UserClass((name, initials), node.block.source, is_in_a_list=False)


def _renamed(nodes: Sequence[Node]) -> Iterator[UserClass]:
    """ "The warden, also called the keeper", and an entry "Warden. Locks the gates. Also called the keeper"."""
    for node in nodes:
        documents = language_of(node.block.text).documents
        before, others = documents.other_names(node.block.text)
        if others := list(filter(is_human, others)):
            is_own_sentence = not before.strip() or wording.ends_sentence(before.rstrip())
            names = documents.user_class(before if is_own_sentence else wording.sentences(before)[-1][1])
            if names and is_human(names[0]):
                yield UserClass((*names, *others), node.block.source, is_in_a_list=False)
