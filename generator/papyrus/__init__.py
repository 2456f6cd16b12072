"""The UML form of the model."""
