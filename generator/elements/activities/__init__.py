"""The flows of described use cases as UML activities."""
