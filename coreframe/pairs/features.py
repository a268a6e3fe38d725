"""What a pair feature is, and the pieces from which one is made."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coreframe.document import Document
from coreframe.errors import UsageError
from coreframe.learning import Floats, Integers
from coreframe.spec import import_object

Feature = Callable[[Integers, Integers], NDArray[Any]]
"""Gets the positions in `document.mentions` of many earlier and later mentions, pair by pair."""
FeatureSet = Callable[[Document], Mapping[str, Feature]]
"""Reads a document's mentions once, and returns its features by name."""

_PAIRS_AT_ONCE = 10_000


def codes(values: Iterable[Hashable]) -> Integers:
    """Number the values, so that numpy can compare them. An empty value gets 0."""
    numbers: dict[Hashable, int] = {}
    numbered = [numbers.setdefault(value, len(numbers) + 1) if value else 0 for value in values]
    return np.array(numbered, np.int64)


def same(values: Iterable[Hashable]) -> Feature:
    """Whether both mentions have a value, and the same one."""
    numbers = codes(values)
    return lambda i, j: (numbers[i] == numbers[j]) & (numbers[i] > 0)


def agreement(values: Iterable[Hashable]) -> Feature:
    """1 for the same value, -1 for different ones, and 0 where one is empty."""
    numbers = codes(values)
    return lambda i, j: np.where(numbers[i] == numbers[j], 1, -1) * (numbers[i] * numbers[j] > 0)


def shared(earlier: Sequence[Set[Hashable]], later: Sequence[Set[Hashable]] = ()) -> Feature:
    """How many items the mentions' sets share. `later` gives the later mention other sets."""
    later = later or earlier
    first = _signatures(earlier)
    second = first if later is earlier else _signatures(later)

    def count(i: Integers, j: Integers) -> Integers:
        # Most pairs share nothing, which the signatures show without a loop.
        counts = np.zeros(len(i), int)
        possible = np.flatnonzero(first[i] & second[j])
        pairs = zip(i[possible].tolist(), j[possible].tolist(), strict=True)
        counts[possible] = [len(earlier[a] & later[b]) for a, b in pairs]
        return counts

    return count


def _signatures(sets: Sequence[Set[Hashable]]) -> Integers:
    return np.array([sum({1 << hash(item) % 63 for item in items}) for items in sets], np.int64)


def each(name: str, values: ArrayLike) -> dict[str, Feature]:
    """Two features: the earlier mention's own value, and the later one's."""
    array = np.asarray(values, np.float32)
    return {f"first_{name}": lambda i, j: array[i], f"second_{name}": lambda i, j: array[j]}


def difference(values: ArrayLike) -> Feature:
    """The later mention's value minus the earlier one's."""
    array = np.asarray(values)
    return lambda i, j: array[j] - array[i]


def slices(pairs: int) -> list[slice]:
    """Pairs are scored a slice at a time, so that a long document needs little memory."""
    return [slice(start, start + _PAIRS_AT_ONCE) for start in range(0, pairs, _PAIRS_AT_ONCE)]


def import_functions(names: Sequence[str]) -> list[Any]:
    """Import the functions that a pipeline file lists as `module:function`."""
    if isinstance(names, str):
        raise UsageError(f'expected a list of functions; write ["{names}"]')
    return [import_object(name) for name in names]


class FeatureTable:
    """The features of one document."""

    def __init__(self, document: Document, feature_sets: Sequence[FeatureSet]) -> None:
        self.features: dict[str, Feature] = {}
        for feature_set in feature_sets:
            features = feature_set(document)
            if twice := sorted(features.keys() & self.features.keys()):
                raise UsageError(f"two feature sets define '{twice[0]}'; rename or remove one")
            self.features |= features

    def rows(self, first: Integers, second: Integers) -> Floats:
        columns = np.empty((len(self.features), len(first)), np.float32)
        for column, feature in zip(columns, self.features.values(), strict=True):
            column[:] = feature(first, second)
        return columns.T

    def scores(
        self, score: Callable[[Floats], Floats], first: Integers, second: Integers
    ) -> Floats:
        scores = np.empty(len(first))
        for part in slices(len(first)):
            scores[part] = score(self.rows(first[part], second[part]))
        return scores
