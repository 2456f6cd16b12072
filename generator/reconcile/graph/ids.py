"""Ids of the UML elements that the model's records imply.

Each starts with the id of the element that it belongs to and a dot, so that one line of the state file covers them all.
"""

from req2uml.reconcile.identity import element_id

MODEL = element_id("model")
PROFILE_APPLICATION = f"{MODEL}.profile"

_MARK_LENGTH = 8


def family(id_: str) -> str:
    return id_.partition(".")[0]


def mark(identity: str) -> str:
    return element_id(identity)[1 : 1 + _MARK_LENGTH]


def subject(package_id: str) -> str:
    return f"{package_id}.subject"


def is_subject(id_: str) -> bool:
    return id_ == subject(family(id_))


def association(use_case_id: str, actor_id: str) -> str:
    return f"{use_case_id}.a{mark(actor_id)}"


def specialisation(part_id: str, summary_id: str) -> str:
    return f"{part_id}.g{mark(summary_id)}"


def is_specialisation(generalization_id: str) -> bool:
    return generalization_id.partition(".")[2].startswith("g")


def dependency(package_id: str, actor_id: str) -> str:
    return f"{package_id}.d{mark(actor_id)}"


def is_implied(id_: str) -> bool:
    """Whether the element follows from the merged model. Such an id is a family's, ".d" and a mark."""
    suffix = id_.partition(".")[2]
    return suffix.startswith("d") and len(suffix) == len("d") + _MARK_LENGTH


def extension_point(use_case_id: str, name: str) -> str:
    return f"{use_case_id}.p{mark(name)}"


def trace(use_case_id: str, requirement_key: str) -> str:
    return f"{use_case_id}.r{mark(requirement_key)}"


def is_trace(comment_id: str, use_case_id: str) -> bool:
    return comment_id.startswith(f"{use_case_id}.r")


def constraint(requirement_key: str) -> str:
    return element_id("constraint", requirement_key)


def stereotype(base_id: str) -> str:
    return f"{base_id}.s"


def obsolete_flag(base_id: str) -> str:
    return f"{base_id}.obsolete"
