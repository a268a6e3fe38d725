"""A neural network with one hidden layer, for the same rows that trees take."""

from __future__ import annotations

import warnings
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from coreframe.learning.arrays import Floats, Integers, has_both_classes, prior_log_odds

_QUANTILES = np.array([0.003, 0.02, *np.linspace(0.06, 0.94, 12), 0.98, 0.997])
_ROWS_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class Network:
    """Each input says whether a feature exceeds one of its quantiles, so no scale matters.

    Its errors differ from those of trees, which makes the two good together.
    """

    columns: Integers
    thresholds: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    bias: float

    @classmethod
    def fit(
        cls,
        rows: Floats,
        labels: ArrayLike,
        *,
        units: int = 64,
        epochs: int = 8,
        alpha: float = 0.03,
        seed: int = 0,
    ) -> Network:
        """`alpha` is the strength of the L2 penalty."""
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier

        none = np.zeros(0, np.float32)
        empty = cls(none.astype(int), none, none.reshape(0, 0), none, none, prior_log_odds(labels))
        cuts = [_cuts(column) for column in rows.T]
        if not has_both_classes(labels) or not any(map(len, cuts)):
            return empty
        columns = np.repeat(np.arange(len(cuts)), [len(values) for values in cuts])
        network = replace(empty, columns=columns, thresholds=np.concatenate(cuts))
        inputs = network._inputs(rows)
        mean = inputs.mean(0)
        inputs -= mean
        fitted = MLPClassifier(
            (units,),
            alpha=alpha,
            learning_rate_init=0.0003,
            max_iter=epochs,
            batch_size=min(256, len(rows)),
            random_state=seed,
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is the point.
            fitted.fit(inputs, labels)
        (hidden, output), (hidden_bias, bias) = fitted.coefs_, fitted.intercepts_
        # Unused weights decay to subnormal numbers, with which a processor is very slow.
        hidden = np.where(np.abs(hidden) < 1e-6, 0, hidden)
        return replace(
            network,
            hidden=hidden,
            hidden_bias=hidden_bias - mean @ hidden,
            output=output[:, 0],
            bias=float(bias[0]),
        )

    def score(self, rows: Floats) -> Floats:
        scores = np.full(len(rows), self.bias)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            activations = self._inputs(rows[part]) @ self.hidden + self.hidden_bias
            scores[part] += np.maximum(activations, 0) @ self.output
        return scores

    def _inputs(self, rows: Floats) -> Floats:
        inputs: Floats = (np.take(rows, self.columns, 1) > self.thresholds).astype(np.float32)
        return inputs


def _cuts(column: Floats) -> Floats:
    """A missing value is below every threshold."""
    known = column[~np.isnan(column)]
    if not len(known):
        return known
    cuts = np.unique(np.quantile(known, _QUANTILES, method="lower"))
    present = [-np.inf] if len(known) < len(column) else []
    return np.array([*present, *cuts[cuts < known.max()]], np.float32)
