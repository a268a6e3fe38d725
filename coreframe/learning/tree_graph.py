"""Trees as a one-operator ONNX graph, which onnxruntime walks several times faster than numpy.

The numbers are the field numbers of `onnx.proto`. The `onnx` package would add a large
dependency, and its import time to every start, for this one message.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from coreframe.learning.trees import BoostedTrees

_DOMAIN = b"ai.onnx.ml"


def tree_graph(trees: BoostedTrees) -> bytes:
    """Return a model that maps the matrix `rows` to the sum of each row's leaves."""
    tree = np.repeat(np.arange(len(trees.sizes)), trees.sizes)
    node = np.arange(len(tree)) - (np.cumsum(trees.sizes) - trees.sizes)[tree]
    leaf = trees.left == 0
    modes = (_field(9, b"BRANCH_LEQ"), _field(9, b"LEAF"))
    attributes = [
        _attribute("n_targets", 2, _number(3, 1)),
        _attribute("nodes_modes", 8, b"".join([modes[is_leaf] for is_leaf in leaf.tolist()])),
        _integers("nodes_treeids", tree),
        _integers("nodes_nodeids", node),
        _integers("nodes_featureids", trees.feature),
        _integers("nodes_truenodeids", trees.left),
        _integers("nodes_falsenodeids", trees.right),
        _integers("nodes_missing_value_tracks_true", trees.missing_left),
        _floats("nodes_values", trees.value),
        _integers("target_treeids", tree[leaf]),
        _integers("target_nodeids", node[leaf]),
        _integers("target_ids", trees.left[leaf]),
        _floats("target_weights", trees.value[leaf]),
    ]
    rows, sums = _field(1, b"rows"), _field(1, b"sums")
    operator = rows + _field(2, b"sums") + _field(4, b"TreeEnsembleRegressor") + _field(7, _DOMAIN)
    float_tensor = _field(2, _field(1, _number(1, 1)))
    graph = (
        _field(1, operator + b"".join(attributes))
        + _field(2, b"trees")
        + _field(11, rows + float_tensor)
        + _field(12, sums + float_tensor)
    )
    versions = _field(8, _field(1, _DOMAIN) + _number(2, 3)) + _field(8, _number(2, 17))
    return _number(1, 8) + _field(7, graph) + versions


def _varints(values: ArrayLike) -> bytes:
    """Write each number in four bytes: protobuf allows padding, and numpy then needs no loop."""
    groups = np.reshape(values, (-1, 1)).astype(np.int64) >> np.array([0, 7, 14, 21])
    return bytes((groups & 0x7F | np.array([0x80, 0x80, 0x80, 0])).astype(np.uint8))


def _number(field: int, value: int) -> bytes:
    return _varints([field << 3, value])


def _field(field: int, content: bytes) -> bytes:
    return _varints([field << 3 | 2, len(content)]) + content


def _attribute(name: str, kind: int, content: bytes) -> bytes:
    return _field(5, _field(1, name.encode()) + _number(20, kind) + content)


def _integers(name: str, values: ArrayLike) -> bytes:
    return _attribute(name, 7, _field(8, _varints(values)))


def _floats(name: str, values: ArrayLike) -> bytes:
    return _attribute(name, 6, _field(7, np.asarray(values, "<f4").tobytes()))
