"""Decides which mentions of a key and a response are scored, and which are the same mention."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Literal

from coreframe.document import Document, syntactic_head
from coreframe.errors import InputError
from coreframe.evaluation.alignment import Scale, Span, scales
from coreframe.layers import Layer
from coreframe.model import Mention, Token, text_order

Entities = list[list[Mention]]


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """What counts. The defaults are those of the CoNLL reference scorer."""

    match: Literal["exact", "head"] = "exact"
    key_singletons: bool = True
    response_singletons: bool = True
    zeros: Literal["include", "apart", "drop"] = "include"
    """What becomes of zero-width mentions. They go before singletons are looked for."""


def is_zero(mention: Mention) -> bool:
    return mention.begin == mention.end


def scored_entities(document: Document, *, singletons: bool, zeros: bool) -> Entities:
    """Return the entities that count. A repeated mention stays in the first that has it."""
    seen: set[Hashable] = set()
    entities = []
    for chain in document.chains:
        mentions = []
        for mention in chain:
            extent = mention.begin, mention.end, mention.nodes
            if extent not in seen and (zeros or not is_zero(mention)):
                seen.add(extent)
                mentions.append(mention)
        if len(mentions) > (0 if singletons else 1):
            entities.append(sorted(mentions, key=text_order))
    return entities


def entity_numbers(entities: Entities) -> dict[Mention, int]:
    return {mention: number for number, entity in enumerate(entities) for mention in entity}


@dataclass(frozen=True)
class Side:
    """The key or the response."""

    document: Document
    scale: Scale
    entities: Entities

    def span(self, mention: Mention | Token) -> Span:
        return self.scale.span(mention.begin, mention.end)

    def head_at(self, span: Span) -> Token | None:
        """Return the head that this side's analysis gives a span of either side."""
        tokens = self.document.tokens_in(*self.scale.offsets(span))
        return syntactic_head(tokens) if tokens else None

    @property
    def has_trees(self) -> bool:
        return Layer.DEPENDENCIES in self.document.layers | self.document.input_layers


class Comparison:
    """One document of the key beside its response."""

    def __init__(self, key: Document, response: Document, scoring: Scoring) -> None:
        self.scoring = scoring
        key_scale, response_scale = scales(key, response)
        zeros = scoring.zeros == "include"
        self.key = Side(
            key, key_scale, scored_entities(key, singletons=scoring.key_singletons, zeros=zeros)
        )
        self.response = Side(
            response,
            response_scale,
            scored_entities(response, singletons=scoring.response_singletons, zeros=zeros),
        )
        self.key_entity = entity_numbers(self.key.entities)
        self.twins = self.match(entity_numbers(self.response.entities))
        """The key's mention for each mention of the response that has one."""

    def entity_of(self, mention: Mention) -> int | None:
        """Return the number of the key's entity for a mention of the response."""
        twin = self.twins.get(mention)
        return None if twin is None else self.key_entity[twin]

    def corefer(self, first: Mention, second: Mention) -> bool:
        """Tell whether the key has two mentions of the response in one entity."""
        entity = self.entity_of(first)
        return entity is not None and entity == self.entity_of(second)

    def match(self, mentions: Iterable[Mention]) -> dict[Mention, Mention]:
        """Pair mentions of the response one to one with the key's, the surest criterion first."""
        criteria: list[Callable[[Side, Mention], Hashable]] = [
            lambda side, mention: (side.span(mention), mention.nodes),
            Side.span,
        ]
        if self.scoring.match == "head":
            criteria.append(self._head)
        twins: dict[Mention, Mention] = {}
        wanted, offered = list(self.key_entity), list(mentions)
        for criterion in criteria:
            groups: dict[Hashable, tuple[list[Mention], list[Mention]]]
            groups = defaultdict(lambda: ([], []))
            for mention in wanted:
                groups[criterion(self.key, mention)][0].append(mention)
            for mention in offered:
                groups[criterion(self.response, mention)][1].append(mention)
            for in_key, in_response in groups.values():
                if len(in_key) == len(in_response) == 1:
                    twins[in_response[0]] = in_key[0]
                elif in_key and in_response:
                    twins.update(self._closest(in_key, in_response))
            taken = set(twins.values())
            wanted = [mention for mention in wanted if mention not in taken]
            offered = [mention for mention in offered if mention not in twins]
        return twins

    def _closest(self, wanted: list[Mention], offered: list[Mention]) -> dict[Mention, Mention]:
        def distance(pair: tuple[Mention, Mention]) -> int:
            ours, theirs = self.response.span(pair[0]), self.key.span(pair[1])
            return abs(ours[0] - theirs[0]) + abs(ours[1] - theirs[1])

        twins: dict[Mention, Mention] = {}
        free = set(wanted)
        for mention, twin in sorted(((m, t) for m in offered for t in wanted), key=distance):
            if mention not in twins and twin in free:
                twins[mention] = twin
                free.remove(twin)
        return twins

    def _head(self, side: Side, mention: Mention) -> Span:
        if len(mention.tokens) == 1 or mention.head_stated or (mention.tokens and side.has_trees):
            return side.span(mention.head)
        span = side.span(mention)
        other = self.response if side is self.key else self.key
        if is_zero(mention):
            return span
        if not other.has_trees:
            raise InputError(
                f"document '{self.key.document.id}': head match needs dependency trees in the key "
                "or the response, or heads stated in both; parse one of them or use exact match"
            )
        head = other.head_at(span)
        return other.span(head) if head else span
