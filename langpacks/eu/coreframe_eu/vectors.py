"""Vectors for lemmas, which bring `gune` near `zentro` and `LAB` near `sindikatu`."""

import re
from functools import cache
from pathlib import Path

from coreframe.learning import WordVectors

SHIPPED = Path(__file__).with_name("models") / "vectors.npz"
_DIGIT = re.compile(r"\d")


@cache
def lemma_vectors() -> WordVectors:
    """The commonest lemma comes first, so a row also says how rare its word is."""
    return WordVectors(SHIPPED)


def vector_key(lemma: str) -> str:
    """Numbers of one shape share a vector."""
    return _DIGIT.sub("0", lemma)
