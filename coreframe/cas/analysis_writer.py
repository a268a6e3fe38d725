"""Adds analysis layers from the views to the CAS, in a form that INCEpTION imports."""

from __future__ import annotations

from collections import Counter
from collections.abc import Set

from coreframe.cas import names
from coreframe.cas.graph import Structure
from coreframe.cas.placement import Placement, tell
from coreframe.cas.store import Store
from coreframe.document import Document
from coreframe.layers import Layer
from coreframe.model import Token


def write_metadata(store: Store, document: Document) -> None:
    """Describe a document that did not come from a CAS."""
    if not store.select(names.DOCUMENT_ANNOTATION):
        store.create(names.DOCUMENT_METADATA, end=len(document.text), isLastSegment=False)
    metadata = store.select(names.DOCUMENT_ANNOTATION)[0]
    metadata.language = document.language or "x-unspecified"
    metadata.documentId = metadata.documentTitle = document.id
    details = _document_details(store)
    details.id = document.id
    details.keys = details.keys or store.collection(names.STRING_ARRAY, ())
    details.values = details.values or store.collection(names.STRING_ARRAY, ())
    details.keys.elements = list(document.metadata)
    details.values.elements = list(document.metadata.values())


def _document_details(store: Store) -> Structure:
    existing = store.select(names.DOCUMENT_DETAILS)
    return existing[0] if existing else store.create(names.DOCUMENT_DETAILS)


def write_analysis(store: Store, document: Document, layers: Set[Layer]) -> None:
    writer = _Writer(store, document)
    if Layer.SENTENCES in layers:
        writer.sentences()
    if Layer.TOKENS in layers:
        writer.tokens()
    writer.words(layers)
    if Layer.DEPENDENCIES in layers:
        writer.arcs()
    if Layer.ENTITIES in layers:
        writer.entities()
    store.add(writer.created)


class _Writer:
    def __init__(self, store: Store, document: Document) -> None:
        self.created: list[Structure] = []
        self._store = store
        self._document = document
        self._placement = Placement(document)
        self._visible: dict[Token, None] = {}
        """The tokens that INCEpTION lets us annotate."""
        reached = 0
        for token in document.tokens:
            if token.begin >= reached and self._placement.accepts(token.begin, token.end):
                self._visible[token] = None
                reached = token.end

    def _new(self, type_name: str, **features: object) -> Structure:
        self.created.append(structure := self._store.type(type_name)(**features))
        return structure

    def sentences(self) -> None:
        for sentence in self._document.sentences:
            begin, end = self._document.trim(sentence.begin, sentence.end)
            if sentence.implicit:
                continue
            if begin < end:
                sentence.origin = self._new(names.SENTENCE, begin=begin, end=end)
            trimmed = (begin, end) != (sentence.begin, sentence.end)
            if sentence.comments or sentence.extra_rows or trimmed:
                self._new(
                    names.SENTENCE_DETAILS,
                    begin=sentence.begin,
                    end=sentence.end,
                    sentence=sentence.origin,
                    comments=self._store.collection(names.STRING_ARRAY, sentence.comments),
                    extraRows=self._store.collection(names.STRING_ARRAY, sentence.extra_rows),
                )

    def tokens(self) -> None:
        document, token_type = self._document, self._store.type(names.TOKEN)
        for token in self._visible:
            token.origin = token_type(begin=token.begin, end=token.end)
            self.created.append(token.origin)
        if document.from_cas:
            return
        usual = Counter(token.misc for token in document.tokens).most_common(1)[0][0]
        _document_details(self._store).misc = usual
        for token in document.tokens:
            if token not in self._visible:
                span = {"begin": token.begin, "end": token.end}
                token.origin = self._new(names.HIDDEN_TOKEN, position=token.index, **span)
            text = None if token.text == document.text[token.begin : token.end] else token.text
            if text is not None or token.deps or token.misc != usual:
                values = {"text": text, "deps": token.deps or None, "misc": token.misc}
                self._new(names.TOKEN_DETAILS, token=token.origin, **values)

    def words(self, layers: Set[Layer]) -> None:
        lemma, pos, morphology = map(self._store.type, names.TOKEN_SLOTS)
        lemmas, tags, feats = (x in layers for x in (Layer.LEMMAS, Layer.UPOS, Layer.FEATURES))
        for token in self._document.tokens:
            origin, begin, end = token.origin, token.begin, token.end
            if origin is None:
                continue
            if token not in self._visible:
                if origin.type.name == names.HIDDEN_TOKEN:
                    origin.lemma, origin.feats = token.lemma, str(token.feats)
                    origin.upos, origin.xpos = token.upos, token.xpos
                continue
            if lemmas and token.lemma:
                origin.lemma = lemma(begin=begin, end=end, value=token.lemma)
                self.created.append(origin.lemma)
            if tags and (token.upos or token.xpos):
                origin.pos = origin.pos or self._add(pos(begin=begin, end=end))
                origin.pos.PosValue, origin.pos.coarseValue = token.xpos or None, token.upos or None
            if feats and token.feats:
                origin.morph = morphology(begin=begin, end=end, value=str(token.feats))
                self.created.append(origin.morph)

    def _add(self, structure: Structure) -> Structure:
        self.created.append(structure)
        return structure

    def arcs(self) -> None:
        document, visible = self._document, self._visible
        untagged = [token for token in visible if token.origin.pos is None]
        if untagged and document.from_cas and Layer.UPOS in self._store.written:
            reason = "INCEpTION attaches them to part-of-speech tags, which are half finished"
            tell(document, f"dependencies are not written: {reason}")
            return
        for token in untagged:
            token.origin.pos = self._new(names.POS, begin=token.begin, end=token.end)
        dependency = self._store.type(names.DEPENDENCY)
        for token in document.tokens:
            if not (token.head or token.deprel):
                continue
            head = token.head or token
            arc = {
                "Governor": head.origin,
                "Dependent": token.origin,
                "DependencyType": token.deprel or None,
            }
            if token in visible and head in visible:
                self._add(dependency(begin=token.begin, end=token.end, flavor="basic", **arc))
            elif not document.from_cas:
                self._new(names.HIDDEN_DEPENDENCY, **arc)

    def entities(self) -> None:
        for entity in self._document.entities:
            begin, end = self._document.trim(entity.begin, entity.end)
            if self._placement.accepts(begin, end):
                value = entity.label or None
                entity.origin = self._new(names.NAMED_ENTITY, begin=begin, end=end, value=value)
