"""Put the tagger's spans right where Chinese grammar leaves no doubt.

It reads single characters, so it may cut a word in two, or take a part of a long noun phrase for the whole.
"""

import re
from dataclasses import replace

from req2uml.ml.extraction.tagging import FOREIGN, Tag, Tagging
from req2uml.ml.languages.zh.mending.actors import untagged_actors, whole_actors
from req2uml.ml.languages.zh.mending.objects import with_whole_objects
from req2uml.ml.languages.zh.mending.verbs import goal_verbs
from req2uml.ml.languages.zh.story import with_purposes_blanked
from req2uml.ml.records import Pattern

_RULE_ABOUT_DATA = re.compile(r"长度[^，,。]{0,8}\d|格式为|位小数|位数字|不[能得]为空|必填")
_SPAN_OF_TIME = r"[\d一二两三四五六七八九十半]+个?(?:秒|分钟|小时|天|月|年)"
_TIMING_CUES: dict[Pattern, re.Pattern[str]] = {
    "deadline": re.compile("第一时间|立即|立刻|响应时间"),
    "duration": re.compile(f"为期|(?<=[用存留行]){_SPAN_OF_TIME}及?以上"),
    "precedence": re.compile(
        "(?:(?<=完成)|(?<=成功)|(?<=通过)|(?<=结束))之?后(?![的台端续])|之?后(?=[才方再要需须])|才[能可]|方[能可]|[须要应该]首?先(?!进)"
    ),
    "response": re.compile("一旦"),
}
_BY_RULE = 0.6


def mended(text: str, tagging: Tagging) -> Tagging:
    if tagging.label == FOREIGN:
        return tagging
    if tagging.kind != "functional" and _RULE_ABOUT_DATA.search(text):
        tagging = replace(tagging, label="transaction", kind_confidence=_BY_RULE)
    if tagging.kind == "functional":
        tagging = _with_goals(text, tagging)
    if not tagging.pattern and tagging.kind != "other":
        for pattern, cues in _TIMING_CUES.items():
            if cue := cues.search(text):
                return replace(tagging, pattern=pattern, timing=[Tag("T", *cue.span())], timing_confidence=_BY_RULE)
    return tagging


def _with_goals(text: str, tagging: Tagging) -> Tagging:
    demand = with_purposes_blanked(text)
    tagging = replace(tagging, actors=whole_actors(text, tagging.actors))
    verbs = with_whole_objects(demand, goal_verbs(demand, tagging))
    if not tagging.actors and (actors := untagged_actors(demand, verbs)):
        return replace(tagging, actors=actors, verbs=[replace(verb, actors=actors) for verb in verbs])
    own = ([actor for actor in tagging.actors if any(map(actor.overlaps, verb.actors))] for verb in verbs)
    return replace(tagging, verbs=[replace(verb, actors=actors) for verb, actors in zip(verbs, own, strict=True)])
