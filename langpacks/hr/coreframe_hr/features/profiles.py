"""What the features of `default` need to know about each mention, worked out once."""

from __future__ import annotations

from dataclasses import dataclass

from coreframe import Document, Kind, Mention, Token
from coreframe.pairs import is_pronominal, lemma, words
from coreframe_hr.clauses import Clauses
from coreframe_hr.features.stemming import root
from coreframe_hr.mentions.describer import personal_name
from coreframe_hr.wordnet import Sense, shipped_wordnet

_CONTENT = frozenset({"NOUN", "PROPN", "ADJ", "NUM", "X"})
_NOTE = "hr.profiles"


@dataclass(slots=True)
class Profile:
    mention: Mention
    pronominal: bool
    lemma: str
    head: str
    """The root of the head word. Like the other roots, it is empty for a pronoun."""
    content: list[Token]
    roots: list[str]
    names: set[str]
    person: list[str]
    """The roots of the name of the person meant."""
    entity_type: str
    sense: Sense
    top: Token
    """The word by which the mention hangs in the tree."""

    @property
    def sort(self) -> str:
        """The entity type of a name, or else the WordNet class of the head."""
        return self.entity_type or self.sense.category


def profiles(document: Document) -> tuple[list[Profile], Clauses]:
    mentions, *found = document.notes.get(_NOTE, [None])
    if mentions != document.mentions:
        types = {token: entity.type for entity in document.entities for token in entity.tokens}
        found = [[_profile(mention, types) for mention in document.mentions], Clauses(document)]
        document.notes[_NOTE] = [list(document.mentions), *found]
    return found[0], found[1]


def _profile(mention: Mention, types: dict[Token, str]) -> Profile:
    head, pronominal = mention.head, is_pronominal(mention)
    content = [] if pronominal else [t for t in words(mention) if t.upos in _CONTENT]
    roots = [root(token) for token in content]
    named = zip(content, roots, strict=True)
    person = personal_name(mention, types) if mention.kind is Kind.NAME else []
    if mention.kind is Kind.POSSESSIVE and mention.entity_type == "PER":
        person = [head]
    top, first, last = head, mention.tokens[0].index, mention.tokens[-1].index
    while top.head is not None and first <= top.head.index <= last:
        top = top.head
    return Profile(
        mention,
        pronominal,
        lemma(head),
        "" if pronominal else root(head),
        content,
        roots,
        {word for token, word in named if token.upos == "PROPN" or token in types},
        [root(token) for token in person],
        "PER" if person else mention.entity_type,
        Sense() if pronominal else shipped_wordnet().sense(lemma(head)),
        top,
    )
