"""Whether a correction of a requirement's reading still fits when the text has changed."""

from req2uml.corrections import Read, Retype
from req2uml.model import Entry
from req2uml.reconcile.history.kinship import share_most
from req2uml.reconcile.meaning import content_words


def hides_functions(retype: Retype) -> bool:
    return retype.kind in ("quality", "other")


def is_outdated(correction: Read | Retype, entry: Entry, former_text: str) -> bool:
    """It is if it would hide a use case or actor in new words, or keep one whose words have gone.

    `entry` has the reading that the tagger gave.
    """
    old, new = content_words(former_text), content_words(entry.requirement.text)
    if isinstance(correction, Read):
        aspects = [(correction.use_cases, entry.reading.goal_names), (correction.actors, entry.reading.actor_names)]
    else:
        aspects = [((), entry.reading.goal_names)]
    for given, found in aspects:
        if given is not None:
            typed, read = (content_words(" ".join(names)) for names in (given, found))
            if (read & new) - old - typed or (typed & old) - new:
                return True
    # Where the tagger finds nothing, only the words tell.
    return isinstance(correction, Read) and not entry.reading.goal_names and not share_most(old, new) and old != new
