"""Writes a trained model as 8-bit ONNX graphs."""

import copy
import io
import warnings
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from coreframe.analysis.network import NETWORK_FILE, RELATIONS_FILE
from coreframe.analysis.training.model import JointModel
from coreframe.analysis.words import ENDING_SLOTS, PIECE_SLOTS, STEM_SLOTS


def export(trained: JointModel, folder: Path) -> None:
    model = copy.deepcopy(trained).eval()
    model.embedder.bake()
    model.tags.bake()
    words = torch.ones((5, 2, STEM_SLOTS + ENDING_SLOTS + PIECE_SLOTS), dtype=torch.long)
    network = _trace(model, {"words": words}, ["tags", "entities", "arcs", "roles"])
    _ignore_padding(network)
    # Seven-bit weights cannot overflow the integer kernels of processors without VNNI.
    quantize_dynamic(
        network,
        folder / NETWORK_FILE,
        op_types_to_quantize=["Gather", "LSTM", "MatMul"],
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
    )
    roles = model(words)[-1].detach()
    relations = _trace(model.relations, {"dependents": roles, "heads": roles.clone()}, ["scores"])
    onnx.save(relations, folder / RELATIONS_FILE)


def _trace(
    module: torch.nn.Module, inputs: dict[str, torch.Tensor], outputs: list[str]
) -> onnx.ModelProto:
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type,unused-ignore]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {0: "rows", 1: "columns"} for name in inputs},
            opset_version=17,
            dynamo=False,
        )
    return onnx.load_from_string(buffer.getvalue())


def _ignore_padding(network: onnx.ModelProto) -> None:
    """Give the LSTM layers each sentence's length as a further input."""
    lengths = onnx.helper.make_tensor_value_info("lengths", onnx.TensorProto.INT32, ["columns"])
    network.graph.input.append(lengths)
    for node in network.graph.node:
        if node.op_type == "LSTM":
            node.input[4] = "lengths"
