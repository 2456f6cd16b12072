"""The noun phrases of a sentence and the links between them, as each language's `classes.parse` gives them."""

from typing import Literal, NamedTuple

from req2uml.ml.records import Span


class Cue:
    """Bits for how a noun phrase stands in its sentence. They are plain numbers, since a run tests very many."""

    # It is one of several: "a boat", "each boat", "two boats". A FRAME is "for each boat", and SORTED "kinds of boats".
    GENERIC, COUNTED, SINGULAR, PLURAL, FRAME, SORTED = (1 << at for at in range(6))
    # A DEFINING subject "has" something. A PURPOSE is a story's benefit.
    SUBJECT, DEFINING, STORED, PURPOSE, CONDITION = (1 << at for at in range(6, 11))
    END = 1 << 11


class NounPhrase(NamedTuple):
    """`span` is without articles, and `noun` without adjectives too. A `multiplicity` is such as "1..*"."""

    span: Span
    noun: Span
    cues: int = 0
    multiplicity: str | None = None


class Link(NamedTuple):
    """Between two noun phrases, by their places. The `head` may be TOPIC, and `verb` reads from it to the `dependent`.

    The head "has" it, is what it is "of", "acts" on it, has it as a "kind", or stands before it in a list ("and").
    A preposition is all that joins it to the phrase just before ("near") or to an "earlier" one of the clause.
    """

    type: Literal["has", "of", "acts", "kind", "and", "near", "earlier"]
    head: int
    dependent: int
    verb: str = ""


# What "it" or "they" means, if no phrase of the sentence.
TOPIC = -1
