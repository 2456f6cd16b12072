"""Gherkin. A feature gives its story, and its scenarios are the story's acceptance criteria."""

from collections.abc import Iterator
from typing import Any

from gherkin.errors import ParserError
from gherkin.parser import Parser

from req2uml.errors import Req2UmlError
from req2uml.options import ReadingOptions
from req2uml.readers import wording
from req2uml.readers.files import File, Found
from req2uml.readers.labels import split_label
from req2uml.readers.markup import normalise
from req2uml.readers.tables import tickets
from req2uml.requirements import Requirement, Source


def read(file: File, options: ReadingOptions) -> Iterator[Found]:
    try:
        document = Parser().parse(file.text())
    except ParserError as error:
        first = getattr(error, "errors", [error])[0]
        raise Req2UmlError(
            f"{file.name}:{first.location['line']}: is not valid Gherkin. A file has one 'Feature:', "
            "then its story, then its scenarios."
        ) from error
    if feature := document.get("feature"):
        yield from _stories(feature, file.name, ())


def _stories(node: Any, name: str, structure: tuple[str, ...]) -> Iterator[Requirement]:
    """The story of a feature, and those of its rules that are worded as requirements themselves."""
    source = Source(name, node["location"]["line"])
    title = split_label(normalise(node["name"]))
    ticket = _ticket(node, source)
    rules = [child["rule"] for child in node["children"] if "rule" in child]
    told = [rule for rule in rules if wording.is_binding(_ticket(rule, source).text)]
    further = (text for rule in rules if rule not in told for text in (_heading(rule), *_scenarios(rule)))
    criteria = (*ticket.criteria, *_scenarios(node), *further)
    tagged = (split_label(tag["name"].removeprefix("@")).id for tag in node["tags"])
    if ticket.text and (wording.is_binding(ticket.text) or criteria or not told):
        yield Requirement(ticket.text, source, title.id or next(filter(None, tagged), None), structure, criteria)
    for rule in told:
        yield from _stories(rule, name, (title.text,))


def _ticket(node: Any, source: Source) -> tickets.Ticket:
    description = "\n".join(line.strip() for line in node["description"].split("\n"))
    return tickets.choose(node["name"], description, source)


def _scenarios(node: Any) -> Iterator[str]:
    for child in node["children"]:
        if scenario := child.get("scenario") or child.get("background"):
            steps = (step["keyword"] + step["text"] for step in scenario["steps"])
            yield normalise(" ".join([_heading(scenario), *steps]))


def _heading(node: Any) -> str:
    return normalise(f"{node['keyword']}: {node['name']}")
