"""Train all heads together, while the sentence vector is held to what it was before."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from req2uml.ml.records import Progress
from req2uml.ml.training.augment import Augmenter
from req2uml.ml.training.batches import Encoded, batched, encode_example, padded_length, stack
from req2uml.ml.training.markup import Example
from req2uml.ml.training.network import Network, encode, pool

VARIED_SHARE = 0.6
MASKED_SHARE = 0.05
VECTOR_WEIGHT = 20.0
# Each layer below the top learns this much slower, and so keeps more of its general English.
LAYER_DECAY = 0.85


@dataclass(frozen=True)
class Schedule:
    epochs: int
    encoder_rate: float
    head_rate: float
    seed: int


def fit(
    network: Network, tokenizer: Tokenizer, examples: Sequence[Example], schedule: Schedule, progress: Progress
) -> None:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    chance = random.Random(schedule.seed)
    network.to(device)
    originals = [list(encode_example(tokenizer, example)) for example in examples]
    _remember_vectors(network, [item for items in originals for item in items], device)
    augmenter = Augmenter(examples, chance)
    optimizer = _optimizer(network, schedule)
    rates = [group["lr"] for group in optimizer.param_groups]
    mask_id = tokenizer.get_vocab()["[MASK]"]
    network.train()
    for epoch in range(schedule.epochs):
        encoded: list[Encoded] = []
        for example, original in zip(examples, originals, strict=True):
            encoded += (
                encode_example(tokenizer, augmenter.vary(example)) if chance.random() < VARIED_SHARE else original
            )
        batches = batched(encoded, chance)
        for step, batch in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / schedule.epochs
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * min(done / 0.06, (1 - done) / 0.94)
            _loss(network, batch, mask_id, device).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            progress(int(100 * done), 100)
    network.eval().cpu()


def _mixed_precision(device: str) -> torch.autocast:
    """bfloat16 only where the hardware has it; emulated, it is slower than full precision."""
    is_fast = torch.cuda.is_bf16_supported() if device == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device, torch.bfloat16, enabled=is_fast)


def _remember_vectors(network: Network, encoded: list[Encoded], device: str) -> None:
    network.eval()
    with torch.no_grad(), _mixed_precision(device):
        for batch in batched(encoded, random.Random(0)):
            line = stack([item.line for item in batch], padded_length(batch), device)
            vectors = pool(encode(network.sentences.encoder, line["ids"], line["mask"])[-1], line["mask"])
            for item, vector in zip(batch, vectors.float(), strict=True):
                item.vector = vector


def _optimizer(network: Network, schedule: Schedule) -> torch.optim.Optimizer:
    encoder = network.sentences.encoder
    # Words that the corpus lacks must stay comparable with those that it has.
    encoder.embeddings.requires_grad_(False)
    groups = [
        {"params": list(layer.parameters()), "lr": schedule.encoder_rate * LAYER_DECAY**depth}
        for depth, layer in enumerate(reversed(encoder.encoder.layer))
    ]
    heads = [weight for name, weight in network.named_parameters() if not name.startswith("sentences.encoder.")]
    return torch.optim.AdamW([*groups, {"params": heads, "lr": schedule.head_rate}], weight_decay=0.01, fused=True)


def _loss(network: Network, batch: list[Encoded], mask_id: int, device: str) -> Tensor:
    length = padded_length(batch)
    line = stack([item.line for item in batch], length, device)
    is_varied = torch.tensor([item.vector is None for item in batch], device=device)
    hidden = (torch.rand_like(line["mask"]) < MASKED_SHARE) & is_varied[:, None] & (line["timing"] == 0)
    hidden[:, 0] = False
    with _mixed_precision(device):
        outputs = network.sentences(line["ids"].masked_fill(hidden, mask_id), line["shapes"], line["mask"])
    states, verbs, actors, timing, label, pattern, vectors = (output.float() for output in outputs)
    loss = _class_loss(label, line["label"]) + _class_loss(pattern, line["pattern"])
    for head, scores in (("verbs", verbs), ("actors", actors), ("timing", timing)):
        loss = loss - (0.3 if head == "timing" else 1) * network.crfs[head](scores, line[head], line["mask"].bool())
    if kept := [item.vector for item in batch if item.vector is not None]:
        loss = loss + VECTOR_WEIGHT * (1 - functional.cosine_similarity(vectors[~is_varied], torch.stack(kept))).sum()
    if rows := [row for row, item in enumerate(batch) for _ in item.verbs]:
        verb = stack([verb for item in batch for verb in item.verbs], length, device)
        loss = loss + _verb_loss(network, states[rows], verb, line["mask"][rows], line["actors"][rows] > 0)
    return loss / len(batch)


def _verb_loss(network: Network, states: Tensor, verb: dict[str, Tensor], mask: Tensor, is_actor: Tensor) -> Tensor:
    arguments, performs, verb_type, implied = network.arguments(states, verb["trigger"], mask)
    return (
        -0.7 * network.crfs["arguments"](arguments, verb["arguments"], mask.bool())
        + 0.5
        * functional.binary_cross_entropy_with_logits(performs[is_actor], verb["performs"][is_actor], reduction="sum")
        + _class_loss(verb_type, verb["verb_type"])
        + 0.5 * _class_loss(implied, verb["implied"])
    )


def _class_loss(scores: Tensor, classes: Tensor) -> Tensor:
    return functional.cross_entropy(scores, classes, reduction="sum", label_smoothing=0.05)
