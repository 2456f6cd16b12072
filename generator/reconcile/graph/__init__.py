"""One graph of UML elements, which knows its metaclasses only from metamodels/."""
