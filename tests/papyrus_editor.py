"""Edit a model's files as Papyrus does, in the form of files that it saved. No code of req2uml takes part."""

import hashlib
from itertools import count

from lxml import etree

XMI, VIEW_XMI = "{http://www.omg.org/spec/XMI/20131001}", "{http://www.omg.org/XMI}"
XSI = "http://www.w3.org/2001/XMLSchema-instance"
NOTATION = "http://www.eclipse.org/gmf/runtime/1.0.3/notation"
STANDARD = "http://www.eclipse.org/uml2/5.0.0/UML/Profile/Standard"

# An element goes when what one of these names goes.
VITAL = ("addition", "extendedCase", "extensionLocation", "general", "client", "supplier", "memberEnd", "type")
VITAL += ("base_UseCase", "base_Constraint", "base_Element", "base_Component", "base_Classifier")
LISTS = ("subject", "useCase", "annotatedElement", "constrainedElement")

_ORDER = (
    "eAnnotations ownedComment ownedRule generalization ownedUseCase ownedBehavior extend extensionPoint include "
    "packagedElement profileApplication children styles element layoutConstraint edges bendpoints"
).split()


def id_of(node):
    return node.get(f"{XMI}id") or node.get(f"{VIEW_XMI}id")


def kind_of(node):
    return (node.get(f"{XMI}type") or node.get(f"{VIEW_XMI}type") or etree.QName(node).localname).rpartition(":")[2]


def is_mark(node):
    owner = node.getparent() if node.tag == "details" else node
    return owner.get("source") == "req2uml"


def shown_by(view):
    reference = view.find("element")
    return None if reference is None else reference.get("href", "").rpartition("#")[2]


def _insert(owner, node):
    later = _ORDER[_ORDER.index(node.tag) + 1 :] if node.tag in _ORDER else ()
    owner.insert(next((index for index, child in enumerate(owner) if child.tag in later), len(owner)), node)
    return node


def _declaring(root, **namespaces):
    wanted = root.nsmap | namespaces
    order = sorted(wanted, key=lambda prefix: (prefix != "xmi", prefix != "xsi", prefix))
    copy = etree.Element(root.tag, root.attrib, nsmap={prefix: wanted[prefix] for prefix in order})
    copy.extend(root)
    return copy


