"""A table of word vectors, stored at one byte a number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from coreframe.learning.arrays import Floats, Integers, unit_rows
from coreframe.learning.store import load_model, save_model

_KIND, _VERSION = "word vectors", 1
_SCALE = 127


class WordVectors:
    """Unit vectors. `rows` numbers the words from 1 in their stored order; row 0 holds zeros."""

    def __init__(self, path: Path) -> None:
        parts = load_model(path, _KIND, _VERSION)
        self.rows: dict[str, int] = {word: row for row, word in enumerate(parts["words"], 1)}
        self._table = np.pad(parts["vectors"], ((1, 0), (0, 0)))

    @staticmethod
    def save(path: Path, words: Sequence[str], vectors: Floats) -> None:
        table = np.round(unit_rows(vectors) * _SCALE).astype(np.int8)
        save_model(path, _KIND, _VERSION, {"words": list(words), "vectors": table})

    def at(self, rows: Sequence[int] | Integers) -> Floats:
        vectors: Floats = self._table[rows].astype(np.float32) / _SCALE
        return vectors

    def of(self, words: Iterable[str]) -> Floats:
        """An unknown word gets zeros."""
        return self.at([self.rows.get(word, 0) for word in words])
