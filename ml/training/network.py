"""The shared encoder and its heads. Its parts are exported as one ONNX graph each."""

from typing import Any

import torch
from torch import Tensor, nn
from torchcrf import CRF
from transformers import BertConfig, BertModel

from req2uml.ml.extraction.tagging import IMPLIED_VERBS, LABELS, PATTERNS, TAGS, TIES, VERB_TYPES
from req2uml.ml.extraction.tokens import SHAPES

STATE = 256
MAX_DISTANCE = 24
DROPOUT = 0.15
PAIR = 96
MAX_THINGS_APART = 6


def _states(head: str) -> int:
    return 1 + 2 * len(TAGS[head])


class Dropout(nn.Dropout):
    """Draws 16 bits for each value, four at a time: on a CPU, torch's own draws cost a twentieth of a step."""

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        bits = torch.empty(values.numel() // 4 + 1, dtype=torch.int64, device=values.device).random_(-(2**63), None)
        is_kept = bits.view(torch.int16)[: values.numel()].view(values.shape) >= round((self.p - 0.5) * 2**16)
        return values * is_kept.to(values.dtype).mul_(1 / (1 - self.p))


class Recurrent(nn.Module):
    """A BiLSTM round a residual connection, in full precision."""

    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(STATE, STATE // 2, batch_first=True, bidirectional=True)
        self.dropout = Dropout(DROPOUT)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        with torch.autocast(states.device.type, enabled=False):
            states = states.float() * mask[..., None]
            return self.dropout(states + self.lstm(states)[0])


class Classifier(nn.Module):
    """Classifies a whole line from its start mark, its verbs, and the tokens that it learns to attend to."""

    def __init__(self, width: int, classes: int) -> None:
        super().__init__()
        self.attention = nn.Linear(width, 1)
        self.output = nn.Linear(3 * width, classes)

    def forward(self, states: Tensor, focus: Tensor, mask: Tensor) -> Tensor:
        """`focus` scores each token as a verb."""
        shares = (torch.cat([self.attention(states), focus], dim=2) + 1e4 * (mask[..., None] - 1)).softmax(dim=1)
        return self.output(torch.cat([(shares.transpose(1, 2) @ states).flatten(1), states[:, 0]], dim=1))


class SentenceNetwork(nn.Module):
    """Encoder, BiLSTM, and the scores that need no verb: verbs, actors, timing, kind, and the vector of meaning."""

    def __init__(self, encoder: BertModel, has_classes: bool) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        for part in [part for layer in encoder.encoder.layer for part in (layer.attention.output, layer.output)]:
            part.dropout = Dropout(encoder.config.hidden_dropout_prob)
        self.shapes = nn.Embedding(SHAPES, STATE)
        nn.init.normal_(self.shapes.weight, std=0.05)
        self.narrow = nn.Linear(2 * width, STATE)
        self.dropout = Dropout(DROPOUT)
        self.recurrent = Recurrent()
        self.scores = nn.ModuleDict({head: nn.Linear(STATE, _states(head)) for head in ("verbs", "actors", "timing")})
        self.label = Classifier(STATE + width, len(LABELS))
        self.pattern = Classifier(STATE + width, 1 + len(PATTERNS))
        self.things = nn.Linear(STATE + width, _states("things")) if has_classes else None

    def forward(self, ids: Tensor, shapes: Tensor, mask: Tensor) -> tuple[Tensor, ...]:
        layers = encode(self.encoder, ids, mask)
        # The last layer also serves the vector of meaning; an earlier one keeps more of the syntax.
        encoded = self.dropout(torch.cat([layers[-1], layers[-3]], dim=2))
        states = self.recurrent(self.narrow(encoded) + self.shapes(shapes), mask)
        wide = torch.cat([states, self.dropout(layers[-1])], dim=2)
        scores = [head(states) for head in self.scores.values()]
        focus = (scores[0][..., 1:2] - scores[0][..., :1]).detach().clamp(max=3)
        kinds = self.label(wide, focus, mask), self.pattern(wide, focus, mask)
        things = [self.things(wide)] if self.things else []
        return states, *scores, *kinds, pool(layers[-1], mask), *things, layers[-1]


def encode(encoder: BertModel, ids: Tensor, mask: Tensor) -> list[Tensor]:
    """Each layer's output. Spelled out because the library's own forward pass does not export to a lean graph."""
    embeddings, heads = encoder.embeddings, encoder.config.num_attention_heads
    head_width = encoder.config.hidden_size // heads
    positions = embeddings.position_embeddings(torch.arange(ids.shape[1], device=ids.device))
    hidden = embeddings.word_embeddings(ids) + positions + embeddings.token_type_embeddings.weight[0]
    hidden = embeddings.dropout(embeddings.LayerNorm(hidden))
    padding = 1e4 * (mask[:, None, None] - 1)
    layers = []
    for layer in encoder.encoder.layer:
        attention = layer.attention.self
        query, key, value = (
            project(hidden).view(*ids.shape, heads, head_width).transpose(1, 2)
            for project in (attention.query, attention.key, attention.value)
        )
        # On short sequences, plain products train twice as fast as torch's fused attention.
        scores = query @ key.transpose(2, 3) * head_width**-0.5
        context = (scores if torch.onnx.is_in_onnx_export() else scores + padding).softmax(dim=3) @ value
        hidden = layer.attention.output(context.transpose(1, 2).reshape(*ids.shape, -1), hidden)
        hidden = layer.output(layer.intermediate(hidden), hidden)
        layers.append(hidden)
    return layers


def pool(tokens: Tensor, mask: Tensor) -> Tensor:
    return (tokens * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)


class ArgumentNetwork(nn.Module):
    """Given one verb: its arguments and actors by conditional layer norm and distance, its type by dynamic pooling."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(STATE, elementwise_affine=False)
        self.condition = nn.Linear(STATE, 2 * STATE)
        nn.init.zeros_(self.condition.weight)
        self.distance = nn.Embedding(2 * MAX_DISTANCE + 1, STATE)
        nn.init.normal_(self.distance.weight, std=0.3)
        self.recurrent = Recurrent()
        self.arguments = nn.Linear(STATE, _states("arguments"))
        self.performs = nn.Linear(STATE, 1)
        self.verb_type = nn.Linear(3 * STATE, len(VERB_TYPES))
        self.implied = nn.Linear(3 * STATE, 1 + len(IMPLIED_VERBS))

    def forward(self, states: Tensor, triggers: Tensor, mask: Tensor) -> tuple[Tensor, ...]:
        """`triggers` holds the first and last token of each row's verb."""
        position = torch.arange(states.shape[1], device=states.device)[None]
        distance = (position - triggers[:, :1]).clamp(max=0) + (position - triggers[:, 1:]).clamp(min=0)
        inside = (distance == 0).float()
        verb = pool(states, inside)
        gain, bias = self.condition(verb)[:, None].split(STATE, dim=2)
        placed = self.distance(distance.clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE)
        states = self.recurrent(self.norm(states) * (1 + gain) + bias + placed, mask)
        sides = [(states + 1e4 * (side * mask - 1)[..., None]).amax(dim=1) for side in (distance < 0, distance > 0)]
        pooled = torch.cat([*sides, pool(states, inside)], dim=1)
        return self.arguments(states), self.performs(states)[..., 0], self.verb_type(pooled), self.implied(pooled)


class TieNetwork(nn.Module):
    """Scores each ordered pair of things from the two, their distance, and the words between them."""

    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Linear(STATE, 5 * PAIR)
        self.kinds = nn.Embedding(len(TAGS["things"]), 4 * PAIR)
        self.distance = nn.Embedding(2 * MAX_THINGS_APART + 1, PAIR)
        for table in (self.kinds, self.distance):
            nn.init.normal_(table.weight, std=0.3)
        self.output = nn.Linear(PAIR, 1 + len(TIES))

    def forward(self, states: Tensor, things: Tensor) -> Tensor:
        """`things` holds the first token, last token and kind of each, in the order of the text."""
        position = torch.arange(states.shape[1], device=states.device)
        first, last = things[..., :1], things[..., 1:2]
        own, context = self.project(states).split([4 * PAIR, PAIR], dim=2)
        means = ((position >= first) & (position <= last)).float() @ own / (last - first + 1)
        source, target, left, right = (means + self.kinds(things[..., 2])).split(PAIR, dim=2)
        before = (position < first).float() @ context
        gap = (first[:, :, None] - first[:, None]).float()
        between = (before[:, :, None] - before[:, None]) * gap / (gap * gap).clamp(min=1)
        rank = torch.arange(things.shape[1], device=states.device)
        apart = self.distance((rank[:, None] - rank).clamp(-MAX_THINGS_APART, MAX_THINGS_APART) + MAX_THINGS_APART)
        pairs = source[:, :, None] + target[:, None] + left[:, :, None] * right[:, None] + between + apart
        return self.output(pairs.relu())


class Network(nn.Module):
    def __init__(self, encoder: BertModel, has_classes: bool) -> None:
        super().__init__()
        self.sentences = SentenceNetwork(encoder, has_classes)
        self.arguments = ArgumentNetwork()
        self.ties = TieNetwork() if has_classes else None
        heads = [head for head in TAGS if has_classes or head != "things"]
        self.crfs = nn.ModuleDict({head: CRF(_states(head), batch_first=True) for head in heads})
        with torch.no_grad():
            for crf in self.crfs.values():
                for inside in range(2, crf.num_tags, 2):
                    # A span goes on only from its own beginning.
                    crf.transitions[:, inside] = -8.0
                    crf.transitions[inside - 1 : inside + 1, inside] = 0.0

    @classmethod
    def untrained(cls, encoder_settings: dict[str, Any], has_classes: bool) -> "Network":
        return cls(BertModel(BertConfig(**encoder_settings), add_pooling_layer=False), has_classes)
