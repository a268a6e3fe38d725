"""The annotators that run a pack's model."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from coreframe.analysis.lemmas import LEMMAS_FILE, LemmaTables, Lemmatiser
from coreframe.analysis.sentences import SentenceSplitter, bounded, set_trees
from coreframe.analysis.storage import read_tables
from coreframe.analysis.tokens import Conventions, Tokeniser
from coreframe.analysis.words import in_capitals, model_form
from coreframe.annotator import Annotator
from coreframe.document import Document
from coreframe.layers import ANALYSIS, SEGMENTATION, Layer
from coreframe.model import Features, NamedEntity, Sentence, Token

if TYPE_CHECKING:
    from coreframe.analysis.network import Network, Prediction

_ACRONYM = re.compile("[b-df-hj-np-tv-z]{2,5}")


class BundledAnalyser(Annotator):
    """Fills whichever of the layers in `provides` a document lacks.

    A pack's subclass sets `conventions` and `model`. Setting `provides` to entities alone makes
    a recogniser to follow another analyser.
    """

    provides = ANALYSIS
    conventions: ClassVar[Conventions]
    model: Path
    """The folder that training wrote."""

    def __init__(self, model: Path | None = None) -> None:
        if model is not None:
            self.model = model

    @cached_property
    def _network(self) -> Network:
        from coreframe.analysis.network import Network

        return Network(self.model)

    @cached_property
    def _lemmatiser(self) -> Lemmatiser:
        tables = LemmaTables(**read_tables(self.model / LEMMAS_FILE))
        return Lemmatiser(tables, self._network.lexicon.spellings)

    def find_amounts(self, tokens: Sequence[Token]) -> Iterable[NamedEntity]:
        """Return a sentence's dates and amounts, which the network does not know."""
        return ()

    def process(self, document: Document) -> None:
        missing = self.provides - document.layers
        if missing & SEGMENTATION:
            self._segment(document)
        if not missing - SEGMENTATION:
            return
        pieces = [piece for sentence in document.sentences for piece in bounded(sentence.tokens)]
        forms = [["-" if _is_emoji(t) else model_form(t.form) for t in piece] for piece in pieces]
        upos = None
        if Layer.UPOS in document.layers:
            upos = [[token.upos for token in piece] for piece in pieces]
        predictions = self._network.predict(forms, upos)
        for piece, prediction in zip(pieces, predictions, strict=True):
            _set_tags(piece, prediction, Layer.UPOS in missing, Layer.FEATURES in missing)
            if in_capitals([token.form for token in piece]):
                self._restore_case(piece, prediction)
        if Layer.DEPENDENCIES in missing:
            set_trees(pieces, ((found.heads, found.relations) for found in predictions))
            document.index_children()
        if Layer.LEMMAS in missing:
            self._set_lemmas(document.tokens)
        if Layer.ENTITIES in missing:
            document.set_entities(
                entity
                for piece, prediction in zip(pieces, predictions, strict=True)
                for entity in self._entities(piece, prediction)
            )

    def _segment(self, document: Document) -> None:
        text, spellings = document.text, self._network.lexicon.spellings
        if not document.tokens:
            tokeniser = Tokeniser(self.conventions, spellings)
            edges = {edge for s in document.sentences for edge in (s.begin, s.end)}
            document.set_tokens(
                token
                for begin, end in pairwise(sorted({0, len(text), *edges}))
                for token in tokeniser.tokenise(text, begin, end)
            )
        if all(sentence.implicit for sentence in document.sentences):
            runs = SentenceSplitter(self.conventions, spellings).split(text, document.tokens)
            document.set_sentences(Sentence(run[0].begin, run[-1].end) for run in runs)

    def _set_lemmas(self, tokens: Sequence[Token]) -> None:
        tags = [f"{token.upos} {str(token.feats) or '_'}" for token in tokens]
        lemmas = self._lemmatiser.lemmatise([token.form for token in tokens], tags)
        for token, lemma in zip(tokens, lemmas, strict=True):
            token.lemma = lemma

    def _restore_case(self, tokens: Sequence[Token], prediction: Prediction) -> None:
        """Give each `form` its usual case, on which rules rely. `text` stays as it was written."""
        named = {start for start, _, _ in prediction.entities}
        named.add(next(place for place, token in enumerate(tokens) if token.form.isupper()))
        for place, token in enumerate(tokens):
            form = self._network.lexicon.true_case(token.form)
            stem, hyphen, ending = form.partition("-")
            if form.islower() and (token.upos == "PROPN" or hyphen) and _ACRONYM.fullmatch(stem):
                form = stem.upper() + hyphen + ending
            elif form.islower() and token.upos == "PROPN":
                form = form.capitalize()
            token.form = form[:1].upper() + form[1:] if place in named else form

    def _entities(self, tokens: Sequence[Token], prediction: Prediction) -> list[NamedEntity]:
        names = [
            NamedEntity(tokens[start].begin, tokens[end - 1].end, label)
            for start, end, label in prediction.entities
        ]
        return names + [
            amount
            for amount in self.find_amounts(tokens)
            if not any(name.begin < amount.end and amount.begin < name.end for name in names)
        ]


def _is_emoji(token: Token) -> bool:
    """The treebanks have no pictures, so the network is shown a dash instead."""
    return token.form >= "\u2190" and unicodedata.category(token.form[0]) == "So"


def _set_tags(tokens: Sequence[Token], prediction: Prediction, upos: bool, feats: bool) -> None:
    for token, tag in zip(tokens, prediction.tags, strict=True):
        if _is_emoji(token):
            tag = "SYM _"
        elif tag.startswith("PUNCT") and token.form.isalpha():  # a script that training never met
            tag = "X _"
        part_of_speech, _, features = tag.partition(" ")
        if upos:
            token.upos = part_of_speech
        if feats:
            token.feats = Features.parse("" if features == "_" else features)
