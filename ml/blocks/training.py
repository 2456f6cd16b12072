"""Train the block classifier. `Network` is what classifier.py runs."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from req2uml.ml.blocks.classifier import NETWORKS, REACHES, Floats
from req2uml.ml.blocks.features import ROLES, Bags, Features, Role, Sight, ancestors, bags, features

_LEARNED, _PRETRAINED, _STATE = 48, 64, 128
_POWERS = (0, 0.5, 1, 1)
# The share of each kind of feature that training hides, so that no decision rests on one of them.
_HIDDEN = (0.15, 0.4, 0.1, 0.05)
_DROPOUT = 0.15
_BATCH_BLOCKS = 400
_PHRASES = 12_000
# Each network sees other lessons, and so errs in other places.
_SHARE_SEEN = 0.7


class Lesson(NamedTuple):
    """One layout of the document named `source`."""

    source: str
    sights: Sequence[Sight]
    roles: Sequence[Role]


class _Encoded(NamedTuple):
    bags: list[Bags]
    ancestors: Tensor
    twins: Tensor
    roles: Tensor


class Network(nn.Module):
    def __init__(self, learned: int, pretrained: Floats) -> None:
        super().__init__()
        self.learned = nn.EmbeddingBag(learned, _LEARNED, mode="sum")
        nn.init.normal_(self.learned.weight, std=0.05)
        self.pretrained = nn.EmbeddingBag.from_pretrained(torch.tensor(pretrained), mode="sum")
        self.alone = nn.Linear(2 * _LEARNED + 2 * _PRETRAINED, _STATE)
        self.above = nn.ModuleList(nn.Linear(_STATE, _STATE) for _ in range(4))
        self.layers = nn.ModuleList(nn.Linear((3 if reach else 7) * _STATE, _STATE) for reach in REACHES)
        self.roles = nn.Linear(_STATE, len(ROLES))
        self.roles_alone = nn.Linear(_STATE, len(ROLES))

    def loss(self, documents: Sequence[_Encoded]) -> Tensor:
        """Documents go through together, but out of each other's sight."""
        own = self.alone(_thinned(self._pooled(documents))).relu()
        sizes = torch.tensor([len(document.roles) for document in documents])
        owners = torch.arange(len(documents)).repeat_interleave(sizes)
        starts = (sizes.cumsum(0) - sizes)[owners, None]
        above = torch.cat([document.ancestors for document in documents])
        above = torch.where((above < 0) | (torch.rand(above.shape) < 0.08), -1, above + starts)
        twins = torch.cat([document.twins for document in documents]) + starts
        padded = functional.pad(_thinned(own), (0, 0, 0, 1))
        states = own + sum(layer(padded[rows]) for layer, rows in zip(self.above, above.T, strict=True))
        for layer, reach in zip(self.layers, REACHES, strict=True):
            shown = _thinned(_normed(states))
            around = _neighbours(shown, owners, reach) if reach else _family(shown, above[:, 0], twins)
            states = states + layer(torch.cat([shown, *around], dim=1)).relu()
        roles = torch.cat([document.roles for document in documents])
        whole = functional.cross_entropy(self.roles(_thinned(_normed(states))), roles, label_smoothing=0.03)
        return whole + 0.3 * functional.cross_entropy(self.roles_alone(own), roles)

    def _pooled(self, documents: Sequence[_Encoded]) -> Tensor:
        tables = (self.learned, self.learned, self.pretrained, self.pretrained)
        parts = []
        for kind, (table, power, hidden) in enumerate(zip(tables, _POWERS, _HIDDEN, strict=True)):
            some = [document.bags[kind] for document in documents]
            rows = torch.from_numpy(np.concatenate([bag.rows for bag in some]))
            sizes = torch.from_numpy(np.concatenate([np.diff(bag.starts, append=len(bag.rows)) for bag in some]))
            starts = sizes.cumsum(0) - sizes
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


