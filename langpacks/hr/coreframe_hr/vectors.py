"""Vectors for noun lemmas, which bring `dogovor` near `sporazum`."""

from functools import cache
from pathlib import Path

from coreframe.learning import WordVectors

SHIPPED = Path(__file__).parent / "lexicons" / "vectors.npz"


@cache
def lemma_vectors() -> WordVectors:
    """The strongest axis comes first."""
    return WordVectors(SHIPPED)
