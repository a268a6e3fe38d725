"""Cross-validation over documents."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from coreframe.learning.arrays import Floats, Integers


class Scorer(Protocol):
    def score(self, rows: Any) -> Floats: ...


S = TypeVar("S", bound=Scorer)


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
        scores[held_out] = fit(training).score(_taken(rows, held_out))
    return scores


def fit_held_out(
    fit: Callable[[Any, Integers], S], rows: Sequence[Any], labels: Sequence[Any], folds: int = 4
) -> tuple[S, list[Floats]]:
    """Fit a scorer to all documents, and also return each document's out-of-fold scores.

    `rows` and `labels` have an item for each document. `fit` gets rows and their labels.
    """
    sizes = [len(part) for part in labels]
    is_array = isinstance(rows[0], np.ndarray)
    table = np.concatenate(rows) if is_array else [row for part in rows for row in part]
    answers = np.concatenate(labels)
    documents = np.repeat(np.arange(len(sizes)), sizes)
    scores = out_of_fold(lambda at: fit(_taken(table, at), answers[at]), table, documents, folds)
    return fit(table, answers), np.split(scores, np.cumsum(sizes)[:-1])


def _taken(rows: Any, positions: Integers) -> Any:
    return rows[positions] if isinstance(rows, np.ndarray) else [rows[i] for i in positions]
