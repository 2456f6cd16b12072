"""Tell a rewritten requirement from an unrelated one that has been given its id."""

from collections.abc import Callable, Iterator, Sequence

from req2uml.ml.languages.actions import STOCK
from req2uml.ml.search.vectors import Vectors
from req2uml.reconcile.meaning import actor_meaning, content_words, use_case_key, use_case_meaning
from req2uml.reconcile.memory import KnownRequirement

Embed = Callable[[Sequence[str]], Vectors]

# Cosines. Two functions of one backlog reach the first in one case of ten, and the second in one of twenty.
_AKIN_FOR_SAME_ACTORS = 0.35
_AKIN = 0.48


def have_same_actors(new: KnownRequirement, old: KnownRequirement) -> bool:
    return set(map(actor_meaning, new.actors)) == set(map(actor_meaning, old.actors))


def share_most(words: set[str], others: set[str]) -> bool:
    return 2 * len(words & others) > max(len(words), len(others))


def are_akin(pairs: Sequence[tuple[KnownRequirement, KnownRequirement]], embed: Embed) -> list[bool]:
    """For each new and old requirement. In doubt they are not: edits are better left «Obsolete» than misplaced."""
    doubtful = {number: list(_phrases(*pair)) for number, pair in enumerate(pairs) if not _is_evident(*pair)}
    texts = sorted({text for phrases in doubtful.values() for pair in phrases for text in pair})
    vector = dict(zip(texts, embed(texts), strict=True)) if texts else {}
    return [
        number not in doubtful
        or max(float(vector[a] @ vector[b]) for a, b in doubtful[number])
        >= (_AKIN_FOR_SAME_ACTORS if have_same_actors(*pair) else _AKIN)
        for number, pair in enumerate(pairs)
    ]


def _is_evident(new: KnownRequirement, old: KnownRequirement) -> bool:
    # Of an ignored requirement the state has only a hash. It must stay ignored, whatever it says now.
    if old.sketch is not None:
        return True
    new_goals, old_goals = ({use_case_key(goal) for goal in row.goals} for row in (new, old))
    roles = content_words(" ".join((*new.actors, *old.actors)))
    now, then = content_words(new.text) - roles, content_words(old.text) - roles
    was_said = any(len(words) > 1 and words <= then for words in map(content_words, new.goals))
    return bool(new_goals & old_goals) or was_said or share_most(now, then)


def _phrases(new: KnownRequirement, old: KnownRequirement) -> Iterator[tuple[str, str]]:
    """What to compare. A story's template, or a verb such as "view", would make any two alike."""
    if not new.goals or not old.goals:
        yield new.text, old.text
    for name in new.goals:
        for former in old.goals:
            now, then = use_case_meaning(name), use_case_meaning(former)
            is_stock = now.verb == then.verb and now.verb in STOCK and now.words and then.words
            yield (" ".join(now.words), " ".join(then.words)) if is_stock else (name, former)
