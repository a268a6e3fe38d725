"""From scores to probabilities."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from coreframe.learning.arrays import Floats, has_both_classes, prior_log_odds, sigmoid

_KNOTS = np.array([*np.linspace(0, 0.9, 10), 0.95, 0.98, 1])
_PRIOR_ROWS = 20


@dataclass(frozen=True)
class Calibration:
    """Platt's sigmoid. Fit it on scores of rows that the scorer was not trained on."""

    slope: float
    intercept: float

    @classmethod
    def fit(
        cls, scores: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None
    ) -> Calibration:
        from sklearn.linear_model import LogisticRegression

        if not has_both_classes(labels):
            return cls(0.0, prior_log_odds(labels))
        fitted = LogisticRegression(C=10).fit(np.reshape(scores, (-1, 1)), labels, weights)
        return cls(float(fitted.coef_[0, 0]), float(fitted.intercept_[0]))

    def log_odds(self, scores: ArrayLike) -> Floats:
        return self.slope * np.asarray(scores, dtype=np.float64) + self.intercept

    def probability(self, scores: ArrayLike) -> Floats:
        return sigmoid(self.log_odds(scores))


@dataclass(frozen=True, eq=False)
class Reliability:
    """A rising curve from stated probabilities to how often they came true, on held-out rows.

    It mends what no sigmoid can: the margins of an SVM crowd together just where it is unsure.
    """

    stated: Floats
    observed: Floats

    @classmethod
    def fit(cls, probabilities: ArrayLike, labels: ArrayLike) -> Reliability:
        """Where there are few rows, a probability stays near what it was."""
        stated = np.asarray(probabilities, np.float64)
        errors = np.asarray(labels) - stated
        nearness = (np.interp(stated, _KNOTS, peak) for peak in np.eye(len(_KNOTS)))
        shifts = [weights @ errors / (weights.sum() + _PRIOR_ROWS) for weights in nearness]
        return cls(_KNOTS, np.maximum.accumulate(_KNOTS + shifts).clip(0, 1))

    def probability(self, stated: ArrayLike) -> Floats:
        return np.interp(np.asarray(stated, np.float64), self.stated, self.observed)
