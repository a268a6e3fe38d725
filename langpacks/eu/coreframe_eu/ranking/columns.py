"""Ways to compare many pairs of mentions at once."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from coreframe.learning import Floats, Integers

_WORD_BITS = 32


class Numbering(dict[Hashable, int]):
    """Numbers values from 1 as they come. An empty value gets 0."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self) + 1 if value else 0
        return self[value]

    def of(self, values: Iterable[Hashable]) -> Integers:
        return np.fromiter(map(self.__getitem__, values), np.int64)

    def sets(self, groups: Sequence[Collection[Hashable]]) -> Sets:
        return Sets(len(groups), owners_of(groups), self.of(chain.from_iterable(groups)))


def owners_of(groups: Sequence[Collection[object]]) -> Integers:
    """Return, for each item of each group in turn, its group's position."""
    return np.repeat(np.arange(len(groups)), np.fromiter(map(len, groups), np.intp))


class Sets:
    """A set of word numbers for each of `size` mentions. Word 0 is left out."""

    def __init__(self, size: int, owners: Integers, words: Integers) -> None:
        keys = np.sort((owners << _WORD_BITS | words)[words > 0])
        self._keys = keys[np.diff(keys, prepend=-1) > 0]
        owners, self._words = np.divmod(self._keys, 1 << _WORD_BITS)
        self.sizes = np.bincount(owners, minlength=size)
        self._starts = np.cumsum(self.sizes) - self.sizes
        # A bit for each word rules out most overlaps at once.
        self._masks = np.zeros(size, np.int64)
        np.bitwise_or.at(self._masks, owners, 1 << self._words % 63)

    def shared(self, own: Integers, other: Sets, theirs: Integers) -> Integers:
        at = np.flatnonzero(self._masks[own] & other._masks[theirs])
        sizes = self.sizes[own[at]]
        pairs = np.repeat(at, sizes)
        words = self._words[ranges(self._starts[own[at]], sizes)]
        sought = theirs[pairs] << _WORD_BITS | words
        found = other._keys.take(np.searchsorted(other._keys, sought), mode="clip") == sought
        return np.bincount(pairs[found], minlength=len(own))

    def compared(self, own: Integers, theirs: Integers) -> list[Integers]:
        """Count the words in both, those only in `own`, and those only in `theirs`."""
        shared = self.shared(own, self, theirs)
        return [shared, self.sizes[own] - shared, self.sizes[theirs] - shared]


class Identities:
    """For each mention, values that two may share. An empty one is unknown."""

    def __init__(self, columns: Iterable[Iterable[Hashable]]) -> None:
        self._numbers = np.array([Numbering().of(column) for column in columns], np.int32).T.copy()

    def agreement(self, own: Integers, theirs: Integers) -> Integers:
        """Return a row for each value: 1 if it is the same, -1 if not, and 0 if it is unknown."""
        one, other = self._numbers[own], self._numbers[theirs]
        table: Integers = ((one > 0) & (other > 0)) * (2 * (one == other).view(np.int8) - 1)
        return table.T


def ranges(starts: Integers, sizes: Integers) -> Integers:
    """Return the runs of numbers that have these starts and sizes, one after another."""
    numbers: Integers = np.arange(sizes.sum()) + np.repeat(starts - sizes.cumsum() + sizes, sizes)
    return numbers


def nearer(later: Integers, fits: NDArray[np.bool_]) -> Floats:
    """Count, for each pair, the same mention's nearer candidates that fit."""
    before: Floats = np.cumsum(fits, dtype=np.float32) - fits
    return before - before[np.searchsorted(later, later)]
