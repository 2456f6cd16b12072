"""Train the block classifier. `Network` is what classifier.py runs."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from req2uml.ml.blocks.classifier import REACHES, Floats
from req2uml.ml.blocks.features import ROLES, Bags, Features, Role, Sight, ancestors, bags, features

_LEARNED, _PRETRAINED, _STATE = 48, 64, 128
_POWERS = (0, 0.5, 1, 1)
# The share of each kind of feature that training hides, so that no decision rests on one of them.
_HIDDEN = (0.15, 0.4, 0.1, 0.05)
_DROPOUT = 0.15
_BATCH_BLOCKS = 400


class Lesson(NamedTuple):
    """One layout of the document named `source`."""

    source: str
    sights: Sequence[Sight]
    roles: Sequence[Role]


class _Encoded(NamedTuple):
    bags: list[Bags]
    ancestors: Tensor
    roles: Tensor


class Network(nn.Module):
    def __init__(self, learned: int, pretrained: Floats) -> None:
        super().__init__()
        self.learned = nn.EmbeddingBag(learned, _LEARNED, mode="sum")
        nn.init.normal_(self.learned.weight, std=0.05)
        self.pretrained = nn.EmbeddingBag.from_pretrained(torch.tensor(pretrained), mode="sum")
        self.alone = nn.Linear(2 * _LEARNED + 2 * _PRETRAINED, _STATE)
        self.above = nn.ModuleList(nn.Linear(_STATE, _STATE) for _ in range(4))
        self.layers = nn.ModuleList(nn.Linear((3 if reach else 4) * _STATE, _STATE) for reach in REACHES)
        self.roles = nn.Linear(_STATE, len(ROLES))
        self.roles_alone = nn.Linear(_STATE, len(ROLES))

    def loss(self, documents: Sequence[_Encoded]) -> Tensor:
        """Documents go through together, but out of each other's sight."""
        own = self.alone(_thinned(torch.cat([self._pooled(document) for document in documents]))).relu()
        sizes = torch.tensor([len(document.roles) for document in documents])
        owners = torch.arange(len(documents)).repeat_interleave(sizes)
        above = torch.cat([document.ancestors for document in documents])
        above = torch.where(
            (above < 0) | (torch.rand(above.shape) < 0.08), -1, above + (sizes.cumsum(0) - sizes)[owners, None]
        )
        padded = functional.pad(_thinned(own), (0, 0, 0, 1))
        states = own + sum(layer(padded[rows]) for layer, rows in zip(self.above, above.T, strict=True))
        for layer, reach in zip(self.layers, REACHES, strict=True):
            shown = _thinned(_normed(states))
            around = _neighbours(shown, owners, reach) if reach else _family(shown, above[:, 0])
            states = states + layer(torch.cat([shown, *around], dim=1)).relu()
        roles = torch.cat([document.roles for document in documents])
        whole = functional.cross_entropy(self.roles(_thinned(_normed(states))), roles, label_smoothing=0.03)
        return whole + 0.3 * functional.cross_entropy(self.roles_alone(own), roles)

    def _pooled(self, document: _Encoded) -> Tensor:
        tables = (self.learned, self.learned, self.pretrained, self.pretrained)
        parts = []
        for table, bag, power, hidden in zip(tables, document.bags, _POWERS, _HIDDEN, strict=True):
            rows, starts = torch.from_numpy(bag.rows), torch.from_numpy(bag.starts)
            sizes = starts.diff(append=torch.tensor([len(rows)]))
            shares = (torch.rand(len(rows)) > hidden) / (1 - hidden)
            parts.append(table(rows, starts, per_sample_weights=shares) / sizes[:, None] ** power)
        return torch.cat(parts, dim=1)


def _thinned(values: Tensor) -> Tensor:
    """Dropout, several times faster than torch's own on a CPU."""
    return values * (torch.rand(values.shape) > _DROPOUT) / (1 - _DROPOUT)


def _normed(states: Tensor) -> Tensor:
    return functional.rms_norm(states, [_STATE], eps=1e-5)


