"""File names that are safe on Windows, macOS and Linux, made from users' text."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping

_MAX_BYTES = 60
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def safe_stem(name: str) -> str:
    """Lower-case words joined by hyphens: "Loans / Returns" gives "loans-returns"."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    words = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in folded).split()
    stem = "-".join(words).encode()[:_MAX_BYTES].decode(errors="ignore").rstrip("-") or "unnamed"
    return f"{stem}_" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def safe_stems(names: Mapping[str, str], reserved: Collection[str] = ()) -> dict[str, str]:
    """A distinct stem for each id's name. Names that clash get a mark of their id, so order plays no part."""
    stems = {id_: safe_stem(name) for id_, name in names.items()}
    uses = Counter([*stems.values(), *reserved])
    return {
        id_: stem if uses[stem] == 1 else f"{stem}_{hashlib.sha256(id_.encode()).hexdigest()[:8]}"
        for id_, stem in stems.items()
    }
