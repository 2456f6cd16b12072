"""Tell the user how the requirements were matched to a team's model."""

from collections.abc import Iterator

from req2uml.elements.adoption.records import Adoption, Counterpart
from req2uml.options import CONFIG_FILE, toml_value


def _pair(each: Counterpart, joint: str) -> str:
    kind = each.kind.removeprefix("domain_").replace("_", " ")
    is_same = each.name == each.team_name and joint == "is"
    return f"  {kind} '{each.name}'" + ("" if is_same else f" {joint} '{each.team_name}'")


def adoption_lines(adoption: Adoption) -> Iterator[str]:
    if adoption.matched:
        yield f"Matched to the team's elements ({len(adoption.matched):,}):"
        yield from (_pair(each, "is") for each in adoption.matched)
    if adoption.unsure:
        yield f"Unsure, and so added as new ({len(adoption.unsure):,}):"
        yield from (_pair(each, "may be") for each in adoption.unsure)
        first = adoption.unsure[0]
        yield f"If two are the same, say so in {CONFIG_FILE}:"
        yield from (
            "  [[match]]",
            f"  {first.kind} = {toml_value(first.name)}",
            f"  to = {toml_value(first.team_name)}",
        )
    if adoption.unasked:
        yield f"The team's use cases that no requirement asks for, which stay ({len(adoption.unasked):,}):"
        yield from (f"  {name}" for name in adoption.unasked)
