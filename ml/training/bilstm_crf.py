"""Train the paper's character-level BiLSTM-CRF, and save it as ONNX."""

import hashlib
import json
import random
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import onnx  # noqa: F401  The export needs it, so its lack must show before the training.
import torch
from torch import Tensor, nn
from torchcrf import CRF

from req2uml.ml.extraction import model_files
from req2uml.ml.extraction.characters import model as characters
from req2uml.ml.extraction.characters.bio import TAGS, Sentence
from req2uml.ml.extraction.characters.readings import is_english
from req2uml.ml.records import Progress

# The paper's Table 6.
BATCH_SIZE = 64
LEARNING_RATE = 0.001
DROPOUT = 0.5
CLIP = 5.0
# The paper leaves these open. Rarer characters train the embedding of unknown ones.
EMBEDDING = 128
HIDDEN = 128
EPOCHS = 60
FEWEST_USES = 2


class Emissions(nn.Module):
    def __init__(self, alphabet_size: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(alphabet_size, EMBEDDING)
        self.dropout = nn.Dropout(DROPOUT)
        self.lstm = nn.LSTM(EMBEDDING, HIDDEN, batch_first=True, bidirectional=True)
        self.tags = nn.Linear(2 * HIDDEN, len(TAGS))

    def forward(self, ids: Tensor) -> Tensor:
        return self.tags(self.lstm(self.dropout(self.embedding(ids)))[0])


def train(sentences: Sequence[Sentence], folder: Path, *, epochs: int | None, seed: int, progress: Progress) -> None:
    torch.manual_seed(seed)
    chance, epochs = random.Random(seed), epochs or EPOCHS
    uses = Counter(character for sentence in sentences for character in sentence.text)
    alphabet = "".join(sorted(character for character, count in uses.items() if count >= FEWEST_USES))
    numbers = characters.numbered(alphabet)
    rows = [(characters.encode(sentence.text, numbers), [*sentence.states(), 0]) for sentence in sorted(sentences)]
    network, crf = Emissions(characters.UNKNOWN + 1 + len(alphabet)), _constrained_crf()
    weights = [*network.parameters(), *crf.parameters()]
    optimizer = torch.optim.Adam(weights, lr=LEARNING_RATE)
    for epoch in range(epochs):
        for ids, states in _batches(rows, chance):
            optimizer.zero_grad()
            (-crf(network(ids), states, ids >= 0, reduction="mean")).backward()
            nn.utils.clip_grad_norm_(weights, CLIP)
            optimizer.step()
        progress(epoch + 1, epochs)
    _save(network.eval(), crf, {"alphabet": alphabet, "english": is_english(sentences)}, folder)


def _constrained_crf() -> CRF:
    """An I- tag follows only the B- or I- of its own name. A small corpus is too few steps to learn that."""
    crf = CRF(len(TAGS), batch_first=True)
    for state, tag in enumerate(TAGS):
        if tag.startswith("I"):
            crf.start_transitions.data[state] = -10
            crf.transitions.data[[before[2:] != tag[2:] for before in TAGS], state] = -10
    return crf


def _batches(rows: list[tuple[list[int], list[int]]], chance: random.Random) -> Iterator[list[Tensor]]:
    """Sentences of about one length go together. Padding is END with the tag O, so it needs no mask."""
    ordered = sorted(rows, key=lambda row: len(row[0]) * chance.uniform(0.9, 1.1))
    starts = range(0, len(ordered), BATCH_SIZE)
    for first in chance.sample(starts, len(starts)):
        columns = zip(*ordered[first : first + BATCH_SIZE], strict=True)
        yield [nn.utils.rnn.pad_sequence(list(map(torch.tensor, column)), batch_first=True) for column in columns]


def _save(network: Emissions, crf: CRF, language: dict[str, object], folder: Path) -> None:
    graph = folder / characters.GRAPH
    with warnings.catch_warnings(action="ignore"):
        ids = torch.ones(1, 5, dtype=torch.long)
        torch.onnx.export(network, ids, graph, input_names=["ids"], dynamic_axes={"ids": {1: "length"}}, dynamo=False)
    settings = {
        "version": model_files.FORMAT_VERSION,
        "architecture": "characters",
        "digest": hashlib.sha256(graph.read_bytes()).hexdigest(),
        "crf": [scores.tolist() for scores in (crf.start_transitions, crf.transitions, crf.end_transitions)],
        **language,
    }
    (folder / model_files.SETTINGS).write_text(json.dumps(settings) + "\n", encoding="utf-8")
