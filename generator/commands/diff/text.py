"""What `diff` prints: text, Markdown for a pull request, and JSON."""

import re
from collections import Counter
from dataclasses import asdict
from itertools import accumulate, takewhile
from typing import Any

from req2uml.commands.diff.records import Change, Difference
from req2uml.writers.summary import counted

JSON_VERSION = 1

NO_CHANGES = "No changes in the model."

# GitHub refuses a comment of more than 65,536 characters.
_LONGEST_TABLE = 60_000
_LONGEST_CELL = 400
_BLANK = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$]")
# A backslash does not keep GitHub from notifying @name or linking #12; a word joiner does.
_MENTION = re.compile(r"(?<=[@#])(?=\w)")


def as_json(difference: Difference) -> dict[str, Any]:
    old, new = difference.old_size, difference.new_size
    return {
        "version": JSON_VERSION,
        "changes": [asdict(change) for change in difference.changes],
        "function_points": {
            "rules": difference.rules,
            "old": asdict(old),
            "new": asdict(new),
            "change": new.points - old.points,
        },
    }


def render_diff_text(difference: Difference) -> str:
    """A line for each change, and then the totals."""
    if not difference.changes:
        return f"{NO_CHANGES}\n"
    width = max(len(change.action) for change in difference.changes)
    lines = []
    for change in difference.changes:
        place = f" in {change.package}" if change.package and change.action != "moved" else ""
        detail = f": {detail}" if (detail := _detail(change)) else ""
        name = f" '{change.name}'" if change.name else ""
        lines.append(f"{change.action:{width}}  {_one_line(change.kind + name + place + detail)}")
    return "\n".join([*lines, "", _counts(difference), _points(difference), ""])


def render_diff_markdown(difference: Difference) -> str:
    """The totals, and a table of as many changes as a comment on GitHub can hold."""
    if not difference.changes:
        return f"### Use-case model\n\n{NO_CHANGES}\n"
    rows = [
        f"| {' | '.join(map(_cell, (c.action, c.kind, c.name, c.package or '', _detail(c))))} |\n"
        for c in difference.changes
    ]
    fitting = len(list(takewhile(lambda length: length <= _LONGEST_TABLE, accumulate(map(len, rows)))))
    rest = f"\n{len(rows) - fitting:,} more are left out here. `req2uml diff` lists all.\n" * (fitting < len(rows))
    head = "| Change | Kind | Name | Package | Detail |\n|---|---|---|---|---|\n"
    return (
        f"### Use-case model\n\n{_counts(difference)}\n\n{_points(difference)}\n\n{head}{''.join(rows[:fitting])}{rest}"
    )


def _one_line(text: str) -> str:
    return _BLANK.sub(" ", text).strip()


def _cell(text: str) -> str:
    text = _one_line(text)
    text = f"{text[: _LONGEST_CELL - 1]}…" if len(text) > _LONGEST_CELL else text
    return _MENTION.sub("\u2060", _MARKUP.sub(r"\\\g<0>", text))


def _detail(change: Change) -> str:
    if change.action in ("added", "removed") or change.old == change.new is None:
        return change.new or change.old or ""
    if change.action in ("renamed", "renumbered"):
        return f"was '{change.old}'"
    nothing = "(top level)" if change.action == "moved" else "(none)"
    return f"{change.old or nothing} → {change.new or nothing}"


def _counts(difference: Difference) -> str:
    counts = Counter(change.action for change in difference.changes)
    each = ", ".join(f"{number:,} {action}" for action, number in sorted(counts.items()))
    return f"{counted(len(difference.changes), 'change')}: {each}."


def _points(difference: Difference) -> str:
    old, new = difference.old_size, difference.new_size
    lead = f"Function points (an estimate, {difference.rules}):"
    if old == new:
        return f"{lead} {new.points:,}, unchanged."
    gains = {type_: count - old.counts[type_] for type_, count in new.counts.items()}
    types = "".join(f", {gain:+,} {type_}" for type_, gain in gains.items() if gain)
    return f"{lead} {old.points:,} → {new.points:,} ({new.points - old.points:+,} points{types})."
