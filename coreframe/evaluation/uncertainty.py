"""How far a score depends on which documents happen to be in the corpus."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from coreframe.errors import InputError
from coreframe.evaluation import metrics
from coreframe.evaluation.scoring import Evaluation

Interval = tuple[float, float]
_Array = NDArray[np.float64]


@dataclass(frozen=True)
class Difference:
    """The first system's F1 minus the second's."""

    f1: float
    interval: Interval
    """From a bootstrap that draws the same documents for both."""
    p_value: float
    """Two-sided, from approximate randomisation: each document's two responses may swap."""


class _Table:
    """An evaluation's counts, with a row for each document."""

    def __init__(self, evaluation: Evaluation) -> None:
        if len(evaluation.counts) < 2:
            raise InputError(
                "intervals and tests resample documents, and the key has only one; "
                "evaluate on several documents"
            )
        self._names = list(evaluation.counts[0])
        self.rows: _Array = np.array(
            [list(counts.values()) for counts in evaluation.counts], dtype=np.float64
        ).reshape(len(evaluation.counts), -1)

    def f1(self, totals: _Array) -> _Array:
        """Return each metric's F1 for a sum of rows."""
        counts = (metrics.Counts(*values) for values in totals.reshape(-1, 4).tolist())
        scores = metrics.scores(dict(zip(self._names, counts, strict=True)))
        return np.array([score.f1 for score in scores.values()])

    def bootstrap(self, samples: int, seed: int) -> _Array:
        random, size = np.random.default_rng(seed), len(self.rows)
        draws = (
            np.bincount(random.integers(size, size=size), minlength=size) for _ in range(samples)
        )
        return np.array([self.f1(draw @ self.rows) for draw in draws])


def _intervals(values: _Array, level: float) -> list[Interval]:
    low, high = np.quantile(values, [(1 - level) / 2, (1 + level) / 2], axis=0).tolist()
    return list(zip(low, high, strict=True))


def confidence_intervals(
    evaluation: Evaluation, *, level: float = 0.95, samples: int = 2000, seed: int = 0
) -> dict[str, Interval]:
    """Return a percentile bootstrap interval, over documents, for each metric's F1."""
    values = _Table(evaluation).bootstrap(samples, seed)
    return dict(zip(evaluation.scores, _intervals(values, level), strict=True))


def paired_test(
    first: Evaluation,
    second: Evaluation,
    *,
    level: float = 0.95,
    samples: int = 2000,
    seed: int = 0,
) -> dict[str, Difference]:
    """Compare two systems, scored in the same way on the same key, on each metric."""
    setups = [[(c.key.document.text, c.scoring) for c in e.comparisons] for e in (first, second)]
    if setups[0] != setups[1]:
        raise InputError("a paired test needs both systems scored alike on the same key")
    ours, theirs = _Table(first), _Table(second)
    our_total, their_total = ours.rows.sum(axis=0), theirs.rows.sum(axis=0)
    observed = ours.f1(our_total) - theirs.f1(their_total)
    gaps = theirs.rows - ours.rows
    random = np.random.default_rng(seed)
    as_extreme = np.ones_like(observed)
    for _ in range(samples):
        swapped = random.integers(2, size=len(gaps)) @ gaps
        by_chance = ours.f1(our_total + swapped) - theirs.f1(their_total - swapped)
        as_extreme += abs(by_chance) >= abs(observed) - 1e-12
    intervals = _intervals(ours.bootstrap(samples, seed) - theirs.bootstrap(samples, seed), level)
    differences = map(
        Difference, observed.tolist(), intervals, (as_extreme / (samples + 1)).tolist()
    )
    return dict(zip(first.scores, differences, strict=True))
