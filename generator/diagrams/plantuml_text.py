"""Users' text in PlantUML."""

import re
from collections import Counter
from collections.abc import Mapping

from req2uml.reconcile.identity import element_id

# What the preprocessor, the parser or Creole would act on: a sign at either end, a doubled one, and those that open
# a string, an escape, a tag, a function or a comment.
_MARKUP = re.compile(
    r"""^[\W_]|[\\"<>~{}|\u200b]|[%$](?=\w)|/(?=')|(?<=')/|(?P<sign>[-*/_=.\[\]^])(?=(?P=sign))|[\[\]]$"""
)
# PlantUML decodes a line again when it wraps it, so only a zero-width space keeps a character reference as it is.
_REFERENCE = re.compile(r"(?<=&)(?=#)|(?<=<)(?=U\+)")
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ue000-\uf8ff]+")


def escape(text: str) -> str:
    """Users' text as PlantUML shows it letter for letter."""
    line = _REFERENCE.sub("\u200b", _UNPRINTABLE.sub(" ", text).strip())
    return _MARKUP.sub(lambda match: f"<U+{ord(match[0]):04X}>", line) or " "


def aliases_of(names: Mapping[str, tuple[str, str]]) -> dict[str, str]:
    """For each id's prefix and name. They are made of the names, so that a diff can be read."""
    words = {
        id_: [prefix, *re.findall("[a-z0-9]+|[一-龥]{1,20}", name.lower())[:8]] for id_, (prefix, name) in names.items()
    }
    plain = {id_: "_".join(parts) for id_, parts in words.items()}
    uses = Counter(plain.values())
    return {
        id_: alias if uses[alias] == 1 else f"{alias}_X{element_id(id_)[1:9].replace('-', '0').replace('_', '1')}"
        for id_, alias in plain.items()
    }
