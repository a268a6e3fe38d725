"""Cross-validation over documents."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from coreframe.learning.arrays import Floats, Integers


class Scorer(Protocol):
    def score(self, rows: Any) -> Floats: ...


def document_folds(documents: ArrayLike, folds: int) -> Iterator[tuple[Integers, Integers]]:
    """Yield the indices of training rows and of held-out rows, given each row's document number.

    The rows of a lone document are cut into consecutive parts instead.
    """
    numbers, groups = np.unique(documents, return_inverse=True)
    fold = groups % folds if len(numbers) > 1 else np.arange(len(groups)) * folds // len(groups)
    for held_out in np.unique(fold):
        yield np.flatnonzero(fold != held_out), np.flatnonzero(fold == held_out)


def out_of_fold(
    fit: Callable[[Integers], Scorer], rows: Any, documents: ArrayLike, folds: int = 5
) -> Floats:
    """Score each row with a model that never saw its document: what a later scorer trains on.

    `fit` gets the indices of the rows to train on. `rows` is an array or a list.
    """
    scores = np.zeros(len(rows))
    for training, held_out in document_folds(documents, folds):
        part = rows[held_out] if isinstance(rows, np.ndarray) else [rows[i] for i in held_out]
        scores[held_out] = fit(training).score(part)
    return scores
