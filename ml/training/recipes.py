"""The two ways to train the tagger: from a pretrained encoder, or onward from a trained model."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from req2uml.errors import Req2UmlError
from req2uml.ml.extraction import model_files
from req2uml.ml.records import Progress
from req2uml.ml.training import storage
from req2uml.ml.training.checkpoints import Checkpoint
from req2uml.ml.training.encoders import Encoder, by_characters, pretrained
from req2uml.ml.training.fit import Schedule, fit
from req2uml.ml.training.markup import Example
from req2uml.ml.training.network import Network

ENCODERS = {"en": "all-MiniLM-L12-v2", "zh": "paraphrase-multilingual-MiniLM-L12-v2"}
# Single characters are new to the Chinese encoder, so its lowest layers learn too.
_SCHEDULES = {"en": Schedule(7, 2e-4, 2e-3, layers=8), "zh": Schedule(11, 2e-4, 2e-3, layers=12)}
_FINE_TUNING = Schedule(5, 5e-5, 5e-4, layers=8)

# English lines for each one of another language.
_BORROWED = 0.2
# Corpus lines that go with each of the user's, so that the model does not forget other styles.
_REHEARSED = 3
# A handful of lines is repeated up to this many, or it would make too few steps to be learned.
_FEWEST_LINES = 60


@dataclass(frozen=True)
class Run:
    epochs: int | None
    seed: int
    checkpoint: Path
    progress: Progress


def train_from_encoder(
    language: str, name: str | None, corpus: Sequence[Example], english: Sequence[Example], folder: Path, run: Run
) -> None:
    torch.manual_seed(run.seed)
    name = name or ENCODERS[language]
    teacher = pretrained(name)
    encoder = by_characters(teacher) if language == "zh" else teacher
    if encoder.tokenizer.token_to_id("[MASK]") is None:
        raise Req2UmlError(f"{name} has no WordPiece vocabulary. Name an encoder such as all-MiniLM-L12-v2.")
    examples = [*corpus, *_sample(english, int(_BORROWED * len(corpus)), run)]
    network = Network(encoder.model, has_classes=any(example.marks_things for example in examples))
    _fit(network, encoder, teacher, examples, _SCHEDULES[language], run, name)
    storage.save(network, encoder.tokenizer, language, folder)


def fine_tune(base: Path, examples: Sequence[Example], corpus: Sequence[Example], folder: Path, run: Run) -> None:
    torch.manual_seed(run.seed)
    settings = model_files.read_settings(base)
    network, tokenizer = storage.load(base)
    own = list(examples) * max(1, _FEWEST_LINES // len(examples))
    encoder = Encoder(network.sentences.encoder, tokenizer)
    mixed = [*own, *_sample(corpus, _REHEARSED * len(own), run)]
    _fit(network, encoder, encoder, mixed, _FINE_TUNING, run, settings["digest"])
    storage.save(network, tokenizer, settings["language"], folder)


def _sample(examples: Sequence[Example], most: int, run: Run) -> list[Example]:
    return random.Random(run.seed).sample(examples, min(len(examples), most))


def _fit(
    network: Network, own: Encoder, teacher: Encoder, examples: list[Example], usual: Schedule, run: Run, origin: str
) -> None:
    schedule = replace(usual, epochs=run.epochs or usual.epochs, seed=run.seed)
    digest = hashlib.sha256(repr((origin, schedule, examples)).encode()).hexdigest()
    fit(network, own.tokenizer, teacher, examples, schedule, Checkpoint(run.checkpoint, digest), run.progress)
