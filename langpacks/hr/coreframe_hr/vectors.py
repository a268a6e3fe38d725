"""Vectors for noun lemmas, which bring `dogovor` near `sporazum`."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from coreframe.learning import Floats, Integers, load_model, save_model

SHIPPED = Path(__file__).parent / "lexicons" / "vectors.npz"
_KIND, _VERSION = "hr-vectors", 1
_SCALE = 127


def save_vectors(path: Path, lemmas: Sequence[str], vectors: Floats) -> None:
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    parts = {"lemmas": list(lemmas), "vectors": np.round(unit * _SCALE).astype(np.int8)}
    save_model(path, _KIND, _VERSION, parts)


@cache
def _table() -> tuple[dict[str, int], Integers]:
    parts = load_model(SHIPPED, _KIND, _VERSION)
    rows = {lemma: row for row, lemma in enumerate(parts["lemmas"], 1)}
    return rows, np.pad(parts["vectors"], ((1, 0), (0, 0)))


def lemma_vectors(lemmas: Iterable[str]) -> Floats:
    """Unit vectors, with the strongest axis first. An unknown lemma gets zeros."""
    rows, vectors = _table()
    return vectors[[rows.get(lemma, 0) for lemma in lemmas]].astype(np.float32) / _SCALE
