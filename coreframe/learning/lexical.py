"""A linear scorer over sparse features that are strings, such as `lemma=vlada`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np
from numpy.typing import ArrayLike

from coreframe.learning.arrays import Floats, has_both_classes, prior_log_odds


@dataclass(frozen=True)
class LexicalScorer:
    """Logistic regression. Its out-of-fold score makes a good column for boosted trees."""

    weights: dict[str, float]
    bias: float

    @classmethod
    def fit(
        cls,
        rows: Sequence[Sequence[str]],
        labels: ArrayLike,
        *,
        c: float = 0.3,
        min_count: int = 2,
    ) -> LexicalScorer:
        """`c` is the inverse strength of the L2 penalty. Rarer features are left out."""
        from sklearn.feature_extraction.text import CountVectorizer
        from sklearn.linear_model import LogisticRegression

        counts = Counter(chain.from_iterable(rows))
        names = sorted(name for name, count in counts.items() if count >= min_count)
        if not names or not has_both_classes(labels):
            return cls({}, prior_log_odds(labels))
        matrix = CountVectorizer(analyzer=iter, vocabulary=names).transform(rows)
        fitted = LogisticRegression(C=c, solver="liblinear", dual=True, tol=0.1, random_state=0)
        fitted.fit(matrix, labels)
        weights = zip(names, fitted.coef_[0].round(3).tolist(), strict=True)
        return cls({n: w for n, w in weights if abs(w) >= 0.01}, float(fitted.intercept_[0]))

    def score(self, rows: Sequence[Sequence[str]]) -> Floats:
        weight, zeros = self.weights.get, repeat(0.0)
        return np.array([sum(map(weight, row, zeros), self.bias) for row in rows])
