"""The two ways to train the tagger: from a pretrained encoder, or onward from a trained model."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
import transformers
from tokenizers import Tokenizer

from req2uml.errors import Req2UmlError
from req2uml.ml.records import Progress
from req2uml.ml.training import storage
from req2uml.ml.training.fit import Schedule, fit
from req2uml.ml.training.markup import Example
from req2uml.ml.training.network import Network

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

# Corpus lines that go with each of the user's, so that the model does not forget other styles.
_REHEARSED = 3
# A handful of lines is repeated up to this many, or it would make too few steps to be learned.
_FEWEST_LINES = 60


def train_from_encoder(
    examples: Sequence[Example], folder: Path, *, epochs: int | None, seed: int, progress: Progress
) -> None:
    torch.manual_seed(seed)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        encoder = transformers.BertModel.from_pretrained(ENCODER, add_pooling_layer=False)
        tokenizer: Tokenizer = transformers.AutoTokenizer.from_pretrained(ENCODER).backend_tokenizer
    except OSError as error:
        raise Req2UmlError(f"Cannot load {ENCODER} from huggingface.co: {error}. Check the connection.") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    network = Network(encoder)
    fit(network, tokenizer, examples, Schedule(epochs or 11, 2e-4, 2e-3, seed), progress)
    storage.save(network, tokenizer, folder)


def fine_tune(
    base: Path,
    examples: Sequence[Example],
    corpus: Sequence[Example],
    folder: Path,
    *,
    epochs: int | None,
    seed: int,
    progress: Progress,
) -> None:
    torch.manual_seed(seed)
    network, tokenizer = storage.load(base)
    own = list(examples) * max(1, _FEWEST_LINES // len(examples))
    rehearsed = random.Random(seed).sample(corpus, min(len(corpus), _REHEARSED * len(own)))
    fit(network, tokenizer, [*own, *rehearsed], Schedule(epochs or 5, 5e-5, 5e-4, seed), progress)
    storage.save(network, tokenizer, folder)
