"""Make one model of many readings: merge names, choose packages, resolve relations, apply corrections."""

from req2uml.elements.assemble import arrange

__all__ = ["arrange"]