def _family(states: Tensor, parents: Tensor, twins: Tensor) -> list[Tensor]:
    padded = functional.pad(states, (0, 0, 0, 1))
    rows = parents % len(padded)
    children = _means(states * (parents >= 0)[:, None], rows)
    alike = [_means(states, first).index_select(0, first) for first in twins.T]
    return [padded.index_select(0, rows), children.index_select(0, rows), children[:-1], *alike]


def _means(states: Tensor, groups: Tensor) -> Tensor:
    sums = states.new_zeros(len(states) + 1, _STATE).index_add(0, groups, states)
    return sums / groups.bincount(minlength=len(sums)).clamp(min=1)[:, None]


def train(
    lessons: Sequence[Lesson], words: Sequence[str], vectors: Floats, file: Path, report: Callable[[str], None]
) -> None:
    """`vectors` give the meaning of each of the `words`, so that one which the corpus lacks still tells something."""
    torch.manual_seed(0)
    chance = random.Random(0)
    seen = [list(map(features, lesson.sights)) for lesson in lessons]
    names = {"learned": ["", *_recurring(lessons, seen)], "pretrained": ["", *words]}
    learned, pretrained = ({name: row for row, name in enumerate(table)} for table in names.values())
    documents = [
        _Encoded(
            list(map(bags, zip(*blocks, strict=True), (learned, learned, pretrained, pretrained))),
            torch.from_numpy(ancestors(lesson.sights)),
            torch.tensor([sight.twins for sight in lesson.sights]),
            torch.tensor([ROLES.index(role) for role in lesson.roles]),
        )
        for lesson, blocks in zip(lessons, seen, strict=True)
    ]
    meanings = _reduced(vectors)
    stored: dict[str, Any] = {
        f"{table}.names": np.frombuffer("\n".join(rows).encode(), np.uint8) for table, rows in names.items()
    }
    stored |= _in_8_bits("pretrained", meanings)
    for number in range(NETWORKS):
        network = Network(len(learned), meanings)
        loss = _fit(network, chance.sample(documents, int(_SHARE_SEEN * len(documents))))
        report(f"Network {number + 1} of {NETWORKS}: loss {loss:.3f}")
        stored |= {f"{number}.{name}": values for name, values in _own_weights(network).items()}
    np.savez(file, **stored)


def _fit(network: Network, documents: Sequence[_Encoded]) -> float:
    """One pass, since the layouts repeat each document often enough."""
    optimiser = torch.optim.AdamW([p for p in network.parameters() if p.requires_grad], weight_decay=0.05, fused=True)
    done, total = 0, sum(len(document.roles) for document in documents)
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
    return float(np.mean(losses))


def _recurring(lessons: Sequence[Lesson], seen: Sequence[Sequence[Features]]) -> list[str]:
    """What only a few documents have would be learned by heart."""
    by_source: dict[str, set[str]] = {}
    for lesson, blocks in zip(lessons, seen, strict=True):
        by_source.setdefault(lesson.source, set()).update(*(block.marks + block.phrases for block in blocks))
    counts = Counter(name for names in by_source.values() for name in names)
    marks = [name for name, count in counts.items() if "=" in name and count > 2]
    phrases = sorted((name for name in counts if "=" not in name), key=lambda name: (-counts[name], name))
    return sorted(marks + phrases[:_PHRASES])


def _reduced(vectors: Floats) -> Floats:
    """The principal components at equal scale, after a row of zeros."""
    left, _, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    return np.pad(left[:, :_PRETRAINED] * len(left) ** 0.5 / 2, ((1, 0), (0, 0))).astype(np.float32)


def _own_weights(network: Network) -> dict[str, Any]:
    weights = {name: values.numpy() for name, values in network.state_dict().items()}
    table = _in_8_bits("learned", weights.pop("learned.weight"))
    kept = (name for name in weights if not name.startswith(("roles_alone", "pretrained")))
    return table | {name: weights[name].astype("f2" if name.endswith("weight") else "f4") for name in kept}


def _in_8_bits(table: str, values: Floats) -> dict[str, Any]:
    scale = np.abs(values).max(axis=0) / 127
    return {table: np.round(values / scale).astype(np.int8), f"{table}.scale": scale}
