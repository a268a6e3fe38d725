"""Annotation layers, and the test of whether an input's own layer can be used."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from coreframe.model import Token

if TYPE_CHECKING:
    from coreframe.document import Document


class Layer(StrEnum):
    """The layers that the core knows. A pack names a layer of its own with any other string."""

    TOKENS = "tokens"
    SENTENCES = "sentences"
    LEMMAS = "lemmas"
    UPOS = "upos"
    FEATURES = "features"
    DEPENDENCIES = "dependencies"
    ENTITIES = "entities"
    MENTIONS = "mentions"
    DESCRIPTIONS = "descriptions"
    """Each mention's head, kind, number and so on."""
    LINKS = "links"


SEGMENTATION = frozenset({Layer.TOKENS, Layer.SENTENCES})
TOKEN_FIELDS = {
    Layer.LEMMAS: ("lemma",),
    Layer.UPOS: ("upos",),
    Layer.FEATURES: ("feats",),
    Layer.DEPENDENCIES: ("head", "deprel", "children"),
}
ANALYSIS = SEGMENTATION | frozenset(TOKEN_FIELDS) | {Layer.ENTITIES}

UPOS_TAGS = frozenset(
    re.findall(
        r"\w+", "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
    )
)
UD_RELATIONS = frozenset(
    re.findall(
        r"\w+",
        "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det "
        "discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl "
        "orphan parataxis punct reparandum root vocative xcomp",
    )
)
_UD_FEATURE = re.compile(r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?=[A-Z0-9][A-Za-z0-9,]*")
# Published treebanks have stray gaps; a layer that someone left half finished has many.
_COMPLETE = 0.98
_HALF_FINISHED = "half finished"
_FOREIGN = "not in UD v2 terms"


def has_values(document: Document, layer: Layer) -> bool:
    if layer is Layer.TOKENS:
        return bool(document.tokens)
    if layer is Layer.SENTENCES:
        return bool(document.sentences)
    if layer is Layer.ENTITIES:
        return bool(document.entities)
    if layer is Layer.DEPENDENCIES:
        return any(token.head or token.deprel for token in document.tokens)
    return any(getattr(token, TOKEN_FIELDS[layer][0]) for token in document.tokens)


def flaw(document: Document, layer: Layer) -> str | None:
    """Say why the input's own layer cannot be used, or return None if it can."""
    check = _CHECKS.get(layer)
    return check(document) if check else None


def _gaps(filled: Sequence[object], share: float = _COMPLETE) -> str | None:
    return _HALF_FINISHED if sum(map(bool, filled)) < share * len(filled) else None


def _lemmas(document: Document) -> str | None:
    return _gaps([token.lemma for token in document.tokens if token.form[:1].isalpha()])


def _upos(document: Document) -> str | None:
    tags = {token.upos for token in document.tokens} - {""}
    if not tags or not tags <= UPOS_TAGS:
        return _FOREIGN
    return _gaps([token.upos for token in document.tokens])


def _features(document: Document) -> str | None:
    values = {str(token.feats) for token in document.tokens} - {""}
    if not all(_UD_FEATURE.fullmatch(pair) for value in values for pair in value.split("|")):
        return _FOREIGN
    # Many words have no features, but hardly any stretch of ten words lacks them altogether.
    words = [token for token in document.tokens if token.form[:1].isalpha()]
    stretches = [words[start : start + 10] for start in range(0, len(words) - 9, 10)]
    return _gaps([any(token.feats for token in stretch) for stretch in stretches], share=0.9)


def _dependencies(document: Document) -> str | None:
    tokens = document.tokens
    if not {token.relation for token in tokens} <= UD_RELATIONS | {""}:
        return _FOREIGN
    if any(token.head and token.head.sentence != token.sentence for token in tokens):
        return "not within its sentences"
    reached: list[Token] = [token for token in tokens if token.head is None]
    for token in reached:
        reached.extend(token.children)
    if len(reached) < len(tokens):
        return "not a tree"
    return _gaps([token.deprel for token in tokens])


def _entities(document: Document) -> str | None:
    if not any(entity.type in ("PER", "ORG", "LOC") for entity in document.entities):
        return "not labelled PER, ORG and LOC"
    covered = {token for entity in document.entities for token in entity.tokens}
    capitalised = [
        token
        for sentence in document.sentences
        for token in sentence.tokens[1:]
        if token.form.istitle() and token.upos in ("", "PROPN")
    ]
    return _gaps([token in covered for token in capitalised], share=0.6)


_CHECKS: dict[Layer, Callable[[Document], str | None]] = {
    Layer.LEMMAS: _lemmas,
    Layer.UPOS: _upos,
    Layer.FEATURES: _features,
    Layer.DEPENDENCIES: _dependencies,
    Layer.ENTITIES: _entities,
}
