"""Train all heads together, while the sentence vector is held to what it was before."""

import logging
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from req2uml.ml.records import Progress
from req2uml.ml.training.augment import Augmenter
from req2uml.ml.training.batches import Encoded, batched, encode_example, padded_length, stack
from req2uml.ml.training.checkpoints import Checkpoint
from req2uml.ml.training.crf_loss import crf_loss
from req2uml.ml.training.encoders import Encoder
from req2uml.ml.training.markup import Example
from req2uml.ml.training.network import Network, TieNetwork, encode, pool

VARIED_SHARE = 0.6
MASKED_SHARE = 0.05
VECTOR_WEIGHT = 20.0
# Each layer below the top learns this much slower, and so keeps more of its general English.
LAYER_DECAY = 0.85

_log = logging.getLogger(__name__)
_STEPS_PER_NOTE = 50


@dataclass(frozen=True)
class Schedule:
    """Only the top `layers` of the encoder learn."""

    epochs: int
    encoder_rate: float
    head_rate: float
    layers: int
    seed: int = 0


def fit(
    network: Network,
    tokenizer: Tokenizer,
    teacher: Encoder,
    examples: Sequence[Example],
    schedule: Schedule,
    checkpoint: Checkpoint,
    progress: Progress,
) -> None:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    chance = random.Random()
    network.to(device)
    originals = [list(encode_example(tokenizer, example)) for example in examples]
    _log.info("Reading %d lines with the original encoder", len(examples))
    _remember_vectors(teacher, [item for items in originals for item in items], device)
    augmenter = Augmenter(examples, chance)
    optimizer = _optimizer(network, schedule)
    rates = [group["lr"] for group in optimizer.param_groups]
    mask_id = tokenizer.get_vocab()["[MASK]"]
    network.train()
    for epoch in range(checkpoint.restore(network, optimizer), schedule.epochs):
        # Seeded anew, so that a resumed run ends as an unbroken one does.
        chance.seed(f"{schedule.seed} {epoch}")
        torch.manual_seed(chance.getrandbits(32))
        encoded: list[Encoded] = []
        for example, original in zip(examples, originals, strict=True):
            encoded += (
                encode_example(tokenizer, augmenter.vary(example)) if chance.random() < VARIED_SHARE else original
            )
        batches, total = batched(encoded, chance), 0.0
        for step, batch in enumerate(batches, start=1):
            done = (epoch + (step - 0.5) / len(batches)) / schedule.epochs
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * min(done / 0.06, (1 - done) / 0.94)
            total += _step(network, optimizer, _loss(network, batch, mask_id, device))
            progress(int(100 * done), 100)
            if step % _STEPS_PER_NOTE == 0 or step == len(batches):
                place = f"Epoch {epoch + 1} of {schedule.epochs}, step {step} of {len(batches)}"
                _log.info("%s: loss %.2f, %.1f CPU minutes", place, total / step, time.process_time() / 60)
        checkpoint.save(epoch + 1, network, optimizer)
    network.eval().cpu()


def _step(network: Network, optimizer: torch.optim.Optimizer, loss: Tensor) -> float:
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
    optimizer.step()
    optimizer.zero_grad()
    return loss.item()


def _mixed_precision(device: str) -> torch.autocast:
    """bfloat16 only where the hardware has it; emulated, it is slower than full precision."""
    is_fast = torch.cuda.is_bf16_supported() if device == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device, torch.bfloat16, enabled=is_fast)


def _remember_vectors(teacher: Encoder, encoded: list[Encoded], device: str) -> None:
    model = teacher.model.to(device).eval()
    with torch.no_grad(), _mixed_precision(device):
        for batch in batched(encoded, random.Random(0)):
            ids = [teacher.tokenizer.encode(item.text).ids[: model.config.max_position_embeddings] for item in batch]
            line = stack([{"ids": row, "mask": [1.0] * len(row)} for row in ids], max(map(len, ids)), device)
            vectors = pool(encode(model, line["ids"], line["mask"])[-1], line["mask"])
            for item, vector in zip(batch, vectors.float(), strict=True):
                item.vector = vector


def _optimizer(network: Network, schedule: Schedule) -> torch.optim.Optimizer:
    encoder = network.sentences.encoder
    # Words that the corpus lacks must stay comparable with those that it has.
    encoder.embeddings.requires_grad_(False)
    encoder.encoder.layer[: -schedule.layers].requires_grad_(False)
    groups = [
        {"params": list(layer.parameters()), "lr": schedule.encoder_rate * LAYER_DECAY**depth}
        for depth, layer in enumerate(reversed(encoder.encoder.layer[-schedule.layers :]))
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
    states, verbs, actors, timing, label, pattern, vectors, *things, _ = (output.float() for output in outputs)
    loss = _class_loss(label, line["label"]) + _class_loss(pattern, line["pattern"])
    for head, scores in (("verbs", verbs), ("actors", actors), ("timing", timing)):
        loss = loss + (0.3 if head == "timing" else 1) * crf_loss(network.crfs[head], scores, line[head], line["mask"])
    if network.ties and (marked := line["marks_things"]).any():
        loss = loss + 0.5 * crf_loss(
            network.crfs["things"], things[0][marked], line["things"][marked], line["mask"][marked]
        )
        if tied := [row for row, item in enumerate(batch) if len(item.things) > 1]:
            loss = loss + 0.5 * _tie_loss(network.ties, states[tied], [batch[row] for row in tied])
    if kept := [item.vector for item in batch if item.vector is not None]:
        loss = loss + VECTOR_WEIGHT * (1 - functional.cosine_similarity(vectors[~is_varied], torch.stack(kept))).sum()
    if rows := [row for row, item in enumerate(batch) for _ in item.verbs]:
        verb = stack([verb for item in batch for verb in item.verbs], length, device)
        loss = loss + _verb_loss(network, states[rows], verb, line["mask"][rows], line["actors"][rows] > 0)
    return loss / len(batch)


def _verb_loss(network: Network, states: Tensor, verb: dict[str, Tensor], mask: Tensor, is_actor: Tensor) -> Tensor:
    arguments, performs, verb_type, implied = network.arguments(states, verb["trigger"], mask)
    return (
        0.7 * crf_loss(network.crfs["arguments"], arguments, verb["arguments"], mask)
        + 0.5
        * functional.binary_cross_entropy_with_logits(performs[is_actor], verb["performs"][is_actor], reduction="sum")
        + _class_loss(verb_type, verb["verb_type"])
        + 0.5 * _class_loss(implied, verb["implied"])
    )


def _tie_loss(network: TieNetwork, states: Tensor, batch: list[Encoded]) -> Tensor:
    most = max(len(item.things) for item in batch)
    things = torch.tensor([item.things + [(0, 0, 0)] * (most - len(item.things)) for item in batch])
    classes = torch.full((len(batch), most, most), -1)
    for row, item in enumerate(batch):
        classes[row, : len(item.things), : len(item.things)] = -torch.eye(len(item.things), dtype=torch.long)
        for source, target, tie in item.ties:
            classes[row, source, target] = tie
    scores = network(states, things.to(states.device)).flatten(0, 2)
    return functional.cross_entropy(scores, classes.flatten().to(states.device), ignore_index=-1, reduction="sum")


def _class_loss(scores: Tensor, classes: Tensor) -> Tensor:
    return functional.cross_entropy(scores, classes, reduction="sum", label_smoothing=0.05)
