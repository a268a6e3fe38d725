"""The typed views of a document. Offsets count code points, and the end is exclusive."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Any

_PLAIN = (
    dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | {"\u00a0": " "}
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‘’‚‛", "'")
    | dict.fromkeys("\u2010\u2011", "-")
)
# On a whole lexicon, a search is many times faster than `str.translate`.
_NOT_PLAIN = re.compile(f"[{''.join(_PLAIN)}]")


def plain_form(text: str) -> str:
    """Spell a word as models and rules expect it: composed, plain quotes, no soft hyphens."""
    if text.isascii():
        return text
    return (
        unicodedata.normalize("NFC", _NOT_PLAIN.sub(lambda found: _PLAIN[found[0]], text)) or text
    )


class Features(dict[str, str]):
    """UD features. Tokens share instances, so never change one. `str()` gives the FEATS value."""

    __slots__ = ("_written",)

    def __init__(self, written: str = "") -> None:
        super().__init__(pair.partition("=")[::2] for pair in written.split("|") if pair)
        self._written = written

    def __str__(self) -> str:
        return self._written

    @staticmethod
    @lru_cache(maxsize=20_000)
    def parse(written: str) -> Features:
        return Features(written)


@dataclass(slots=True, eq=False)
class Token:
    """A syntactic word. An empty string is a value that is not there."""

    begin: int
    end: int
    text: str
    """As written. Only a part of a multi-word token differs from the text that it covers."""
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: Features = field(default_factory=lambda: Features.parse(""))
    head: Token | None = field(default=None, repr=False)
    """None on a root, whose `deprel` is "root", and on a word that is not attached."""
    deprel: str = ""
    children: Sequence[Token] = field(default=(), repr=False)
    index: int = 0
    """Position in `Document.tokens`."""
    sentence: int = 0
    """Position of its sentence in `Document.sentences`."""
    deps: str = field(default="", repr=False)
    """The DEPS column of CoNLL-U input."""
    misc: str | None = field(default=None, repr=False)
    """The MISC column of CoNLL-U input; None on a token from anywhere else."""
    origin: Any = field(default=None, repr=False)
    """The feature structure behind this view, once a CAS holds it."""
    form: str = field(init=False, repr=False)
    """What rules should look at: `plain_form(text)`. An analyser may undo all-capitals here."""

    def __post_init__(self) -> None:
        self.form = plain_form(self.text)

    @property
    def lower_lemma(self) -> str:
        """What word lists and matching compare: the lemma, or else the form, in lower case."""
        return (self.lemma or self.form).lower()

    @property
    def relation(self) -> str:
        """The dependency relation without its subtype."""
        return self.deprel.partition(":")[0]


@dataclass(slots=True, eq=False)
class Sentence:
    begin: int
    end: int
    tokens: list[Token] = field(default_factory=list, repr=False)
    implicit: bool = False
    """Holds tokens that the input left outside its sentences. It never goes into a CAS."""
    comments: list[str] = field(default_factory=list, repr=False)
    """The comment lines of CoNLL-U input."""
    extra_rows: list[str] = field(default_factory=list, repr=False)
    """The rows of CoNLL-U input that are not words: multi-word tokens and empty nodes."""
    origin: Any = field(default=None, repr=False)


_ENTITY_TYPES = {
    "PERSON": "PER",
    "ORGANIZATION": "ORG",
    "ORGANISATION": "ORG",
    "LOCATION": "LOC",
    "GPE": "LOC",
    "OTH": "MISC",
}


@dataclass(slots=True, eq=False)
class NamedEntity:
    """A name, a date or an amount."""

    begin: int
    end: int
    label: str
    tokens: Sequence[Token] = field(default=(), repr=False)
    origin: Any = field(default=None, repr=False)

    @property
    def type(self) -> str:
        """The label in our terms: PER, ORG, LOC, MISC, DATE and so on."""
        label = self.label.upper()
        return _ENTITY_TYPES.get(label, label)


class Kind(StrEnum):
    """What sort of expression a mention is."""

    NAME = "name"
    NOMINAL = "nominal"
    PRONOUN = "pronoun"
    POSSESSIVE = "possessive"
    RELATIVE = "relative"
    COORDINATION = "coordination"
    VERBAL = "verbal"
    ELLIPSIS = "ellipsis"
    ADVERB = "adverb"
    ZERO = "zero"


_NO_TOKEN = Token(0, 0, "")


@dataclass(slots=True, eq=False)
class Mention:
    """A span that refers to an entity. Annotators make one with `Document.mention`."""

    begin: int
    end: int
    text: str
    tokens: Sequence[Token] = field(default=(), repr=False)
    head: Token = field(default=_NO_TOKEN, repr=False)
    """For a dropped subject, which has no tokens, the word that follows it."""
    head_stated: bool = field(default=False, repr=False)
    """The input named the head, as CorefUD can."""
    kind: Kind = field(default=Kind.NOMINAL, repr=False)
    number: str = field(default="", repr=False)
    """Like `definite`, `gender` and `person`: a UD value, or empty when unknown."""
    definite: str = field(default="", repr=False)
    gender: str = field(default="", repr=False)
    person: str = field(default="", repr=False)
    entity_type: str = field(default="", repr=False)
    """The type of the named entity that holds the head."""
    confidence: float = field(default=1.0, repr=False)
    """How sure the detector is that this span is a mention."""
    link: Link | None = field(default=None, repr=False)
    """The link that put this mention in its chain."""
    given: bool = field(default=False, repr=False)
    """It came with the input."""
    label: str | None = field(default=None, repr=False)
    """INCEpTION's `referenceType`."""
    arc_label: str | None = field(default=None, repr=False)
    """INCEpTION's `referenceRelation`: the label of the arc to the chain's next mention."""
    attributes: str | None = field(default=None, repr=False)
    """CorefUD's opening bracket as read, with `{}` in place of the entity id."""
    nodes: str | None = field(default=None, repr=False)
    """CorefUD's extent, where offsets cannot tell it: gaps, or an empty node at an edge."""
    origin: Any = field(default=None, repr=False)

    @property
    def sentence(self) -> int:
        return self.head.sentence

    @property
    def antecedent(self) -> Mention | None:
        return self.link.antecedent if self.link else None

    @property
    def source(self) -> str | None:
        return self.link.source if self.link else None

    @property
    def score(self) -> float | None:
        return self.link.score if self.link else None

    def contains(self, other: Mention) -> bool:
        return self.begin <= other.begin and other.end <= self.end


def text_order(span: Mention | NamedEntity | Sentence | Token) -> tuple[int, int]:
    """Sort key: by beginning, the outer span first."""
    return span.begin, -span.end


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    """What every resolver yields. `source` names the sieve or model; `score` is from 0 to 1."""

    anaphor: Mention
    antecedent: Mention
    source: str
    score: float = 1.0


@dataclass(slots=True, eq=False)
class Chain:
    """The mentions of one entity, in text order unless the input had another."""

    mentions: list[Mention]
    id: str | None = None
    """The input's own id for the entity, where its format has one."""
    name: str = ""
    """The entity's most telling mention, in its dictionary form where that is known."""
    pinned: bool = field(default=False, repr=False)
    """Something else in the input points at this chain, so it is never merged into another."""
    origin: Any = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if not self.name:
            self.name = " ".join(next((m.text for m in self.mentions if m.text), "").split())

    def __iter__(self) -> Iterator[Mention]:
        return iter(self.mentions)

    def __len__(self) -> int:
        return len(self.mentions)
