"""Short, natural names from the words that the tagger marked."""

import re
from collections.abc import Sequence

from req2uml.ml.languages.records import Around
from req2uml.ml.languages.zh.segments import HAN, split_words
from req2uml.ml.languages.zh.vocabulary import FULL_VERBS, IMPLIED_VERBS, VERBS
from req2uml.ml.records import Goal

MAX_NAME_LENGTH = 16

_NOISE = re.compile(rf"""["'“”‘’「」『』《》【】`]|[(（][^()（）]*(?:[)）]|$)|(?<=[{HAN}]) +| +(?=[{HAN}])""")
_EDGE_PUNCTUATION = " ,.;:!?-—/，。；：！？、)）"
_DETERMINERS = re.compile(
    "^(?:(?:自己|本人|所有|全部|相应|对应|任意|任何|[我他她]们?(?=的))的?|[每某这那各一][个名位条些种张份]|该)+(?=..)"
)
_PRONOUNS = frozenset("他 她 他们 她们 其 他/她".split())
_FIRST_PERSON = frozenset("我 我们 你 您 自己".split())
_SHORTHAND = re.compile("[增删改查]{3,4}")
_ADJECTIVAL = re.compile("已|未|不|待|有|没|正在|即将")


def tidy(phrase: str) -> str:
    """Without quotes, asides and words such as 所有."""
    return _DETERMINERS.sub("", _NOISE.sub("", phrase).strip(_EDGE_PUNCTUATION))


def actor_name(words: str) -> str:
    return re.sub("(?<=..)们$", "", tidy(words))


def actor_names(words: str, before: str, nearest: Sequence[str], earlier: Sequence[str]) -> tuple[str, ...]:
    if words in _PRONOUNS:
        return tuple(nearest)
    name = actor_name(words)
    # 该医生, after a sentence about the 值班医生.
    if before.endswith("该") and (full := [actor for actor in earlier if actor.endswith(name)]):
        return tuple(full)
    return (name,) if name and name not in _FIRST_PERSON else ()


def verbs(words: str, base_form: str | None, particle: str | None, stretch: str) -> list[str]:
    """增删改查 has four."""
    verb = tidy(words).removesuffix("了") or words
    if base_form and verb not in VERBS:
        return [IMPLIED_VERBS.get(base_form, base_form)]
    if verb == "增删" or _SHORTHAND.fullmatch(verb):
        return [FULL_VERBS[character] for character in verb]
    return [FULL_VERBS.get(verb, verb)]


def goal(verb: str, words: str | None, modifier: str | None, *, whole: str, is_record: bool, around: Around) -> Goal:
    thing, modifier = tidy(words or ""), tidy(modifier or "")
    if is_record and thing:
        thing = thing.removesuffix("信息") + "信息"
    elif len(shared := split_words(whole)) > 1:
        thing += shared[-1]
    if not thing:
        thing, modifier = modifier.removesuffix("的"), ""
    # A title is marked as both: 车辆调度.
    thing = "" if thing == verb else thing
    name = _with_modifier(verb, thing, modifier) if len(verb + thing + modifier) < MAX_NAME_LENGTH else ""
    return Goal(name or verb + thing, verb, thing, modifier if name else None)


def _with_modifier(verb: str, thing: str, modifier: str) -> str:
    """A description stands before the object, and a destination after it. "" if the phrase fits nowhere."""
    if modifier.endswith("的"):
        return verb + modifier + thing
    if modifier and verb[-1] in "入为到给成":
        return f"将{thing}{verb}{modifier.lstrip('为到给成')}"
    if modifier.startswith(("给", "到", "至", "为", "成")):
        return verb + thing + modifier
    return f"{verb}{modifier}的{thing}" if _ADJECTIVAL.match(modifier) else ""
