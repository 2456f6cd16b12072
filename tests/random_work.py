"""Random changes to a backlog and random edits in Papyrus, with a record of what must never be lost."""

from contextlib import contextmanager
from itertools import count

from papyrus_editor import id_of, is_mark, kind_of, shown_by

_EPICS = ("Orders", "Stock", "Accounts", "Returns")
_ACTORS = ("customer", "clerk", "keeper", "manager", "auditor", "courier")


def facts(files):
    """Every value in the two files, by element and feature."""
    found = {}
    for node in (
        node for root in (files.uml, files.notation) for node in root.iter() if id_of(node) and not is_mark(node)
    ):
        values = {name: value for name, value in node.items() if "}" not in name and name != "useCase"}
        # A link counts by its target, since the file may be renamed.
        values |= {
            child.tag: child.text or child.get("href", "").partition("#")[2] for child in node if not id_of(child)
        }
        values["owner"] = id_of(node.getparent())
        found |= {(id_of(node), name): value for name, value in values.items()}
    return found


class Work:
    def __init__(self, rng, user=""):
        self.rng, self.user = rng, user
        self.names = (f"{user}{number}x" for number in count())
        self.log, self.touched = [], set()
        self._made, self._deleted, self._moved = {}, set(), set()
        # What was done to a generated view lasts as long as the view.
        self._arranged, self._types = {}, {}

    def change_backlog(self, project):
        rng, rows = self.rng, project.rows
        for _ in range(rng.randint(1, 4)):
            id_, name, actor = rng.choice(sorted(rows)), next(self.names), rng.choice(_ACTORS)
            epic, text = rows[id_]
            goals = [text[:-1].partition(" to ")[2].split(",")[0].split(" and ")[0] for _, text in rows.values()]
            known = rng.choice([goal for goal in goals if goal] or ["place order"])
            action, changes = rng.choice(
                [
                    ("add", {name: (rng.choice(_EPICS), f"As a {actor}, I want to sort {name}.")}),
                    ("add", {name: (epic, f"As a {actor}, I want to {known}, so that {name}.")}),
                    ("add", {name: (epic, f"Weigh {name} {rng.choice(['includes', 'extends'])} {known}.")}),
                    ("add", {name: (epic, f"To {known} shall take under {name}.")}),
                    ("add", {name: (epic, f"A {actor} is a {rng.choice(_ACTORS)}.")}),
                    ("reword", {id_: (epic, f"As a {actor}, I need to stamp {name}.")}),
                    ("move", {id_: (rng.choice(_EPICS), text)}),
                    ("delete", {id_: None}),
                    ("delete", {id_: None}),
                ]
            )
            self.log.append((action, changes))
            rows = {key: row for key, row in (rows | changes).items() if row} or rows
        project.write(dict(rng.sample(sorted(rows.items()), len(rows))) if not self.user else rows)

    def edit(self, project, meanwhile=lambda: None):
        """`meanwhile` happens after Papyrus has opened the model, and before it saves."""
        with self.editing(project) as files:
            meanwhile()
            for _ in range(self.rng.randint(1, 5)):
                self.do(files, self._pick(name[4:] for name in dir(self) if name.startswith("_do_")))

    @contextmanager
    def editing(self, project):
        with project.papyrus(f"{self.user}{len(self.log)}") as files:
            before = facts(files)
            yield files
        after = facts(files)
        self._types = {id_: value for (id_, feature), value in after.items() if feature == "type"}
        generated_views = {id_of(node) for node in files.notation.iter()} & {id_ for id_, _ in before}
        passing = files.notation.xpath("//*[starts-with(@type,'Stereotype')] | //eAnnotations")
        automatic = {id_of(part) for view in passing for part in view.iter()}
        for (id_, feature), value in after.items() - before.items():
            is_own = (id_, "owner") in self._made
            if id_ not in automatic and (feature != "constrainedElement" or is_own):
                (self._arranged if id_ in generated_views and not is_own else self._made)[id_, feature] = value
        self._made, self._arranged = (
            {key: value for key, value in record.items() if key in after} for record in (self._made, self._arranged)
        )
        self.touched = {
            word
            for (id_, _), value in after.items() - before.items()
            for word in (id_, *str(value).replace("#", " ").split())
        }
        gone = before.keys() - after.keys()
        self._deleted = {id_ for id_, feature in gone if feature == "subject" and (id_, "owner") in gone}

    def losses(self, project):
        """What the model lacks of the user's work."""
        files = project.papyrus()
        now = facts(files)
        lost = [(key, value, now.get(key)) for key, value in self._made.items() if now.get(key) != value]
        # A shape that crosses the subject's boundary gets another type and place.
        crossed = {id_ for id_, type_ in self._types.items() if now.get((id_, "type")) != type_}
        self._arranged = {
            key: value
            for key, value in self._arranged.items()
            if key in now and key[0].partition(".")[0] not in crossed
        }
        lost += [(key, value, now[key]) for key, value in self._arranged.items() if now[key] != value]
        return [*lost, *(f"{id_} is back" for id_ in self._deleted if (id_, "owner") in now)]

    def concede(self, other):
        """Give up what the other branch's work contradicts."""
        for record in (self._made, self._arranged):
            for key in record.keys() & (other._made.keys() | other._arranged.keys()):
                del record[key]
        self._deleted -= other.touched

    def forget_moves(self):
        """Once the backlog agrees with a move, the next change of the backlog decides again."""
        for id_ in self._moved:
            self._made.pop((id_, "owner"), None)
            self._made.pop((id_, "subject"), None)

    def _pick(self, nodes):
        return self.rng.choice(list(nodes))

    def do(self, files, action):
        """Nothing happens if the model has nothing to do it to."""
        try:
            subject = getattr(self, f"_do_{action}")(files, next(self.names))
        except IndexError:
            return
        self.log.append((action, None if subject is None else (kind_of(subject), subject.get("name"), id_of(subject))))

    def _shape(self, files, *types):
        return self._pick(view for view in files.notation.iter("children") if view.get("type") in types)

    def _do_rename(self, files, name):
        files.rename(node := self._pick(files.all("UseCase", "Actor", "Package", "Component", "Association")), name)
        return node

    def _do_move(self, files, name):
        use_case = self._pick(node for node in files.all("UseCase") if id_of(node) not in self._moved)
        files.move(use_case, self._pick(files.all("Component", "Component", "Package", "Model")))
        self._moved.add(id_of(use_case))
        return use_case

    def _do_delete(self, files, name):
        kinds = self._pick(
            [["UseCase"], ["Actor", "Package"], ["Association", "Dependency"], ["Comment", "Constraint"]]
        )
        files.delete(node := self._pick(files.all(*kinds, "Include", "Extend", "Generalization")))
        return node

    def _do_add_use_case(self, files, name):
        boundary, actor = self._shape(files, "Classifier_SubjectShape"), self._pick(files.all("Actor"))
        use_case = files.move(files.add("UseCase", f"Own {name}"), shown_by(boundary))
        files.associate(actor, use_case)
        if self.rng.random() < 0.5:
            files.draw(use_case, boundary, 30, 900)
        return use_case

    def _do_add_actor(self, files, name):
        use_case = self._pick(files.all("UseCase"))
        files.associate(actor := files.add("Actor", f"own {name}"), use_case)
        return actor

    def _do_add_relation(self, files, name):
        kind, tag, feature = self._pick([("UseCase", "include", "addition"), ("Actor", "generalization", "general")])
        source = self._pick(files.all(kind))
        # One that leads nowhere itself makes no cycle.
        target = self._pick(node for node in files.all(kind) if node is not source and node.find(tag) is None)
        files.add(tag.capitalize(), None, source, tag, **{feature: target})
        return source

    def _do_add_package(self, files, name):
        return files.add("Package", name if self.user or files.find("Returns") is not None else "Returns")

    def _do_add_behaviour(self, files, name):
        files.add("Activity", name, use_case := self._pick(files.all("UseCase")), "ownedBehavior")
        return use_case

    def _do_add_class(self, files, name):
        package, use_case = self._pick(files.all("Package")), self._pick(files.all("UseCase"))
        files.add("Realization", None, package, client=files.add("Class", name, package), supplier=use_case)
        return use_case

    def _do_apply_stereotype(self, files, name):
        subject = self._pick(node for node in files.all("Component") if not files.stereotypes(node))
        files.apply_standard_stereotype("Subsystem", "Component", subject)
        return subject

    def _do_edit_text(self, files, name):
        (body := self._pick(files.uml.iter("body"))).text = f'<{name}> & "more"\nlines'
        return body.getparent()

    def _do_drag(self, files, name):
        view = self._shape(files, "UseCase_Shape_CCN", "UseCase_Shape", "Actor_Shape", "Package_Shape")
        files.drag(view, x=self.rng.randrange(1, 900, 2), y=self.rng.randrange(1, 900, 2))
        return view

    def _do_colour(self, files, name):
        files.colour(view := self._shape(files, "UseCase_Shape_CCN", "Actor_Shape"), self.rng.randrange(2**24))
        return view

    def _do_bend(self, files, name):
        files.bend(edge := self._pick(files.notation.iter("edges")), 7, 11)
        return edge

    def _do_hide(self, files, name):
        files.hide(view := self._shape(files, "UseCase_Shape_CCN", "Actor_Shape", "Classifier_SubjectShape"))
        return view

    def _do_note(self, files, name):
        files.note(name, view := self._shape(files, "UseCase_Shape_CCN", "UseCase_Shape", "Actor_Shape"))
        return files.find(shown_by(view))

    def _do_draw_diagram(self, files, name):
        files.add_diagram(name, shown := self._pick(files.all("UseCase", "Actor")))
        return shown

    def _do_open(self, files, name):
        files.open(diagram := self._pick(files.diagrams()))
        return diagram
