"""Requirements in the corpus's markup stand for the tagger, so that a test of classes depends on no weights."""

from contextlib import contextmanager
from unittest import mock

import arranging
from projects import Project

from req2uml.ml.extraction.compose import compose_all
from req2uml.ml.records import Reading
from req2uml.ml.training.markup import parse_document

MARINA = """
other | Each [boat|K:a] has a [name|F of:a], a [length|F of:a] and a [hull|F:b of:a] ([wood|E of:b] or [steel|E of:b]).
other | A [boat|K:a] holds one or more [permits|K with:a].
other | A [permit|K:a] has an [expiry date|F of:a] and is issued for exactly one [berth|K with:a].
other | A [day permit|K:b isa:a] is a [permit|K:a] with an [expiry date|F of:b] and a [tide|F of:b].
other | An [invoice|K:a] lists up to ten [invoice lines|K:b with:a], each with an [amount|F of:b].
input | As a [skipper|A], I want to [register|EI] my [Boats|O K].
input | As a [skipper|A], I want to [renew|EI] a [permit|O K].
input | As a [warden|A], I want to [issue|EI] a [permit|O K:a] [for a [boat|K with:a]|M].
output | As a [warden|A], I want to [view|EQ] [berths|O K].
output | As a [warden|A], I want to [search|EQ] [berths|O K].
input | As a [warden|A], I want to [create|EI] an [invoice|O K].
input | As a [warden|A], I want to [delete|EI] an [invoice line|O K].
output | As a [warden|A], I want to [view|EQ] the [list|O K].
"""


class MarkedUp(Project):
    """Its rows are lines of markup, with the ids M-1, M-2 and so on."""

    def __init__(self, root, markup=MARINA):
        self.taggings = {}
        lines = markup.strip().splitlines()
        super().__init__(root, {f"M-{n}": self.row(line) for n, line in enumerate(lines, 1)}, "marina")

    def row(self, line):
        [example] = parse_document(line, "markup")
        self.taggings[example.text] = example.tagging
        return "Harbour", example.text

    def read(self, statements):
        known = [each for each in statements if each.text in self.taggings]
        readings = dict(zip(known, compose_all(known, [self.taggings[each.text] for each in known]), strict=True))
        return [readings.get(each, Reading("other")) for each in statements]

    @contextmanager
    def tagger(self):
        def readings_of(requirements, options, progress=None):
            return self.read(requirements), arranging.embed([each.text for each in requirements])

        def read_passages(passages, model):
            return list(zip(passages, self.read(passages), strict=True))

        with (
            mock.patch("req2uml.commands.analyze.readings_of", readings_of),
            mock.patch("req2uml.commands.analyze.read_passages", read_passages),
            mock.patch("req2uml.project.cached_tagger.embed", lambda texts, model=None: arranging.embed(texts)),
        ):
            yield self
