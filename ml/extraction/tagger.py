"""Run a trained model: one encoder pass gives every tag of a text and its vector of meaning."""

import os
import platform
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from req2uml.errors import Req2UmlError
from req2uml.ml.extraction import model_files
from req2uml.ml.extraction.crf import Crf, Floats, TokenSpan
from req2uml.ml.extraction.tagging import (
    FOREIGN,
    IMPLIED_VERBS,
    INTERACTIONS,
    LABELS,
    PATTERNS,
    TAGS,
    VERB_TYPES,
    Tag,
    TaggedVerb,
    Tagging,
)
from req2uml.ml.extraction.ties import likely_ties
from req2uml.ml.extraction.tokens import Window, windows
from req2uml.ml.languages import language_of
from req2uml.ml.search.ranking import Tokens
from req2uml.ml.search.vectors import unit

Tagged = tuple[Tagging, NDArray[np.float16]]

_BATCH_TOKENS = 384
_MAX_THREADS = 8
_MATCHED_TOKENS = 200
# Functional, quality, other. Real documents have more quality requirements than the corpus.
_KIND_WEIGHTS = (1, 2, 1)
_LONE_VERB_BONUS = 2.0
# On ARM, onnxruntime may multiply a single row by a kernel of its own.
_MULTIPLIES_ALL_ROWS_ALIKE = platform.machine().lower() in ("x86_64", "amd64")


