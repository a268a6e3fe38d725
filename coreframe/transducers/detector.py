"""The annotator that turns a grammar's matches into mentions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from coreframe.annotator import Annotator
from coreframe.document import Document
from coreframe.layers import Layer
from coreframe.model import Mention, Token, text_order
from coreframe.transducers.cascade import Cascade, Match

_PAIRS = {"(": ")", "[": "]", "{": "}", '"': '"', "'": "'"}
_OPENERS = {closer: opener for opener, closer in _PAIRS.items()}


class GrammarDetector(Annotator):
    """Finds the mentions that a grammar describes. Where two cross, the earlier rule wins."""

    requires = frozenset({Layer.TOKENS, Layer.SENTENCES, Layer.UPOS, Layer.DEPENDENCIES})
    uses = frozenset({Layer.LEMMAS, Layer.FEATURES, Layer.ENTITIES})
    provides = frozenset({Layer.MENTIONS})

    def __init__(self, grammar: Path) -> None:
        self.grammar = grammar

    @cached_property
    def cascade(self) -> Cascade:
        return Cascade(self.grammar)

    def process(self, document: Document) -> None:
        matches = [match for match in self.cascade.run(document) if match.role == "mention"]
        mentions = without_crossing(self.mention(document, match) for match in matches)
        document.mentions = sorted(mentions, key=text_order)

    def mention(self, document: Document, match: Match) -> Mention:
        first, last = self.edges(document.tokens, match)
        return document.mention(document.tokens[first : last + 1], document.tokens[match.head])

    def edges(self, tokens: Sequence[Token], match: Match) -> tuple[int, int]:
        """Leave out punctuation at an edge, unless it pairs with a mark inside."""
        first, last = match.first, match.last
        while first < match.head and tokens[first].upos == "PUNCT":
            first += 1
        while last > match.head and tokens[last].upos == "PUNCT":
            last -= 1
        if last - first < 2:
            return first, last
        marks = [token.form for token in tokens[first + 1 : last] if token.upos == "PUNCT"]
        if not marks:
            return first, last
        if last + 1 < len(tokens) and _lacks_partner(
            marks, tokens[last + 1], tokens[last], _OPENERS
        ):
            return first, last + 1
        if first and _lacks_partner(marks, tokens[first - 1], tokens[first], _PAIRS):
            return first - 1, last
        return first, last


def _lacks_partner(marks: list[str], outside: Token, edge: Token, partners: dict[str, str]) -> bool:
    partner = partners.get(outside.form)
    if partner is None or outside.sentence != edge.sentence:
        return False
    if partner == outside.form:
        return marks.count(partner) % 2 == 1
    return marks.count(partner) > marks.count(outside.form)


def without_crossing(mentions: Iterable[Mention]) -> list[Mention]:
    """Keep each mention unless it repeats or crosses one that came before it."""
    kept: dict[tuple[int, int], Mention] = {}
    furthest_end: dict[int, int] = {}
    earliest_start: dict[int, int] = {}
    for mention in mentions:
        first, last = mention.tokens[0].index, mention.tokens[-1].index
        if (first, last) in kept or any(
            furthest_end.get(place + 1, last) > last or earliest_start.get(place, first) < first
            for place in range(first, last)
        ):
            continue
        kept[first, last] = mention
        furthest_end[first] = max(last, furthest_end.get(first, last))
        earliest_start[last] = min(first, earliest_start.get(last, first))
    return list(kept.values())
