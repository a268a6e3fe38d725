"""Gradient-boosted trees."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coreframe.learning.arrays import Floats, Integers, has_both_classes, prior_log_odds
from coreframe.learning.tree_graph import tree_graph


@dataclass(frozen=True, eq=False)
class BoostedTrees:
    """All the nodes, tree after tree. Features are numbers; NaN stands for a missing one."""

    sizes: Integers
    """The number of nodes in each tree."""
    feature: Integers
    value: Floats
    """A branch's threshold, or a leaf's share of the log-odds."""
    left: Integers
    """Like `right`, a position within the tree. It is 0 on a leaf."""
    right: Integers
    missing_left: Integers
    bias: float

    @classmethod
    def fit(
        cls,
        rows: ArrayLike,
        labels: ArrayLike,
        weights: ArrayLike | None = None,
        *,
        seed: int = 0,
        **options: Any,
    ) -> BoostedTrees:
        """`options` go to scikit-learn's `HistGradientBoostingClassifier`."""
        from sklearn.ensemble import HistGradientBoostingClassifier

        none = np.zeros(0, np.int32)
        constant = cls(none, none, np.zeros(0), none, none, none, prior_log_odds(labels))
        if not has_both_classes(labels):
            return constant
        defaults = {"early_stopping": False, "l2_regularization": 5.0, "random_state": seed}
        table = np.asarray(rows, np.float32)
        # Constant columns cost as much time as any, and scikit-learn cannot bin an empty one.
        same = (table == table[0]) | (np.isnan(table) & np.isnan(table[0]))
        varying = np.flatnonzero(~same.all(0))
        if not len(varying):
            return constant
        fitted = HistGradientBoostingClassifier(**defaults | options)
        fitted.fit(table[:, varying], labels, weights)
        trees = [tree.nodes for (tree,) in fitted._predictors]
        nodes = np.concatenate(trees)
        exact = np.where(nodes["is_leaf"], nodes["value"], nodes["num_threshold"])
        # Rounding down keeps `x <= threshold` the same for every single-precision x.
        value = exact.astype(np.float32)
        value = np.where(value > exact, np.nextafter(value, np.float32(-np.inf)), value)
        return cls(
            np.array([len(tree) for tree in trees], np.int32),
            varying[nodes["feature_idx"]].astype(np.int32),
            value,
            nodes["left"].astype(np.int32),
            nodes["right"].astype(np.int32),
            nodes["missing_go_to_left"].astype(np.int8),
            float(fitted._baseline_prediction.item()),
        )

    def score(self, rows: ArrayLike) -> Floats:
        table = np.ascontiguousarray(rows, np.float32)
        if not len(table) or not len(self.sizes):
            return np.full(len(table), self.bias)
        sums: Floats = self._session.run(None, {"rows": table})[0][:, 0].astype(np.float64)
        return sums + self.bias

    @cached_property
    def _session(self) -> Any:
        from coreframe.runtime import open_session

        return open_session(tree_graph(self))
