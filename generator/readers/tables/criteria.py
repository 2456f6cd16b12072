"""Acceptance criteria as texts."""

from collections.abc import Sequence

from req2uml.readers import wording
from req2uml.readers.blocks import Block

_FURTHER_STEPS = ("when ", "then ", "and ", "but ")


def criteria_texts(blocks: Sequence[Block]) -> tuple[str, ...]:
    """One text for each bullet, line or scenario."""
    texts: list[list[str]] = []
    for block in blocks:
        rest = wording.after_criteria_label(block.text)
        text = block.text if rest is None else rest
        if texts and _is_next_step(texts[-1], text.lower()):
            texts[-1].append(text)
        elif any(map(str.isalnum, text)):
            texts.append([text])
    return tuple(" ".join(parts) for parts in texts)


def _is_next_step(steps: Sequence[str], text: str) -> bool:
    opening = steps[0].lower()
    if text.startswith("given "):
        return len(steps) == 1 and opening.startswith("scenario")
    return text.startswith(_FURTHER_STEPS) and opening.startswith(("scenario", "given "))
