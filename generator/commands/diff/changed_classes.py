"""The part of the class model that a diff's pictures show."""

from collections.abc import Collection
from dataclasses import replace

from req2uml.model import Domain


def changed_part(old: Domain, new: Domain, changed: Collection[str]) -> Domain:
    """The classes that changed or have a changed association or enumeration, with those that were removed."""
    classes, associations = old.classes | new.classes, old.associations | new.associations
    ids = {end for id_, each in associations.items() if id_ in changed for end in each.ends}
    for id_, each in classes.items():
        if id_ in changed or any(attribute.enumeration_id in changed for attribute in each.attributes):
            ids |= {id_, *each.general_ids}
    return Domain(
        new.id or old.id,
        {
            id_: replace(classes[id_], general_ids=tuple(sorted(ids & {*classes[id_].general_ids})))
            for id_ in sorted(ids)
        },
        {id_: each for id_, each in (old.enumerations | new.enumerations).items() if id_ in changed},
        {id_: each for id_, each in associations.items() if ids.issuperset(each.ends)},
    )
