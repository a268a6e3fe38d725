"""Keeps a coreference layer and `Document.chains` in step."""

from __future__ import annotations

import re
from typing import Any

from coreframe.cas import names
from coreframe.cas.coreference_layers import ChainLayer, CoreferenceLayer, Group, IdLayer
from coreframe.cas.graph import References, Structure
from coreframe.cas.placement import Placement, tell
from coreframe.cas.removal import remove
from coreframe.cas.store import Store
from coreframe.document import Document
from coreframe.existing import GIVEN
from coreframe.model import Chain, Link, Mention, text_order

_PLAIN_ID = re.compile(r"e?\d*")


class ChainBinding:
    """The entities of one layer that the views answer for. Others in the CAS are left alone."""

    def __init__(self, layer: CoreferenceLayer) -> None:
        self.layer = layer
        self._groups: list[Group] = []
        self._spans: dict[Mention, Structure] = {}

    def read(self, store: Store, document: Document) -> list[Chain]:
        self._groups = self.layer.read(store)
        records = _Records(store)
        chains = [self._read_chain(group, document, records) for group in self._groups]
        targets = _targets_of_other_layers(store) if chains else set()
        for chain, group in zip(chains, self._groups, strict=True):
            # An id such as a knowledge base's says more than which mentions go together.
            chain.pinned = not _PLAIN_ID.fullmatch(group.id or "") or any(
                id(joint) in targets for joint in group.joints
            )
        return sorted(chains, key=lambda chain: min(map(text_order, chain)))

    def _read_chain(self, group: Group, document: Document, records: _Records) -> Chain:
        mentions = {}
        for span in group.spans:
            begin = min(max(int(span.begin or 0), 0), len(document.text))
            end = min(max(int(span.end or 0), begin), len(document.text))
            mention = mentions[id(span)] = document.given_mention(begin, end)
            mention.origin = self._spans[mention] = span
            if isinstance(self.layer, ChainLayer):
                mention.label, mention.arc_label = span.referenceType, span.referenceRelation
            if details := records.get(names.MENTION_DETAILS, span):
                mention.attributes, mention.nodes = details.attributes, details.nodes
                if 0 < (details.head or 0) <= len(mention.tokens):
                    mention.head, mention.head_stated = mention.tokens[details.head - 1], True
        chain = Chain(list(mentions.values()), group.id, origin=next(iter(group.joints), None))
        for mention in chain:
            decision = records.get(names.DECISION, mention.origin)
            if decision and id(decision.antecedent) in mentions:
                antecedent = mentions[id(decision.antecedent)]
                score = 1.0 if decision.score is None else decision.score
                mention.link = Link(mention, antecedent, decision.source or GIVEN, score)
            if details := records.get(names.CHAIN_DETAILS, mention.origin):
                chain.name, chain.id = details.name or chain.name, chain.id or details.id
        return chain

    def write(self, store: Store, document: Document) -> None:
        placed = self._place(store, document)
        before = {frozenset(map(id, group.spans)): group for group in self._groups}
        records = _Records(store)
        kept, new = [], []
        for chain, mentions in placed:
            spans = [self._spans[mention] for mention in mentions]
            group = before.pop(frozenset(map(id, spans)), None)
            if group:
                kept.append(group)
            else:
                new.append(Group(spans, id=chain.id))
                for span in spans[1:]:
                    records.drop(names.CHAIN_DETAILS, span)
                own_id = None if isinstance(self.layer, IdLayer) else chain.id
                records.put(names.CHAIN_DETAILS, spans[0], name=chain.name, id=own_id)
            self._write_mentions(mentions, records, regrouped=group is None)
        records.commit()
        old = list(before.values())
        if new:
            answered = {id(span) for group in (*kept, *new, *old) for span in group.spans}
            others = [g for g in self.layer.read(store) if id(g.spans[0]) not in answered]
            self.layer.join(store, new, old, [*kept, *others])
        self._groups = kept + new
        self._remove(store, document, old)

    def _place(self, store: Store, document: Document) -> list[tuple[Chain, list[Mention]]]:
        """Give each mention an annotation, and return the chains in the order of writing."""
        unclaimed = {id(span): span for group in self._groups for span in group.spans}
        previous, self._spans = self._spans, {}
        placement, span_type = Placement(document), store.type(self.layer.span_type)
        placed, created, outside = [], [], 0
        for chain in document.chains:
            # A label on an arc belongs to the order in which the chain came.
            ordered = any(mention.arc_label for mention in chain)
            mentions = []
            for mention in chain.mentions if ordered else sorted(chain, key=text_order):
                if mention in self._spans:
                    continue
                span = unclaimed.pop(id(previous.get(mention, mention.origin)), None)
                if span is None:
                    begin, end = document.trim(mention.begin, mention.end)
                    if not mention.given and not placement.in_sentences(begin, end):
                        outside += 1
                        continue
                    span = span_type(begin=begin, end=end)
                    created.append(span)
                    mention.origin = mention.origin or span
                self._spans[mention] = span
                mentions.append(mention)
            if mentions:
                placed.append((chain, mentions))
        store.add(created)
        if outside:
            tell(document, f"left out {outside} new mention(s) outside the input's sentences")
        return placed

    def _write_mentions(self, mentions: list[Mention], records: _Records, regrouped: bool) -> None:
        members = set(mentions)
        for mention in mentions:
            span, link = self._spans[mention], mention.link
            if isinstance(self.layer, ChainLayer):
                span.referenceType, span.referenceRelation = mention.label, mention.arc_label
            if mention.attributes is not None or mention.nodes is not None:
                details = {"attributes": mention.attributes, "nodes": mention.nodes}
                stated = mention.head_stated and mention.head in mention.tokens
                head = mention.tokens.index(mention.head) + 1 if stated else None
                records.put(names.MENTION_DETAILS, span, head=head, **details)
            if link and link.source != GIVEN and link.antecedent in members:
                reason = {"source": link.source, "score": float(link.score)}
                records.put(names.DECISION, span, antecedent=self._spans[link.antecedent], **reason)
            elif regrouped:
                records.drop(names.DECISION, span)

    def _remove(self, store: Store, document: Document, old: list[Group]) -> None:
        in_use = {id(part) for group in self._groups for part in (*group.spans, *group.joints)}
        doomed = [p for group in old for p in (*group.spans, *group.joints) if id(p) not in in_use]
        if doomed and (collateral := remove(store, doomed)):
            listed = ", ".join(f"{count} {name}" for name, count in sorted(collateral.items()))
            tell(document, f"removed what pointed at the old entities: {listed}")


def _targets_of_other_layers(store: Store) -> set[int]:
    references = References()
    others = [s for s in store.indexed() if not s.type.name.startswith((names.DKPRO, names.OWN))]
    owners = references.reachable([*others, *store.loose])
    return {id(target) for owner in owners for _, target in references.of(owner)}


class _Records:
    """Our own structures about mentions, by type and mention."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._records = {
            (name, id(record.mention)): record
            for name in (names.DECISION, names.CHAIN_DETAILS, names.MENTION_DETAILS)
            for record in store.select(name)
        }
        self._created: list[Structure] = []
        self._dropped: list[Structure] = []

    def get(self, type_name: str, span: Structure) -> Structure:
        return self._records.get((type_name, id(span)))

    def put(self, type_name: str, span: Structure, **features: Any) -> None:
        record = self.get(type_name, span)
        if record is None:
            self._created.append(self._store.type(type_name)(mention=span, **features))
        else:
            for name, value in features.items():
                setattr(record, name, value)

    def drop(self, type_name: str, span: Structure) -> None:
        if record := self._records.pop((type_name, id(span)), None):
            self._dropped.append(record)

    def commit(self) -> None:
        self._store.discard(self._dropped)
        self._store.add(self._created)
