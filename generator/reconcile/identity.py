"""Ids that follow from what an element is, never from its position or from chance."""

import base64
import hashlib


def element_id(*identity: str) -> str:
    """An `xmi:id` in the form that Eclipse gives: an underscore and 22 characters."""
    digest = hashlib.blake2b("\0".join(identity).encode(errors="surrogatepass"), digest_size=16).digest()
    return "_" + base64.urlsafe_b64encode(digest).decode().rstrip("=")
