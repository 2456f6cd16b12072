"""The kinds of element, in the order in which they are derived."""

from req2uml.elements.activities.build import Activities
from req2uml.elements.actors.build import Actors
from req2uml.elements.classes.build import Classes
from req2uml.elements.kind import Kind
from req2uml.elements.notes.build import Notes
from req2uml.elements.use_cases.build import UseCases

KINDS: list[type[Kind]] = [Actors, UseCases, Classes, Activities, Notes]
