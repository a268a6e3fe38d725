"""Fills a document's views of tokens, sentences and their analysis from its CAS."""

from __future__ import annotations

from collections.abc import Iterator

from coreframe.cas import names
from coreframe.cas.graph import Structure, elements
from coreframe.cas.store import Store
from coreframe.document import Document
from coreframe.layers import UPOS_TAGS, Layer
from coreframe.model import Features, NamedEntity, Sentence, Token, text_order

LAYER_TYPES = {
    Layer.TOKENS: names.TOKEN,
    Layer.SENTENCES: names.SENTENCE,
    Layer.LEMMAS: names.LEMMA,
    Layer.UPOS: names.POS,
    Layer.FEATURES: names.MORPHOLOGY,
    Layer.DEPENDENCIES: names.DEPENDENCY,
    Layer.ENTITIES: names.NAMED_ENTITY,
}


def read_analysis(store: Store, document: Document) -> None:
    found = {layer: store.select(name) for layer, name in LAYER_TYPES.items()}
    text = document.text
    tokens = [
        Token(begin, end, text[begin:end], origin=origin)
        for begin, end, origin in _disjoint(found[Layer.TOKENS], document, "token")
    ]
    for token in tokens:
        token.form = token.form.strip() or token.form
    _read_words(tokens, found)
    _read_token_details(store, document, tokens)
    document.set_tokens(tokens)
    document.set_sentences(_read_sentences(store, document, found[Layer.SENTENCES]))
    _read_arcs(tokens, found[Layer.DEPENDENCIES] + store.select(names.HIDDEN_DEPENDENCY))
    document.set_entities(
        NamedEntity(int(e.begin), int(e.end), e.value or _subtype(e), origin=e)
        for e in found[Layer.ENTITIES]
        if 0 <= e.begin < e.end <= len(text)
    )
    document.assess_layers(layer for layer, annotations in found.items() if annotations)


def _disjoint(
    annotations: list[Structure], document: Document, what: str
) -> Iterator[tuple[int, int, Structure]]:
    """Yield the annotations that the views can hold. The rest stay in the CAS as they are."""
    reached = skipped = 0
    for annotation in annotations:
        begin, end = int(annotation.begin or 0), min(int(annotation.end or 0), len(document.text))
        if what == "sentence":
            begin = max(begin, reached)
        if reached <= begin < end:
            reached = end
            yield begin, end, annotation
        else:
            skipped += 1
    if skipped:
        document.messages.append(f"ignored {skipped} empty or overlapping {what}(s)")


def _read_sentences(store: Store, document: Document, found: list[Structure]) -> list[Sentence]:
    sentences = {
        id(origin): Sentence(begin, end, origin=origin)
        for begin, end, origin in _disjoint(found, document, "sentence")
    }
    for details in store.select(names.SENTENCE_DETAILS):
        if not 0 <= details.begin <= details.end <= len(document.text):
            continue
        begin, end = document.trim(details.begin, details.end)
        if details.sentence is None and begin == end:
            sentence = sentences[id(details)] = Sentence(begin, end)
        elif id(details.sentence) in sentences:
            sentence = sentences[id(details.sentence)]
        else:
            continue
        if (begin, end) == (sentence.begin, sentence.end):
            sentence.begin, sentence.end = details.begin, details.end
        sentence.comments = elements(details.comments)
        sentence.extra_rows = elements(details.extraRows)
    return sorted(sentences.values(), key=text_order)


def _read_words(tokens: list[Token], found: dict[Layer, list[Structure]]) -> None:
    for token, lemma in _attached(tokens, "lemma", found[Layer.LEMMAS]):
        token.lemma = lemma.value or ""
    for token, pos in _attached(tokens, "pos", found[Layer.UPOS]):
        token.upos, token.xpos = getattr(pos, "coarseValue", None) or "", pos.PosValue or ""
    for token, morphology in _attached(tokens, "morph", found[Layer.FEATURES]):
        if morphology.value not in (None, "_"):
            token.feats = Features.parse(morphology.value)


def _attached(
    tokens: list[Token], feature: str, annotations: list[Structure]
) -> Iterator[tuple[Token, Structure]]:
    """Pair tokens with the annotation that they point to, or else that has their span."""
    by_span = None
    for token in tokens:
        annotation = getattr(token.origin, feature, None)
        if annotation is None and annotations:
            by_span = by_span or {(a.begin, a.end): a for a in annotations}
            annotation = by_span.get((token.begin, token.end))
        if annotation is not None:
            yield token, annotation


def _read_token_details(store: Store, document: Document, tokens: list[Token]) -> None:
    own = next(iter(store.select(names.DOCUMENT_DETAILS)), None)
    if own is None:
        # INCEpTION shows only `PosValue` by default, so people put universal tags there.
        if all(not t.upos and (not t.xpos or t.xpos in UPOS_TAGS) for t in tokens):
            for token in tokens:
                token.upos = token.xpos
        return
    for hidden in sorted(store.select(names.HIDDEN_TOKEN), key=lambda h: h.position or 0):
        begin, end = int(hidden.begin), int(hidden.end)
        token = Token(begin, end, document.text[begin:end], origin=hidden)
        token.lemma, token.upos = hidden.lemma or "", hidden.upos or ""
        token.xpos, token.feats = hidden.xpos or "", Features.parse(hidden.feats or "")
        tokens.insert(hidden.position or 0, token)
    all_details = {id(details.token): details for details in store.select(names.TOKEN_DETAILS)}
    for token in tokens:
        token.misc = own.misc
        if details := all_details.get(id(token.origin)):
            token.deps, token.misc = details.deps or "", details.misc
            if details.text is not None:
                token.text = details.text
                token.__post_init__()


def _read_arcs(tokens: list[Token], arcs: list[Structure]) -> None:
    by_origin = {id(token.origin): token for token in tokens}
    for arc in arcs:
        token, head = by_origin.get(id(arc.Dependent)), by_origin.get(id(arc.Governor))
        if token and head and not token.deprel and getattr(arc, "flavor", None) != "enhanced":
            token.head = None if head is token else head
            token.deprel = arc.DependencyType or ("root" if head is token else "")


def _subtype(entity: Structure) -> str:
    return "" if entity.type.name == names.NAMED_ENTITY else str(entity.type.short_name)
