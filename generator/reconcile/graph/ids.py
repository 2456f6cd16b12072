"""Ids of the UML elements that the model's records imply.

Each starts with the id of the element that it belongs to and a dot, so that one line of the state file covers them all.
"""

from req2uml.reconcile.identity import element_id

MODEL = element_id("model")
PROFILE_APPLICATION = f"{MODEL}.profile"


def family(id_: str) -> str:
    return id_.partition(".")[0]


def _mark(identity: str) -> str:
    return element_id(identity)[1:9]


def subject(package_id: str) -> str:
    return f"{package_id}.subject"


def association(use_case_id: str, actor_id: str) -> str:
    return f"{use_case_id}.a{_mark(actor_id)}"


def dependency(package_id: str, actor_id: str) -> str:
    return f"{package_id}.d{_mark(actor_id)}"


def is_dependency(id_: str) -> bool:
    return id_.startswith(f"{family(id_)}.d")


def extension_point(use_case_id: str, name: str) -> str:
    return f"{use_case_id}.p{_mark(name)}"


def trace(use_case_id: str, requirement_key: str) -> str:
    return f"{use_case_id}.r{_mark(requirement_key)}"


def is_trace(comment_id: str, use_case_id: str) -> bool:
    return comment_id.startswith(f"{use_case_id}.r")


def constraint(requirement_key: str) -> str:
    return element_id("constraint", requirement_key)


def stereotype(base_id: str) -> str:
    return f"{base_id}.s"


def obsolete_flag(base_id: str) -> str:
    return f"{base_id}.obsolete"
