"""What metamodels/ says of each metaclass and stereotype. The head of uml.ecore explains its annotations."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.resources import as_file, files
from typing import Any, Literal

from lxml import etree
from pyecore.resources import URI, ResourceSet

PROFILE_FILE = "req2uml.profile.uml"


@dataclass(frozen=True, slots=True)
class Feature:
    """`form` is how it is saved: as an XML attribute, as elements of text, as ids, or as owned elements of `type`."""

    form: Literal["attribute", "text", "reference", "owned"]
    lower: int = 0
    many: bool = False
    type: str = ""
    opposite: str = ""
    notes: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Metaclass:
    """`features` are in the order of saving. `kinds` are the metaclass and all that it specialises."""

    features: dict[str, Feature] = field(default_factory=dict)
    kinds: frozenset[str] = frozenset()
    notes: dict[str, str] = field(default_factory=dict)
    is_abstract: bool = False


def _notes(part: Any) -> dict[str, str]:
    return {key: value or "" for annotation in part.eAnnotations for key, value in annotation.details.items()}


def _feature(feature: Any) -> Feature:
    notes = _notes(feature)
    if feature.is_attribute:
        return Feature("text" if feature.many or "element" in notes else "attribute", many=feature.many)
    form: Any = "owned" if feature.containment else "reference"
    opposite = feature.eOpposite.name if feature.eOpposite else ""
    return Feature(form, feature.lowerBound, feature.many, f"uml:{feature.eType.name}", opposite, notes)


def _lineage(eclass: Any) -> list[Any]:
    """In EMF's order, the most general first; pyecore lists them the other way round."""
    return list(dict.fromkeys([*(each for parent in eclass.eSuperTypes for each in _lineage(parent)), eclass]))


def _uml() -> Iterator[tuple[str, Metaclass]]:
    with as_file(files("req2uml.metamodels") / "uml.ecore") as path:
        eclasses = ResourceSet().get_resource(URI(str(path))).contents[0].eClassifiers
    own = {eclass: {each.name: _feature(each) for each in eclass.eStructuralFeatures} for eclass in eclasses}
    for eclass in eclasses:
        lineage = _lineage(eclass)
        features = {name: feature for each in lineage for name, feature in own[each].items()}
        kinds = frozenset(f"uml:{each.name}" for each in lineage)
        yield f"uml:{eclass.name}", Metaclass(features, kinds, _notes(eclass), bool(eclass.abstract))


def _stereotypes() -> Iterator[tuple[str, Metaclass]]:
    """Their ecore lies inside the profile, a file that pyecore could load only with all of UML."""
    for eclass in etree.fromstring((files("req2uml.metamodels") / PROFILE_FILE).read_bytes()).iter("eClassifiers"):
        features = {}
        for each in eclass.iter("eStructuralFeatures"):
            name, many = each.get("name", ""), each.get("upperBound") == "-1"
            form: Any = "reference" if name.startswith("base_") else "text" if many else "attribute"
            features[name] = Feature(form, int(each.get("lowerBound", 0)), many)
        if features:
            yield f"req2uml:{eclass.get('name')}", Metaclass(features)


METACLASSES = dict([*_uml(), *_stereotypes()])
UNKNOWN = Metaclass()
RELATION_TYPES = frozenset(type_ for type_, metaclass in METACLASSES.items() if "ends" in metaclass.notes)

# By a feature's name alone, so that they also hold in metaclasses that the ecore lacks.
_ALL = [item for metaclass in METACLASSES.values() for item in metaclass.features.items()]
MIRRORS = frozenset(name for name, feature in _ALL if feature.notes.keys() & {"mirror", "listed"})
REFERENCE_LISTS = frozenset(name for name, feature in _ALL if feature.form == "reference" and feature.many)
TEXTS = frozenset(name for name, feature in _ALL if feature.form == "text")
OWNED = {name: feature for name, feature in _ALL if feature.form == "owned"}
IMPLIED_TYPES = {name: feature.type for name, feature in OWNED.items() if not METACLASSES[feature.type].is_abstract}
