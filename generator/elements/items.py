"""The working record of one requirement."""

from dataclasses import dataclass

from req2uml.ml.records import Reading
from req2uml.reconcile.meaning import folded
from req2uml.reconcile.memory import KnownRequirement
from req2uml.requirements import Requirement


@dataclass(eq=False, slots=True)
class Item:
    """`index` is the place in the input, which nothing but the order of listings may depend on.

    `as_read` is the reading before the corrections of actors and use cases.
    """

    index: int
    requirement: Requirement
    reading: Reading
    headings: tuple[str, ...]
    key: str = ""
    id: str = ""
    before: KnownRequirement | None = None
    as_read: Reading | None = None

    @property
    def has_moved(self) -> bool:
        return self.before is not None and folded(self.before.headings) != folded(self.headings)

    @property
    def goal_names(self) -> tuple[str, ...]:
        return tuple(goal.name for goal in self.reading.goals)

    @property
    def actor_names(self) -> tuple[str, ...]:
        reading = self.reading
        names = [mention.name for mention in reading.actors] + [name for g in reading.goals for name in g.actors]
        return tuple(dict.fromkeys(names))

    def remembered(self) -> KnownRequirement:
        own_id = self.requirement.id
        made_id = None if own_id else self.id
        return KnownRequirement(
            self.requirement.text, own_id, made_id, self.headings, None, self.actor_names, self.goal_names
        )
