"""Pretrained encoders, and the cut of a multilingual one to Chinese characters."""

import copy
import json
import re
from pathlib import Path
from typing import NamedTuple

import transformers
from huggingface_hub import hf_hub_download
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors
from torch import nn

from req2uml.errors import Req2UmlError

_LATIN_PIECES = 13_000
_MARKS = {"<pad>": "[PAD]", "<unk>": "[UNK]", "<s>": "[CLS]", "</s>": "[SEP]", "<mask>": "[MASK]"}
# Chinese characters, punctuation, and the symbols of Latin-1, mathematics and lists.
_SINGLE = re.compile(r"[\u4e00-\u9fff!-/:-@\[-`{-~\u00a1-\u00bf×÷\u2010-\u27bf\u3001-\u301f]")
_LATIN = re.compile(r"(▁?)([a-z]+|[0-9]{1,4})")


class Encoder(NamedTuple):
    model: transformers.BertModel
    tokenizer: Tokenizer


def pretrained(name: str) -> Encoder:
    """`name` is a folder or a model of huggingface.co; without an owner, one of sentence-transformers."""
    is_folder = Path(name).is_dir()
    name = name if is_folder or "/" in name else f"sentence-transformers/{name}"
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        if transformers.AutoConfig.from_pretrained(name).model_type != "bert":
            raise Req2UmlError(f"{name} is no BERT encoder. Name one such as all-MiniLM-L12-v2.")
        model = transformers.BertModel.from_pretrained(name, add_pooling_layer=False)
        file = Path(name, "tokenizer.json") if is_folder else Path(hf_hub_download(name, "tokenizer.json"))
        tokenizer = Tokenizer.from_str(file.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise Req2UmlError(f"Cannot load {name}: {error}. Check the name and the connection.") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return Encoder(model, tokenizer)


def by_characters(encoder: Encoder) -> Encoder:
    """A copy that reads each Chinese character as a token, and embedded English in word pieces."""
    rows = _kept_rows(encoder.tokenizer)
    tokenizer = Tokenizer(models.WordPiece({token: id_ for id_, token in enumerate(rows)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.BertNormalizer()])
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(r"[a-z]+|[0-9]+|\S"), "removed", invert=True)
    marks = [(mark, list(rows).index(mark)) for mark in ("[CLS]", "[SEP]")]
    tokenizer.post_processor = processors.TemplateProcessing(single="[CLS] $A [SEP]", special_tokens=marks)
    model = copy.deepcopy(encoder.model)
    table = model.embeddings.word_embeddings.weight.detach()[list(rows.values())]
    model.embeddings.word_embeddings = nn.Embedding.from_pretrained(table)
    model.config.vocab_size = len(rows)
    return Encoder(model, tokenizer)


def _kept_rows(tokenizer: Tokenizer) -> dict[str, int]:
    """Each new token with its row in the old table. SentencePiece marks a word's start, and WordPiece the rest."""
    if not isinstance(tokenizer.model, models.Unigram) or tokenizer.token_to_id("<mask>") is None:
        raise Req2UmlError("Chinese needs an encoder with XLM-R's vocabulary, such as the default one.")
    pieces = json.loads(tokenizer.to_str())["model"]["vocab"]
    ids = {piece: id_ for id_, (piece, _) in enumerate(pieces)}
    rows = {new: ids[old] for old, new in _MARKS.items()}
    rows |= {piece: id_ for piece, id_ in ids.items() if _SINGLE.fullmatch(piece)}
    latin = [found for piece, _ in sorted(pieces, key=lambda row: -row[1]) if (found := _LATIN.fullmatch(piece))]
    for rank, found in enumerate(latin):
        if rank < _LATIN_PIECES or len(found[2]) == 1:
            rows[found[2] if found[1] else f"##{found[2]}"] = ids[found[0]]
    return rows
