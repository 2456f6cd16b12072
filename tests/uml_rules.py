"""What Eclipse's structural check leaves out: UML's own rules, and the view types of Papyrus's use case editor."""

import shutil
import subprocess
from collections import Counter, defaultdict
from graphlib import CycleError, TopologicalSorter
from urllib.parse import unquote

from papyrus_editor import LISTS, VITAL, Papyrus, id_of, kind_of, shown_by
from support import needs, shared

# For each shape: what it shows, and the type of the view that holds it.
_SHAPES = {
    "Actor_Shape": ("Actor", "UseCase"),
    "UseCase_Shape": ("UseCase", "UseCase"),
    "UseCase_Shape_CCN": ("UseCase", "Classifier_UseCaseCompartment"),
    "Classifier_SubjectShape": ("Component", "UseCase"),
    "Package_Shape": ("Package Model", "UseCase"),
    "Comment_Shape": ("Comment", "UseCase"),
    "ExtensionPoint_ExtensionPointLabel": (
        "ExtensionPoint",
        "UseCase_ExtensionPointCompartment UseCase_ExtensionPointCompartment_CCN",
    ),
}
_PARTS = {
    "Actor_Shape": "Actor_NameLabel Actor_StereotypeLabel Actor_QualifiedNameLabel Actor_FloatingNameLabel",
    "UseCase_Shape": "UseCase_NameLabel UseCase_FloatingNameLabel UseCase_ExtensionPointCompartment",
    "UseCase_Shape_CCN": "UseCase_NameLabel_CCN UseCase_FloatingNameLabel_CCN UseCase_ExtensionPointCompartment_CCN",
    "Classifier_SubjectShape": "Classifier_NameLabel Classifier_FloatingNameLabel Classifier_UseCaseCompartment",
    "Package_Shape": "Package_NameLabel Package_PackagedElementCompartment",
    "Comment_Shape": "Comment_BodyLabel",
    "Association_Edge": "Association_NameLabel Association_StereotypeLabel",
    "Dependency_Edge": "Dependency_NameLabel Dependency_StereotypeLabel",
    "Include_Edge": "Include_KeywordLabel Include_StereotypeLabel",
    "Extend_Edge": "Extend_KeywordLabel Extend_StereotypeLabel",
    "Generalization_Edge": "Generalization_StereotypeLabel",
}
_TARGETS = {"Include": "addition", "Extend": "extendedCase", "Generalization": "general"}


def faults(uml_file):
    files = Papyrus(uml_file)
    elements = {id_of(node): node for node in files.all()}
    found = []
    for root in (files.uml, files.notation):
        found += [f"repeated id {id_}" for id_, n in Counter(map(id_of, root.iter())).items() if id_ and n > 1]
        prefixes = {type_.partition(":")[0] for type_ in root.xpath("//@xmi:type", namespaces=root.nsmap)}
        found += [f"undeclared prefix {prefix}" for prefix in prefixes - root.nsmap.keys()]
    found += [
        f"{id_} refers to the missing {target}"
        for id_, node in elements.items()
        for feature in (*VITAL, *LISTS, "association")
        for target in node.get(feature, "").split()
        if target not in elements
    ]
    for link in files.notation.iterfind(".//*[@href]"):
        file, _, id_ = link.get("href").partition("#")
        if unquote(file) != uml_file.name or id_ not in elements or kind_of(elements[id_]) != kind_of(link):
            found.append(f"a view refers to the missing {kind_of(link)} {link.get('href')}")
    if found:
        return found
    views = (fault for diagram in files.diagrams() for fault in _view_faults(diagram, elements))
    return [*_element_faults(elements), *_cycles(elements), *views]


def _element_faults(elements):
    named = [node for node in elements.values() if node.get("name") and kind_of(node) != "Constraint"]
    # An activity is no namespace for its nodes.
    named = [node for node in named if node.tag != "node"]
    names = Counter((node.getparent(), kind_of(node), node.get("name")) for node in named)
    yield from (f"two of {kind} '{name}' in one namespace" for (_, kind, name), n in names.items() if n > 1)
    for id_, node in elements.items():
        kind = kind_of(node)
        if kind in ("Actor", "UseCase", "ExtensionPoint") and not node.get("name"):
            yield f"{kind} {id_} has no name"
        if kind == "Association":
            ends = sorted(kind_of(elements[elements[end].get("type")]) for end in node.get("memberEnd").split())
            if ends not in (["Actor", "UseCase"], ["Class", "Class"]):
                yield f"association {id_} joins {ends}"
        for point in node.get("extensionLocation", "").split():
            if id_of(elements[point].getparent()) != node.get("extendedCase"):
                yield f"extend {id_} has another use case's extension point"
        for mine, theirs in (("subject", "useCase"), ("useCase", "subject")):
            if any(id_ not in elements[other].get(theirs, "").split() for other in node.get(mine, "").split()):
                yield f"'{node.get('name')}' has a {mine} that does not know it"


def _cycles(elements):
    for kind in ("Include", "Generalization"):
        graph = defaultdict(set)
        for node in (node for node in elements.values() if kind_of(node) == kind):
            graph[id_of(node.getparent())].add(node.get(_TARGETS[kind]))
        try:
            TopologicalSorter(graph).prepare()
        except CycleError:
            yield f"a cycle of {kind}"


def _view_faults(diagram, elements):
    views = {id_of(view): view for view in diagram.iter("children", "edges")}
    for view in views.values():
        type_, holder = view.get("type"), view.getparent().get("type")
        element = elements.get(shown_by(view))
        if view.tag == "edges":
            ends = [views.get(view.get(end)) for end in ("source", "target")]
            if None in ends:
                yield f"{type_} {id_of(view)} has a loose end"
            elif element is not None and (
                type_ != f"{kind_of(element)}_Edge" or list(map(shown_by, ends)) not in _ends(element)
            ):
                yield f"{type_} {id_of(view)} does not join the ends of its element"
        elif diagram.get("type") != "UseCase":
            continue
        elif type_ in _SHAPES:
            kinds, holders = _SHAPES[type_]
            if element is None or kind_of(element) not in kinds.split() or holder not in holders.split():
                yield f"{type_} {id_of(view)} in {holder} shows the wrong element"
        elif type_ != "StereotypeComment" and type_ not in _PARTS.get(holder, "").split():
            yield f"{holder} has no part {type_}"


def _ends(element):
    if kind_of(element) == "Association":
        ends = [end.get("type") for end in element.iterfind("ownedEnd")]
        return [ends, ends[::-1]]
    if kind_of(element) == "Dependency":
        return [[element.get("client"), element.get("supplier")]]
    if element.get("source"):
        return [[element.get("source"), element.get("target")]]
    return [[id_of(element.getparent()), element.get(_TARGETS[kind_of(element)])]]


def eclipse_faults(*folders):
    """What Eclipse EMF finds in the folders' models. Java starts slowly, so pass many."""
    needs(shutil.which("java"), "Java")
    files = [file for folder in folders for file in folder.rglob("*") if file.suffix in (".uml", ".notation", ".di")]
    result = subprocess.run([shared("eclipse/check.sh"), *files], capture_output=True, text=True, check=False)
    lines = result.stdout.splitlines()
    accepted = [line for line in lines if line.startswith("OK ")]
    return [] if files and len(accepted) == len(files) else [*(set(lines) - set(accepted)), result.stderr]
