"""The UML subset and the profile that generated models use."""
