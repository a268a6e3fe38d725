"""The classes that a network predicts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Labels:
    tags: list[str]
    """UPOS, a space, and FEATS as in CoNLL-U."""
    relations: list[str]
    entities: list[str]
    """BIO tags."""