class Papyrus:
    """Use it in a `with` block, whose end saves. Elements are given as themselves, or by name or id."""

    def __init__(self, uml_file, user=""):
        self._files = uml_file, uml_file.with_suffix(".notation")
        uml, notation = (file.read_bytes() for file in self._files)
        self._ids = (hashlib.sha256(f"{user} {len(uml)} {len(notation)} {n}".encode()).hexdigest() for n in count())
        parser = etree.XMLParser(remove_blank_text=True)
        self.uml = etree.fromstring(uml, parser)
        for part in list(self.uml.iter("ownedNode", "ownedGroup")):
            part.tag = part.tag.removeprefix("owned").lower()
        self.notation = etree.fromstring(notation.replace(b"1.0.2/notation", b"1.0.3/notation"), parser)
        self.model = self.uml[0] if kind_of(self.uml) == "XMI" else self.uml

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.save(".uml", ".notation")

    def save(self, *suffixes):
        """Papyrus writes only the files that have changed."""
        for file, root in zip(self._files, (self.uml, self.notation), strict=True):
            if file.suffix not in suffixes:
                continue
            etree.indent(root)
            head, _, rest = etree.tostring(root, encoding="unicode").partition("\n")
            # Eclipse puts the version before the namespaces.
            version = head[head.index(' xmi:version="') :].split()[0].rstrip("/>")
            head = head.replace(f" {version}", "").replace(" ", f" {version} ", 1)
            file.write_bytes(f'<?xml version="1.0" encoding="UTF-8"?>\n{head}\n{rest}\n'.encode())

    def all(self, *kinds):
        """Without req2uml's marks, which the editor does not show."""
        nodes = (node for node in self.uml.iter() if id_of(node) and (not kinds or kind_of(node) in kinds))
        return [node for node in nodes if not is_mark(node)]

    def names(self, kind):
        return sorted(node.get("name") for node in self.all(kind))

    def find(self, what, *kinds):
        """None if there is none. A name means a package rather than its subject."""
        if not isinstance(what, str):
            return what
        named = (node for node in self.all(*kinds) if node.get("name") == what and node.tag != "ownedEnd")
        return next(iter(self.uml.xpath("//*[@xmi:id=$id]", id=what, namespaces=self.uml.nsmap) or named), None)

    def subject(self, package):
        return next(node for node in self.find(package) if kind_of(node) == "Component")

    def package_of(self, what):
        return next(node for node in self.find(what).iterancestors() if kind_of(node) in ("Package", "Model"))

    def stereotypes(self, what):
        id_ = id_of(self.find(what))
        roots = (root for root in self.uml if root is not self.model)
        return {kind_of(r): r for r in roots if any(k.startswith("base_") and v == id_ for k, v in r.items())}

    def associations(self, actor, use_case):
        ends = {id_of(self.find(actor)), id_of(self.find(use_case))}
        return [node for node in self.all("Association") if {end.get("type") for end in node} >= ends]

    def _make(self, owner, tag, type_, **attributes):
        xmi = XMI if owner.getroottree().getroot() is self.uml else VIEW_XMI
        head = {f"{xmi}type": type_} if type_ else {}
        head |= {} if "href" in attributes else {f"{xmi}id": f"_{next(self._ids)[:22]}"}
        return _insert(owner, etree.SubElement(owner, tag, head | {k: str(v) for k, v in attributes.items()}))

    def add(self, kind, name=None, owner=None, tag="packagedElement", **references):
        values = ({"name": name} if name else {}) | {key: id_of(self.find(to)) for key, to in references.items()}
        return self._make(self.model if owner is None else self.find(owner), tag, f"uml:{kind}", **values)

    def rename(self, what, name):
        self.find(what).set("name", name)

    def move(self, what, owner):
        """A use case that is dropped into a subject becomes that subject's."""
        node, owner = self.find(what), self.find(owner)
        if kind_of(node) == "UseCase":
            self._forget({id_of(node)}, ["useCase"])
            node.attrib.pop("subject", None)
            node.tag = "ownedUseCase" if kind_of(owner) == "Component" else "packagedElement"
        if node.tag == "ownedUseCase":
            node.set("subject", id_of(owner))
            owner.set("useCase", f"{owner.get('useCase', '')} {id_of(node)}".strip())
        _insert(owner, node)
        return node

    def add_use_case(self, name, package):
        return self.move(self.add("UseCase", name), self.subject(package))

    def associate(self, actor, use_case):
        association = self.add("Association")
        annotation = self._make(association, "eAnnotations", "ecore:EAnnotation", source="org.eclipse.papyrus")
        self._make(annotation, "details", "ecore:EStringToStringMapEntry", key="nature", value="UML_Nature")
        ends = [
            self.add("Property", end.get("name").lower(), association, "ownedEnd", type=end, association=association)
            for end in map(self.find, (use_case, actor))
        ]
        association.set("memberEnd", " ".join(map(id_of, ends)))
        return association

    def comment(self, text, about):
        comment = self.add("Comment", tag="ownedComment", annotatedElement=about)
        etree.SubElement(comment, "body").text = text
        return comment

    def apply_standard_stereotype(self, stereotype, base, what):
        """One of UML's standard profile, such as Subsystem with the base Component."""
        if "standard" not in self.uml.nsmap:
            self.uml = _declaring(self.uml, standard=STANDARD)
            application = self.add("ProfileApplication", tag="profileApplication")
            source = "http://www.eclipse.org/uml2/2.0.0/UML"
            annotation = self._make(application, "eAnnotations", "ecore:EAnnotation", source=source)
            self._make(annotation, "references", "ecore:EPackage", href=f"{STANDARD}#/")
            profile = "pathmap://UML_PROFILES/Standard.profile.uml#_0"
            self._make(application, "appliedProfile", "uml:Profile", href=profile)
        applied = self._make(self.uml, f"{{{STANDARD}}}{stereotype}", None, **{f"base_{base}": id_of(self.find(what))})
        return applied

    def delete(self, what):
        """With the relations, stereotypes, views and diagrams that depend on it. Return the ids of all that went."""
        doomed, gone = [self.find(what)], set()
        while doomed:
            for node in doomed:
                gone |= {id_of(inner) for inner in node.iter()} - {None}
                node.getparent().remove(node)
            doomed = [node for node in self.all() if any(gone.intersection(node.get(f, "").split()) for f in VITAL)]
        self._forget(gone, LISTS)
        views = [view for view in self.notation.iter() if id_of(view) and shown_by(view) in gone]
        return gone | self.hide(*views)

    def _forget(self, ids, features):
        for node, feature in ((node, feature) for node in self.all() for feature in features if node.get(feature)):
            node.set(feature, " ".join(id_ for id_ in node.get(feature).split() if id_ not in ids))
            if not node.get(feature):
                del node.attrib[feature]

    def diagrams(self):
        return list(self.notation.iter(f"{{{NOTATION}}}Diagram"))

    def diagram(self, name):
        return next((diagram for diagram in self.diagrams() if diagram.get("name") == name), None)

    def views(self, what, diagram=None):
        within, id_ = self.notation if diagram is None else self.diagram(diagram), id_of(self.find(what))
        return [view for view in within.iter("children", "edges") if shown_by(view) == id_]

    def bounds(self):
        """Where each shape stands, by its id."""
        shapes = (view for view in self.notation.iter("children") if kind_of(view) == "Shape")
        return {id_of(view): self.place(view) for view in shapes}

    @staticmethod
    def place(view):
        return tuple(int(view.find("layoutConstraint").get(name, 0)) for name in ("x", "y", "width", "height"))

    def drag(self, view, **corner):
        box = view.find("layoutConstraint")
        values = {name: corner.get(name, box.get(name)) for name in ("x", "y", "width", "height")}
        for name, value in values.items():
            box.attrib.pop(name, None)
            if value:
                box.set(name, str(value))

    def colour(self, view, colour):
        if "ecore" not in self.notation.nsmap:
            self.notation = _declaring(self.notation, ecore="http://www.eclipse.org/emf/2002/Ecore")
        view.set("lineColor", str(colour))
        if view.find("eAnnotations") is None:
            annotation = self._make(view, "eAnnotations", "ecore:EAnnotation", source="PapyrusCSSForceValue")
            self._make(annotation, "details", "ecore:EStringToStringMapEntry", key="lineColor", value="true")

    def bend(self, edge, x, y):
        first, *_, last = edge.find("bendpoints").get("points").split("$")
        edge.find("bendpoints").set("points", f"{first}$[{x}, {y}, -643984, -643984]${last}")

    def hide(self, *views):
        """Delete views from their diagram, with the edges that end at them. Return the ids of all that went."""
        gone = set()
        while views:
            for view in (view for view in views if view.getparent() is not None):
                gone |= {id_of(inner) for inner in view.iter()} - {None}
                view.getparent().remove(view)
            views = [edge for edge in self.notation.iter("edges") if gone & {edge.get("source"), edge.get("target")}]
            notes = {edge.get("target") for edge in views if edge.get("type") == "StereotypeCommentLink"}
            views += [view for view in self.notation.iter("children") if id_of(view) in notes]
        return gone

    def _refer(self, view, tag, element):
        if element is None:
            return _insert(view, etree.SubElement(view, tag, {f"{{{XSI}}}nil": "true"}))
        return self._make(view, tag, f"uml:{kind_of(element)}", href=f"{self._files[0].name}#{id_of(element)}")

    def add_diagram(self, name, *shown):
        diagram = self._make(self.notation, f"{{{NOTATION}}}Diagram", None, type="UseCase", name=name)
        self._make(diagram, "styles", "notation:DiagramStyle")
        self._refer(diagram, "element", self.model)
        for index, what in enumerate(shown):
            self.draw(what, diagram, 40, 40 + 100 * index)
        return diagram

    def draw(self, what, holder, x, y):
        """`holder` is a diagram or the view of a subject."""
        element, suffix = self.find(what), "" if kind_of(holder) == "Diagram" else "_CCN"
        holder = holder.find("children[@type='Classifier_UseCaseCompartment']") if suffix else holder
        view = self._make(holder, "children", "notation:Shape", type=f"{kind_of(element)}_Shape{suffix}")
        label = "Comment_BodyLabel" if kind_of(element) == "Comment" else f"{kind_of(element)}_NameLabel{suffix}"
        self._make(view, "children", "notation:DecorationNode", type=label)
        self._refer(view, "element", element)
        self._make(view, "layoutConstraint", "notation:Bounds", x=x, y=y)
        return view

    def connect(self, type_, source, target, element=None):
        if "xsi" not in self.notation.nsmap:
            self.notation = _declaring(self.notation, xsi=XSI)
        diagram = next(source.iterancestors(f"{{{NOTATION}}}Diagram"))
        edge = self._make(
            diagram, "edges", "notation:Connector", type=type_, source=id_of(source), target=id_of(target)
        )
        self._refer(edge, "element", element)
        self._make(edge, "bendpoints", "notation:RelativeBendpoints", points="[0, 0, 0, 0]$[0, 0, 0, 0]")
        return edge

    def note(self, text, view):
        """A comment, drawn on the diagram of `view` and tied to it."""
        comment = self.comment(text, shown_by(view))
        shape = self.draw(comment, next(view.iterancestors(f"{{{NOTATION}}}Diagram")), 1200, 40)
        return comment, shape, self.connect("Comment_AnnotatedElementEdge", shape, view)

    def open(self, diagram):
        """Papyrus gives each stereotyped element on a diagram a hidden note."""
        noted = {edge.get("source") for edge in diagram.iterfind("edges[@type='StereotypeCommentLink']")}
        for view in list(diagram.iter("children")):
            if shown_by(view) and id_of(view) not in noted and self.stereotypes(shown_by(view)):
                note = self._make(diagram, "children", "notation:Shape", type="StereotypeComment")
                for part in (note, self.connect("StereotypeCommentLink", view, note)):
                    style = self._make(part, "styles", "notation:EObjectValueStyle", name="BASE_ELEMENT")
                    self._refer(style, "eObjectValue", self.find(shown_by(view)))
                self._refer(note, "element", None)
                self._make(note, "layoutConstraint", "notation:Bounds", x=200)
