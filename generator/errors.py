"""The error that users are meant to see."""


class Req2UmlError(Exception):
    """Bad input or usage. The message gives the file, the place and the remedy."""
