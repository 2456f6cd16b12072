"""A requirement's text as HTML, with what was found in it marked."""

from html import escape

from req2uml.model import Entry


def marked_text(entry: Entry) -> str:
    """Where two findings share words, the one that starts first keeps them; at one place, an actor comes first."""
    text, reading = entry.requirement.text, entry.reading
    spans = [
        *((mention.span, "actor") for mention in reading.actors),
        *((goal.object_span, "object") for goal in reading.goals),
        *((goal.verb_span, "verb") for goal in reading.goals),
        *((cue, "time") for cue in (reading.timing.cues if reading.timing else ())),
    ]
    parts, done = [], 0
    for start, end, role in sorted(((s.start, s.end, role) for s, role in spans if s), key=lambda found: found[0]):
        start = max(start, done)
        if start < end:
            parts += [escape(text[done:start]), f'<mark class="{role}">', escape(text[start:end]), "</mark>"]
            done = end
    return "".join([*parts, escape(text[done:])])