def _neighbours(states: Tensor, owners: Tensor, reach: int) -> list[Tensor]:
    padded, others = functional.pad(states, (0, 0, reach, reach)), functional.pad(owners, (reach, reach), value=-1)
    return [padded[side] * (others[side] == owners)[:, None] for side in (slice(-2 * reach), slice(2 * reach, None))]


def _family(states: Tensor, parents: Tensor) -> list[Tensor]:
    padded = functional.pad(states, (0, 0, 0, 1))
    rows = parents % len(padded)
    sums = torch.zeros_like(padded).index_add(0, rows, states * (parents >= 0)[:, None])
    means = sums / rows.bincount(minlength=len(padded)).clamp(min=1)[:, None]
    return [padded.index_select(0, rows), means.index_select(0, rows), means[:-1]]


def train(
    lessons: Sequence[Lesson],
    words: Sequence[str],
    vectors: Floats,
    file: Path,
    epochs: int,
    report: Callable[[str], None],
) -> None:
    """`vectors` give the meaning of each of the `words`, so that one which the corpus lacks still tells something."""
    torch.manual_seed(0)
    shuffle = random.Random(0).shuffle
    seen = [list(map(features, lesson.sights)) for lesson in lessons]
    names = {"learned": ["", *_recurring(lessons, seen)], "pretrained": ["", *words]}
    learned, pretrained = ({name: row for row, name in enumerate(table)} for table in names.values())
    documents = [
        _Encoded(
            list(map(bags, zip(*blocks, strict=True), (learned, learned, pretrained, pretrained))),
            torch.from_numpy(ancestors(lesson.sights)),
            torch.tensor([ROLES.index(role) for role in lesson.roles]),
        )
        for lesson, blocks in zip(lessons, seen, strict=True)
    ]
    network = Network(len(learned), _reduced(vectors))
    optimiser = torch.optim.AdamW([p for p in network.parameters() if p.requires_grad], weight_decay=0.05, fused=True)
    done, total = 0, epochs * sum(len(lesson.roles) for lesson in lessons)
    for epoch in range(epochs):
        shuffle(documents)
        batch: list[_Encoded] = []
        losses: list[float] = []
        for document in documents:
            batch.append(document)
            if (size := sum(len(each.roles) for each in batch)) >= _BATCH_BLOCKS:
                done += size
                optimiser.param_groups[0]["lr"] = 3e-3 * min(30 * done / total, 1 - done / total)
                optimiser.zero_grad()
                (loss := network.loss(batch)).backward()
                nn.utils.clip_grad_norm_(network.parameters(), 1)
                optimiser.step()
                batch, losses = [], [*losses, loss.item()]
        report(f"Epoch {epoch + 1}: loss {np.mean(losses):.3f}")
    _save(network, names, file)


def _recurring(lessons: Sequence[Lesson], seen: Sequence[Sequence[Features]]) -> list[str]:
    """What only one or two documents have would be learned by heart."""
    by_source: dict[str, set[str]] = {}
    for lesson, blocks in zip(lessons, seen, strict=True):
        by_source.setdefault(lesson.source, set()).update(*(block.marks + block.phrases for block in blocks))
    counts = Counter(name for names in by_source.values() for name in names)
    return sorted(name for name, count in counts.items() if count >= (2 if "=" in name else 5))


def _reduced(vectors: Floats) -> Floats:
    """The principal components at equal scale, after a row of zeros."""
    left, _, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    return np.pad(left[:, :_PRETRAINED] * len(left) ** 0.5 / 2, ((1, 0), (0, 0))).astype(np.float32)


def _save(network: Network, names: dict[str, list[str]], file: Path) -> None:
    stored = {key: value.numpy() for key, value in network.state_dict().items() if not key.startswith("roles_alone")}
    for table, rows in names.items():
        values = stored.pop(f"{table}.weight")
        scale = np.abs(values).max(axis=0) / 127
        stored[table], stored[f"{table}.scale"] = np.round(values / scale).astype(np.int8), scale
        stored[f"{table}.names"] = np.frombuffer("\n".join(rows).encode(), np.uint8)
    np.savez(file, **{key: value.astype("f2") if key.endswith("weight") else value for key, value in stored.items()})
