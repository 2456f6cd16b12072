"""Notice a run that would take an unusual share out of the model, as a wrong or cut-off input does."""

from pathlib import Path

from req2uml.errors import Req2UmlError
from req2uml.reconcile.graph.names import listing
from req2uml.reconcile.state import State

_SECTION = "requirement"
_USUAL_NUMBER = 2
_USUAL_SHARE = 0.25


def _ids(before: State, keys: set[str]) -> list[str]:
    rows = (before[_SECTION][key] for key in keys)
    return sorted((row.get("id") or row.get("made_id", "") for row in rows), key=lambda id_: (len(id_), id_))


def gone_ids(before: State, now: State) -> list[str]:
    return _ids(before, before.get(_SECTION, {}).keys() - now[_SECTION].keys())


def refuse_unusual(before: State, now: State, folder: Path) -> None:
    """What a correction ignores does not count, since the user has asked for it."""
    old, new = before.get(_SECTION, {}), now[_SECTION]
    lost = {
        key
        for key, row in old.items()
        if key not in new or (row.get("goals") and not new[key].keys() & {"goals", "sketch"})
    }
    if len(lost) > max(_USUAL_NUMBER, _USUAL_SHARE * len(old)) or len(lost) == len(old) > 1:
        raise Req2UmlError(
            f"{folder}: {len(lost):,} of the model's {len(old):,} requirements are missing from the input or no longer"
            f" give a use case ({listing(_ids(before, lost))}), so nothing was changed. Check that the input is whole"
            " and the options are right. If this is meant, confirm it with --allow-removal (in Python,"
            " allow_removal=True)."
        )