class Tagger:
    def __init__(self, folder: Path = model_files.SHIPPED) -> None:
        settings = model_files.read_settings(folder)
        try:
            self._sentences = open_session(folder / model_files.SENTENCE_GRAPH)
            self._arguments = open_session(folder / model_files.ARGUMENT_GRAPH)
            self._ties = open_session(folder / model_files.TIE_GRAPH) if "things" in settings["crfs"] else None
            self.tokenizer = Tokenizer.from_file(str(folder / model_files.TOKENIZER))
            heads = [head for head in TAGS if head != "things" or self._ties]
            self._crfs = {head: Crf(TAGS[head], *map(np.array, settings["crfs"][head])) for head in heads}
            rotation = folder / model_files.ROTATION
            self._rotation = np.load(rotation).astype(np.float32) if rotation.exists() else None
        # onnxruntime and tokenizers raise no narrower common class.
        except Exception as error:
            raise Req2UmlError(f"{folder}: the model is damaged ({error}). Train or copy it again.") from error
        self._language = settings["language"]
        self._gives_tokens = self._sentences.get_outputs()[-1].name == "tokens"

    def tag(self, texts: Sequence[str]) -> list[Tagged]:
        tagged = dict(self.as_tagged(texts))
        return [tagged[index] for index in range(len(texts))]

    def as_tagged(self, texts: Sequence[str]) -> Iterator[tuple[int, Tagged]]:
        """Each text's index and result as soon as it is there, while other threads tag the rest.

        Only windows of equal length share a batch: without padding, no result depends on another text.
        """
        by_length: dict[int, list[tuple[tuple[int, int], Window]]] = defaultdict(list)
        parts: list[dict[int, tuple[Tagging, Floats]]] = [{} for _ in texts]
        counts = [0] * len(texts)
        for index, text in enumerate(texts):
            for position, window in enumerate(windows(self.tokenizer, text)):
                by_length[len(window.ids)].append(((index, position), window))
                counts[index] += 1
        batches = [
            group[first : first + size]
            for length, group in sorted(by_length.items(), reverse=True)
            for size in [max(1, _BATCH_TOKENS // length)]
            for first in range(0, len(group), size)
        ]
        with ThreadPoolExecutor(min(_MAX_THREADS, os.cpu_count() or 1)) as pool:
            results = pool.map(lambda batch: list(self._tag_batch([window for _, window in batch])), batches)
            for batch, tagged in zip(batches, results, strict=True):
                for ((index, position), _), part in zip(batch, tagged, strict=True):
                    parts[index][position] = part
                    if len(parts[index]) == counts[index]:
                        yield index, self._whole(texts[index], [part for _, part in sorted(parts[index].items())])

    def _whole(self, text: str, parts: list[tuple[Tagging, Floats]]) -> Tagged:
        tagging, vector = _join(parts)
        return Tagging(FOREIGN) if self._is_foreign(text) else tagging, self._turned(vector)

    def tokens(self, text: str) -> Tokens | None:
        """For search, from the start of a text with its benefit. None if it has none, or the graph lacks the output."""
        encoding = self.tokenizer.encode(text)
        *ids, end = encoding.ids
        if len(ids) < 2 or not self._gives_tokens:
            return None
        row = np.array([[*ids[:_MATCHED_TOKENS], end]])
        [[vectors]] = self._sentences.run(["tokens"], {"ids": row, "shapes": np.zeros_like(row)})
        spans = (encoding.word_to_chars(word or 0) or (0, 0) for word in encoding.word_ids[1 : len(vectors) - 1])
        words = [text[start:stop] for start, stop in spans]
        return Tokens(unit(vectors[1:-1]), words)

    def _turned(self, vector: NDArray[np.float16]) -> NDArray[np.float16]:
        return vector if self._rotation is None else unit(vector @ self._rotation).astype(np.float16)

    def _is_foreign(self, text: str) -> bool:
        """Every model has read English, and the one language that it was trained for."""
        language = language_of(text)
        return language.WEIGHTS.name not in ("en", self._language) or language.is_foreign(text, self._knows)

    def _knows(self, word: str) -> bool:
        return self.tokenizer.token_to_id(word) is not None

    def _encode(self, batch: list[Window]) -> list[Floats]:
        """Only the mean of a lone row's tokens comes out otherwise than in a batch. Taken here, it spares the twin."""
        feed = {"ids": np.array([w.ids for w in batch]), "shapes": np.array([w.shapes for w in batch])}
        if not (self._gives_tokens and _MULTIPLIES_ALL_ROWS_ALIKE):
            return _run(self._sentences, feed)
        *outputs, tokens = self._sentences.run(None, feed)
        return [*outputs[:6], tokens.mean(axis=1), *outputs[7:]]

    def _tag_batch(self, batch: list[Window]) -> Iterator[tuple[Tagging, Floats]]:
        states, verb_scores, actor_scores, timing_scores, labels, patterns, vectors, *more = self._encode(batch)
        taggings = [_classified(label, pattern) for label, pattern in zip(labels, patterns, strict=True)]
        verbs = self._verbs(verb_scores, batch, taggings)
        actors = self._spans("actors", actor_scores, batch)
        for tagging, window, spans in zip(taggings, batch, actors, strict=True):
            tagging.actors = [_tag(span, window) for span in spans]
        if any(tagging.pattern for tagging in taggings):
            timings = self._spans("timing", timing_scores, batch)
            for tagging, window, spans in zip(taggings, batch, timings, strict=True):
                tagging.timing = [_tag(span, window) for span in spans if tagging.pattern]
        triggers = [(row, span) for row, spans in enumerate(verbs) if taggings[row].interaction for span in spans]
        # Each verb takes a copy of its sentence's states, so a long list of verbs goes in slices.
        for first in range(0, len(triggers), 64):
            self._add_verbs(triggers[first : first + 64], states, batch, actors, taggings)
        if self._ties:
            for row, things in enumerate(self._spans("things", more[0], batch)):
                self._add_things(things, states[row], batch[row], taggings[row])
        yield from zip(taggings, vectors, strict=True)

    def _verbs(self, scores: Floats, batch: list[Window], taggings: list[Tagging]) -> list[list[TokenSpan]]:
        """A functional text without a verb is seldom right, so its likeliest verb needs less evidence."""
        verbs = self._spans("verbs", scores, batch)
        if rows := [row for row, tagging in enumerate(taggings) if tagging.interaction and not verbs[row]]:
            scores[rows, :, 1] += _LONE_VERB_BONUS
            bolder = self._spans("verbs", scores[rows], [batch[row] for row in rows])
            for row, spans in zip(rows, bolder, strict=True):
                likeliest = sorted(spans, key=lambda span: -span.confidence)[:1]
                verbs[row] = [span._replace(confidence=span.confidence / 2) for span in likeliest]
        return verbs

    def _add_things(self, things: list[TokenSpan], states: Floats, window: Window, tagging: Tagging) -> None:
        tagging.things = [_tag(span, window) for span in things]
        if self._ties and len(things) > 1:
            spans = [(span.first, span.last, TAGS["things"].index(span.name)) for span in things]
            [[probabilities]] = self._ties.run(None, {"states": states[None], "things": np.array([spans])})
            tagging.ties = list(likely_ties([span.name for span in things], probabilities))

    def _add_verbs(
        self,
        triggers: list[tuple[int, TokenSpan]],
        states: Floats,
        batch: list[Window],
        actors: list[list[TokenSpan]],
        taggings: list[Tagging],
    ) -> None:
        rows = [row for row, _ in triggers]
        feed = {"states": states[rows], "triggers": np.array([(span.first, span.last) for _, span in triggers])}
        argument_scores, performers, types, implied = _run(self._arguments, feed)
        arguments = self._spans("arguments", argument_scores, [batch[row] for row in rows])
        for index, (row, span) in enumerate(triggers):
            window, performs = batch[row], performers[index]
            verb = TaggedVerb(
                tag=_tag(span, window)._replace(name=VERB_TYPES[types[index].argmax()]),
                base_form=(None, *IMPLIED_VERBS)[implied[index].argmax()],
                actors=[_tag(a, window) for a in actors[row] if performs[a.first : a.last + 1].mean() > 0],
                arguments=[_tag(argument, window) for argument in arguments[index]],
            )
            taggings[row].verbs.append(verb)

    def _spans(self, head: str, scores: Floats, batch: list[Window]) -> list[list[TokenSpan]]:
        """Spans of whole words: only a word's later pieces continue, and the two marks hold nothing."""
        scores[np.array([window.continues_word for window in batch]), 1::2] -= 30
        scores[:, [0, -1], 1:] -= 100
        found = self._crfs[head].spans(scores)
        return [[_whole_words(span, window) for span in spans] for spans, window in zip(found, batch, strict=True)]


def open_session(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    # Batches run side by side instead, which is faster and keeps results apart from the number of cores.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    # Lets the 8-bit weights widen once, at loading.
    options.add_session_config_entry("session.disable_quant_qdq", "1")
    options.log_severity_level = 4
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _run(session: Any, feed: dict[str, NDArray[Any]]) -> list[Floats]:
    """A lone row goes in twice, since onnxruntime sums a batch of one in another order than all larger ones."""
    if len(next(iter(feed.values()))) > 1:
        return session.run(None, feed)
    doubled = {name: rows.repeat(2, axis=0) for name, rows in feed.items()}
    return [output[:1] for output in session.run(None, doubled)]


def _whole_words(span: TokenSpan, window: Window) -> TokenSpan:
    first, last = span.first, span.last
    while window.continues_word[first]:
        first -= 1
    while window.continues_word[last + 1]:
        last += 1
    return TokenSpan(span.name, first, last, span.confidence)


def _tag(span: TokenSpan, window: Window) -> Tag:
    return Tag(span.name, window.offsets[span.first][0], window.offsets[span.last][1], round(span.confidence, 2))


def _classified(labels: Floats, patterns: Floats) -> Tagging:
    """Decide kind before interaction, and whether it is temporal before which pattern."""
    interactions = labels[: len(INTERACTIONS)]
    kinds = [float(interactions.sum()), *labels[len(INTERACTIONS) :].tolist()]
    kind = int(np.argmax(np.multiply(kinds, _KIND_WEIGHTS)))
    untimed = float(patterns[0])
    return Tagging(
        label=LABELS[len(INTERACTIONS) + kind - 1] if kind else INTERACTIONS[interactions.argmax()],
        pattern=PATTERNS[patterns[1:].argmax()] if untimed < 0.5 else None,
        kind_confidence=round(kinds[kind], 2),
        timing_confidence=round(max(untimed, 1 - untimed), 2),
    )


def _join(parts: list[tuple[Tagging, Floats]]) -> Tagged:
    """A long text is functional if any part is, and timed if any part is."""
    taggings = [tagging for tagging, _ in parts]
    main = min(taggings, key=lambda tagging: (not tagging.verbs, tagging.kind != "functional", tagging.kind == "other"))
    timed = next((tagging for tagging in taggings if tagging.pattern), main)
    joined = Tagging(
        label=main.label,
        pattern=timed.pattern,
        verbs=[verb for tagging in taggings for verb in tagging.verbs],
        actors=[tag for tagging in taggings for tag in tagging.actors],
        timing=[tag for tagging in taggings for tag in tagging.timing],
        kind_confidence=main.kind_confidence,
        timing_confidence=timed.timing_confidence,
    )
    for tagging in taggings:
        before = len(joined.things)
        joined.ties += [tie._replace(source=tie.source + before, target=tie.target + before) for tie in tagging.ties]
        joined.things += tagging.things
    vector = sum(vector for _, vector in parts)
    return joined, (vector / np.linalg.norm(vector)).astype(np.float16)
