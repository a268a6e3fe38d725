"""From scores to probabilities."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from coreframe.learning.arrays import Floats, has_both_classes, prior_log_odds, sigmoid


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
