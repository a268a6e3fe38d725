"""Turns a pipeline's result into suggestions on a span layer or a relation layer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from coreframe.cas import names
from coreframe.cas.coreference_layers import link_types
from coreframe.cas.graph import Holds, slots
from coreframe.cas.offsets import Offsets
from coreframe.cas.schema import parse_descriptor
from coreframe.cas.store import Store
from coreframe.cas.views import document_from_store
from coreframe.cas.xmi_reader import read_xmi
from coreframe.cas.xmi_writer import XmiWriter
from coreframe.document import Document
from coreframe.errors import InputError
from coreframe.existing import Existing
from coreframe.model import Chain, Mention, text_order
from coreframe.pipeline import Pipeline

_PREDICTED = "inception_internal_predicted"


@dataclass(frozen=True)
class Query:
    """What INCEpTION asks for."""

    typesystem: str
    xmi: str
    layer: str
    feature: str
    anchoring: str = "tokens"
    cross_sentence: bool = True
    range: tuple[int, int] | None = None
    """In UTF-16 code units."""


@dataclass(frozen=True)
class Recommender:
    pipeline: Pipeline
    min_score: float = 0.0
    label: str = "coreference"
    """The value of a suggested relation."""
    mention_layer: str | None = None
    """The span layer under a relation layer, where the type system does not name it."""

    def predict(self, query: Query) -> str:
        """Return the document's XMI with suggestions added, and nothing else changed."""
        declared = parse_descriptor(query.typesystem.encode(errors="replace"))
        store = read_xmi(query.xmi.encode(errors="replace"), declared)
        sink = _Sink(store, query)
        is_relation = "Governor" in sink.features
        if is_relation:
            layer = f"{self._mentions_under(store, query.layer)}+{query.layer}"
        elif query.anchoring == "sentences":
            raise InputError("mentions are not sentences; give the layer token granularity")
        else:
            layer = f"{query.layer}:{query.feature}"
        document = document_from_store(store, "document", layer)
        given = {mention: chain for chain in document.chains for mention in chain}
        for chain in document.chains:
            chain.pinned = chain.pinned or chain.id is not None
        labelled = {mention for mention, chain in given.items() if chain.id}
        self.pipeline(document, existing=Existing.EXTEND, min_score=self.min_score)
        if is_relation:
            self._suggest_antecedents(document, given, sink)
        else:
            _suggest_ids(document, labelled, sink)
        return XmiWriter(store).write().decode()

    def _mentions_under(self, store: Store, relation: str) -> str:
        attached = slots(store.type(relation))["Governor"].range.name
        if attached == names.TOKEN:
            raise InputError(f"{relation} joins tokens; attach a relation layer to the mentions")
        if attached != names.ANNOTATION or self.mention_layer:
            return str(self.mention_layer if attached == names.ANNOTATION else attached)
        used = {arc.Governor.type.name for arc in store.select(relation) if arc.Governor} or {
            span.type.name
            for span in store.select(names.ANNOTATION)
            if span.type.name.startswith(names.CUSTOM) and not hasattr(span, "Governor")
        } - set(link_types(store))
        if len(used) > 1:
            raise InputError(
                f"{relation} may join any spans; start the server with --mention-layer and one "
                f"of: {', '.join(sorted(used))}"
            )
        return str(used.pop() if used else names.CUSTOM + "Mention")

    def _suggest_antecedents(
        self, document: Document, given: dict[Mention, Chain], sink: _Sink
    ) -> None:
        """Join the annotator's own spans: INCEpTION drops a relation between any others."""
        for chain in document.chains:
            joined: set[Chain] = set()
            earlier: dict[Mention, None] = {}
            for mention in sorted(filter(given.__contains__, chain), key=text_order):
                if earlier and given[mention] not in joined:
                    direct = mention.antecedent if mention.antecedent in earlier else None
                    antecedent = direct or next(reversed(earlier))
                    if sink.query.cross_sentence or antecedent.sentence == mention.sentence:
                        ends = {"Governor": mention.origin, "Dependent": antecedent.origin}
                        span = antecedent.origin.begin, antecedent.origin.end
                        sink.add(span, self.label, mention, chain, **ends)
                joined.add(given[mention])
                earlier[mention] = None


def _suggest_ids(document: Document, labelled: set[Mention], sink: _Sink) -> None:
    taken = {chain.id for chain in document.chains}
    for chain in document.chains:
        entity = chain.id or next(name for name in _names_for(chain) if name not in taken)
        taken.add(entity)
        for mention in chain:
            span = mention.begin, mention.end
            if mention in labelled or not (mention.tokens or sink.query.anchoring == "characters"):
                continue
            if sink.query.anchoring == "singleToken":
                span = mention.head.begin, mention.head.end
            sink.add(span, entity, mention, chain)


def _names_for(chain: Chain) -> Iterator[str]:
    """An annotator can check a name at a glance, and it stays the same between requests."""
    name = chain.name[:40].strip() or "entity"
    yield name
    yield f"{name} ({chain.mentions[0].sentence + 1})"
    yield from (f"{name} ({chain.mentions[0].begin}.{number})" for number in count(1))


class _Sink:
    """Adds suggestions to the layer of a query."""

    def __init__(self, store: Store, query: Query) -> None:
        self.query, self._store = query, store
        if query.layer.endswith("Link") and store.has_type(query.layer[:-4] + "Chain"):
            raise InputError("INCEpTION takes no suggestions on a chain layer; use a span layer")
        if not store.has_type(query.layer):
            raise InputError(f"the type system has no span or relation layer {query.layer}")
        self.features = slots(store.type(query.layer))
        for name, holds in ((query.feature, Holds.STRING), (_PREDICTED, Holds.BOOLEAN)):
            if name not in self.features or self.features[name].holds is not holds:
                raise InputError(f"{query.layer} has no {holds.value} feature {name}")
        begin, end = query.range or (0, 2 * len(store.text))
        self._begin, self._end = map(Offsets(store.text).to_points, (begin, end))

    def add(
        self, span: tuple[int, int], value: str, mention: Mention, chain: Chain, **ends: Any
    ) -> None:
        extents = (span, (mention.begin, mention.end))
        if not any(b < self._end and max(e, b + 1) > self._begin for b, e in extents):
            return
        if link := mention.link:
            score, reason = link.score, f"{link.source}: refers back to “{link.antecedent.text}”"
        else:
            score, reason = mention.confidence, f"a mention of “{chain.name}”, with no antecedent"
        feature = self.query.feature
        values = {
            feature: value,
            _PREDICTED: True,
            f"{feature}_score": float(score),
            f"{feature}_score_explanation": reason,
        }
        known = {self.features[k].attribute: v for k, v in values.items() if k in self.features}
        self._store.create(self.query.layer, begin=span[0], end=span[1], **known, **ends)
