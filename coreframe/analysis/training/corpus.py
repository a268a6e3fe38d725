"""Partly labelled sentences, the material of training."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(slots=True)
class Word:
    """A token with the labels that its corpus has. None means that the label is not known."""

    form: str
    lemma: str | None = None
    upos: str | None = None
    xpos: str | None = None
    feats: str = "_"
    head: int | None = None
    """Counted from 1, with 0 for the root, as in CoNLL-U."""
    deprel: str | None = None
    entity: str | None = None
    """A BIO tag."""

    @property
    def tag(self) -> str | None:
        """The part of speech and the features, which the network predicts as one class."""
        return f"{self.upos} {self.feats}" if self.upos else None


@dataclass(slots=True)
class Example:
    words: list[Word]
    weight: float = 1.0
    """The chance that an epoch uses this sentence."""

    @property
    def forms(self) -> tuple[str, ...]:
        return tuple(word.form for word in self.words)


@dataclass
class Corpus:
    """All that a language contributes to its analyser."""

    train: list[Example]
    dev: list[Example]
    text: list[list[str]]
    """Unlabelled sentences or paragraphs, in tokens."""
    stems: dict[str, set[str]] = field(default_factory=dict)
    """Word class or kind of name -> lower-case stems."""
    lemmas: dict[str, set[str]] = field(default_factory=dict)
    """Word class or kind of name -> lower-case dictionary forms."""


def without(examples: Iterable[Example], unwanted: Iterable[Example]) -> list[Example]:
    """Leave out each sentence whose words are those of an unwanted one."""
    banned = {example.forms for example in unwanted}
    return [example for example in examples if example.forms not in banned]
