"""Save a network as ONNX with 8-bit weights, and load it again for further training.

The weights are widened when the graph loads and all arithmetic is 32-bit: quantised activations would make a
result depend on its batch and on the processor, and so put noise into diffs.
"""

import hashlib
import io
import json
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from tokenizers import Tokenizer
from torch import Tensor, nn

from req2uml.ml.extraction import model_files
from req2uml.ml.training.network import STATE, Network

ARCHITECTURE = "encoder"

_ENCODER_SETTINGS = (
    "vocab_size hidden_size num_hidden_layers num_attention_heads intermediate_size max_position_embeddings".split()
)
_SMALLEST_QUANTISED = 100_000
_AXES = {"triggers": {0: "rows"}, "things": {0: "rows", 1: "things"}}
_SENTENCE_OUTPUTS = ["states", "verbs", "actors", "timing", "labels", "patterns", "vectors"]
_ARGUMENT_OUTPUTS = ["arguments", "performers", "types", "implied"]


class _Unpadded(nn.Module):
    """One half of the network as the tagger runs it, with no padding and so no mask."""

    def __init__(self, half: nn.Module, probabilities: tuple[int, ...] = ()) -> None:
        super().__init__()
        self.half_network = half
        self.probabilities = probabilities

    def forward(self, tokens: Tensor, second: Tensor) -> tuple[Tensor, ...]:
        outputs = self.half_network(tokens, second, torch.ones(tokens.shape[:2]))
        return tuple(out.softmax(dim=1) if i in self.probabilities else out for i, out in enumerate(outputs))


class _TieProbabilities(_Unpadded):
    def forward(self, tokens: Tensor, second: Tensor) -> tuple[Tensor, ...]:
        return (self.half_network(tokens, second).softmax(dim=3),)


def save(network: Network, tokenizer: Tokenizer, language: str, folder: Path) -> None:
    ids = torch.ones(2, 5, dtype=torch.long)
    outputs = [*_SENTENCE_OUTPUTS, *(["things"] if network.ties else []), "tokens"]
    sentences = _export(_Unpadded(network.sentences, (4, 5)), {"ids": ids, "shapes": ids}, outputs)
    feed = {"states": torch.zeros(2, 5, STATE), "triggers": ids[:, :2]}
    arguments = _export(_Unpadded(network.arguments), feed, _ARGUMENT_OUTPUTS)
    graphs = {model_files.SENTENCE_GRAPH: sentences, model_files.ARGUMENT_GRAPH: arguments}
    if network.ties:
        feed = {"states": feed["states"], "things": torch.ones(2, 4, 3, dtype=torch.long)}
        graphs[model_files.TIE_GRAPH] = _export(_TieProbabilities(network.ties), feed, ["ties"])
    config = network.sentences.encoder.config
    settings = {
        "version": model_files.FORMAT_VERSION,
        "architecture": ARCHITECTURE,
        "language": language,
        "digest": hashlib.sha256(b"".join(graphs.values())).hexdigest(),
        "encoder": {name: getattr(config, name) for name in _ENCODER_SETTINGS},
        "crfs": {
            head: [scores.detach().double().round(decimals=4).tolist() for scores in _crf_scores(crf)]
            for head, crf in network.crfs.items()
        },
    }
    for name, graph in graphs.items():
        (folder / name).write_bytes(graph)
    (folder / model_files.SETTINGS).write_text(json.dumps(settings) + "\n", encoding="utf-8")
    tokenizer.save(str(folder / model_files.TOKENIZER), pretty=False)


def load(folder: Path) -> tuple[Network, Tokenizer]:
    settings = model_files.read_settings(folder)
    network = Network.untrained(settings["encoder"], has_classes="things" in settings["crfs"])
    parts: dict[str, nn.Module] = {
        model_files.SENTENCE_GRAPH: network.sentences,
        model_files.ARGUMENT_GRAPH: network.arguments,
    }
    if network.ties:
        parts[model_files.TIE_GRAPH] = network.ties
    for name, half in parts.items():
        stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in onnx.load(folder / name).graph.initializer}
        half.load_state_dict({key: torch.tensor(_widened(stored, f"half_network.{key}")) for key in half.state_dict()})
    for head, crf in network.crfs.items():
        for scores, values in zip(_crf_scores(crf), settings["crfs"][head], strict=True):
            scores.data = torch.tensor(values)
    return network, Tokenizer.from_file(str(folder / model_files.TOKENIZER))


def _crf_scores(crf: nn.Module) -> tuple[Tensor, Tensor, Tensor]:
    return crf.start_transitions, crf.transitions, crf.end_transitions


def _widened(stored: dict[str, np.ndarray], name: str) -> np.ndarray:
    return stored[name] if name in stored else stored[f"{name}.int8"] * stored[f"{name}.scale"].reshape(-1, 1)


def _export(half: _Unpadded, feed: dict[str, Tensor], outputs: list[str]) -> bytes:
    buffer = io.BytesIO()
    axes = {name: _AXES.get(name, {0: "rows", 1: "tokens"}) for name in feed}
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter handles an LSTM of any length; without folding, weights keep their names for `load`.
        torch.onnx.export(
            half.eval(),
            tuple(feed.values()),
            buffer,
            input_names=list(feed),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=20,
            do_constant_folding=False,
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    _store_in_8_bits(model.graph)
    return model.SerializeToString()


def _store_in_8_bits(graph: onnx.GraphProto) -> None:
    """Each row of a large matrix gets a scale. An embedding table stays narrow, and only looked-up rows widen."""
    nodes = list(graph.node)
    for tensor in [tensor for tensor in graph.initializer if np.prod(tensor.dims) >= _SMALLEST_QUANTISED]:
        name, values = tensor.name, numpy_helper.to_array(tensor)
        scale = np.maximum(np.abs(values).max(axis=1), 1e-8) / 127
        narrow = np.round(values / scale[:, None]).astype(np.int8)
        graph.initializer.remove(tensor)
        graph.initializer.append(numpy_helper.from_array(narrow, f"{name}.int8"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
        at = next(position for position, node in enumerate(nodes) if name in node.input)
        nodes[at : at + 1] = _widening(name, nodes[at])
    del graph.node[:]
    graph.node.extend(nodes)


def _widening(name: str, user: onnx.NodeProto) -> list[onnx.NodeProto]:
    """Widening comes last, since onnxruntime holds the result of every step in memory while it loads the graph."""
    make, narrow, scale, output = helper.make_node, f"{name}.int8", f"{name}.scale", user.output[0]
    if user.op_type == "Transpose":
        return [make("Transpose", [narrow], [f"{name}.t"]), make("DequantizeLinear", [f"{name}.t", scale], [output])]
    if user.op_type != "Gather":
        return [make("DequantizeLinear", [narrow, scale], [name], axis=0), user]
    return [
        make("Constant", [], [f"{name}.axis"], value_ints=[1]),
        make("Unsqueeze", [scale, f"{name}.axis"], [f"{name}.column"]),
        make("Gather", [f"{name}.column", user.input[1]], [f"{name}.scales"]),
        make("Gather", [narrow, user.input[1]], [f"{name}.rows"]),
        make("Cast", [f"{name}.rows"], [f"{name}.float"], to=onnx.TensorProto.FLOAT),
        make("Mul", [f"{name}.float", f"{name}.scales"], [output]),
    ]
