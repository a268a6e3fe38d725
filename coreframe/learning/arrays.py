"""Array types and small numeric helpers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]


def sigmoid(log_odds: ArrayLike) -> Floats:
    """Turn log-odds into probabilities."""
    probabilities: Floats = 0.5 + 0.5 * np.tanh(0.5 * np.asarray(log_odds, dtype=np.float64))
    return probabilities


def unit_rows(vectors: Floats) -> Floats:
    """Scale each row to length 1. A row of zeros stays."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    scaled: Floats = vectors / np.where(lengths > 0, lengths, 1)
    return scaled


def has_both_classes(labels: ArrayLike) -> bool:
    return bool(np.any(labels) and not np.all(labels))


def prior_log_odds(labels: ArrayLike) -> float:
    """What a scorer answers when a tiny corpus showed it only one class, or nothing."""
    positives = np.count_nonzero(labels)
    return float(np.log((positives + 0.5) / (np.size(labels) - positives + 1)))
