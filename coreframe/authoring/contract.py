"""Watches one annotator, and objects where it does other than it declares."""

from __future__ import annotations

import re
from collections.abc import Sequence

from coreframe.annotator import Annotator
from coreframe.document import Document
from coreframe.errors import CoreframeError
from coreframe.layers import ANALYSIS, Layer, flaw, has_values
from coreframe.model import Kind, Mention, text_order

_TEXT = "the text"
_CHAINS = "the input's chains"
_SOURCE = re.compile(r"[a-z][a-z0-9_]*")
# A real document may have none of these.
_MAY_BE_EMPTY = (Layer.FEATURES, Layer.ENTITIES)


class Breach(CoreframeError):
    """A pack does not keep the contract."""


def snapshot(document: Document) -> dict[str, object]:
    """Return each layer as plain values, which can be compared."""
    tokens, mentions = document.tokens, document.mentions
    return {
        _TEXT: document.text,
        _CHAINS: [[text_order(mention) for mention in chain] for chain in document.chains],
        Layer.TOKENS: [(token.begin, token.end, token.text) for token in tokens],
        Layer.SENTENCES: [text_order(sentence) for sentence in document.sentences],
        Layer.LEMMAS: [token.lemma for token in tokens],
        Layer.UPOS: [token.upos for token in tokens],
        Layer.FEATURES: [dict(token.feats) for token in tokens],
        Layer.DEPENDENCIES: [(token.head and token.head.index, token.deprel) for token in tokens],
        Layer.ENTITIES: [(*text_order(entity), entity.label) for entity in document.entities],
        Layer.MENTIONS: [text_order(mention) for mention in mentions],
        Layer.LINKS: [
            (text_order(link.anaphor), text_order(link.antecedent), link.source, link.score)
            for link in document.links
        ],
    }


class Watched(Annotator):
    """Stands in a pipeline for another annotator."""

    def __init__(self, annotator: Annotator) -> None:
        self.requires, self.uses = annotator.requires, annotator.uses
        self.provides = annotator.provides
        self.name = type(annotator).__name__
        self.given: set[str] = set()
        """The layers to which it has been seen to add something."""
        self._annotator = annotator

    def unavailable(self) -> str | None:
        return self._annotator.unavailable()

    def process(self, document: Document) -> None:
        self.process_batch([document])

    def process_batch(self, documents: Sequence[Document]) -> None:
        before = [(snapshot(document), _own_work(document)) for document in documents]
        self._annotator.process_batch(documents)
        for document, (layers, own_work) in zip(documents, before, strict=True):
            if problem := self._problem(document, layers):
                raise Breach(f"{self.name} {problem}")
            if _own_work(document) > own_work:
                self.given |= set(self.provides) - set(Layer)

    def _problem(self, document: Document, before: dict[str, object]) -> str | None:
        segmenting = Layer.TOKENS in self.provides and Layer.TOKENS not in document.layers
        for layer, values in snapshot(document).items():
            if values == before[layer]:
                continue
            self.given.add(layer)
            if layer in (_TEXT, _CHAINS) or layer in ANALYSIS & document.layers:
                return f"changes {layer}, which must stay as the input has it"
            if layer not in self.provides and not (segmenting and layer in ANALYSIS):
                return f"changes {layer} without declaring it; add it to `provides`"
        for layer in sorted(
            ANALYSIS.intersection(self.provides) - {*_MAY_BE_EMPTY, *document.layers}
        ):
            document.index_children()
            reason = flaw(document, Layer(layer)) if has_values(document, Layer(layer)) else "empty"
            if reason:
                return f"declares {layer}, but afterwards that layer is {reason}"
        return _bad_mention(document) or _bad_link(document)


def _own_work(document: Document) -> int:
    """Count what a pack's own layer can consist of: notes, and annotations in the CAS."""
    annotations = document.select("uima.tcas.Annotation") if document.store else ()
    return len(document.notes) + len(annotations)


def _bad_mention(document: Document) -> str | None:
    for mention in document.mentions:
        shown = f"the mention {mention.text!r}"
        if not mention.tokens or mention.text != document.text[mention.begin : mention.end]:
            return f"gives {shown} whose offsets, text and tokens differ; use document.mention()"
        if mention.head not in mention.tokens:
            return f"gives {shown} a head outside it"
        if mention.kind not in list(Kind):
            return f"gives {shown} the kind {mention.kind!r}; use a coreframe.Kind"
    return None


def _bad_link(document: Document) -> str | None:
    def inside(mention: Mention) -> bool:
        return 0 <= mention.begin <= mention.end <= len(document.text)

    for link in document.links:
        shown = f"a link from {link.anaphor.text!r}"
        if link.anaphor is link.antecedent:
            return f"makes {shown} to itself"
        if not (inside(link.anaphor) and inside(link.antecedent)):
            return f"makes {shown} with an end outside the text"
        if not 0 <= link.score <= 1:
            return f"makes {shown} with the score {link.score}; scores are from 0 to 1"
        if not _SOURCE.fullmatch(link.source):
            return f"makes {shown} with the source {link.source!r}; name it in snake_case"
    return None
