"""Runs a grammar's transducers in order, each over the words and what the earlier ones found."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from coreframe.document import Document
from coreframe.model import Token
from coreframe.transducers.grammar import Grammar, Rule
from coreframe.transducers.patterns import DEPENDENT, WORD
from coreframe.transducers.tables import load_tables, save_tables, shipped_path
from coreframe.transducers.tags import Tagger, Truths
from coreframe.transducers.transducer import MAX_WORDS, Span, Transducer, Unit

MAX_ALTERNATIVES = 12
"""Of the matches of an `all` rule that end at one word, only so many of the shortest are kept."""


class Match(NamedTuple):
    """What a rule found. `first`, `last` and `head` are positions in `Document.tokens`."""

    first: int
    last: int
    head: int
    rule: str
    role: str


class Cascade:
    """A compiled grammar file."""

    def __init__(self, path: Path) -> None:
        self._grammar = grammar = Grammar(path)
        self.tag_names = list(grammar.tags)
        self.rule_names = list(dict.fromkeys(rule.name for rule in grammar.rules))
        names = [edge + tag for edge in ("", "first.", "last.") for tag in grammar.tags]
        names += [WORD, DEPENDENT, *self.rule_names]
        self._bits = {name: 1 << place for place, name in enumerate(names)}
        self._expressions = [rule.pattern.expression for rule in grammar.rules]
        self._tables = load_tables(path, self._expressions)
        self._transducers = [
            Transducer(rule.pattern, table, self._bits)
            for rule, table in zip(grammar.rules, self._tables, strict=True)
        ]

    def save(self) -> Path:
        """Write the compiled table beside the grammar, to be shipped with it."""
        path = shipped_path(self._grammar.path)
        save_tables(path, self._expressions, self._tables)
        return path

    def tag(self, document: Document) -> Truths:
        """Return a row for each word, with a column for each of `tag_names`."""
        return Tagger(document).table(self._grammar.tags)

    def run(
        self, document: Document, *, candidates: bool = False, tags: Truths | None = None
    ) -> list[Match]:
        """Return the matches of the rules that are needed, in order. `tags` is `tag(document)`."""
        chart = _Chart(document, self.tag(document) if tags is None else tags, self._bits)
        wanted = ("mention", "candidate") if candidates else ("mention",)
        read: set[str] = set()
        for rule in reversed(self._grammar.rules):
            if rule.role in wanted or rule.name in read:
                read |= rule.pattern.reads
        matches = []
        for rule, transducer in zip(self._grammar.rules, self._transducers, strict=True):
            if rule.role in wanted or rule.name in read:
                spans = chart.apply(rule, transducer)
                matches += [Match(*span, rule.name, rule.role) for span in spans]
        return matches


class _Chart:
    """The units of one document."""

    def __init__(self, document: Document, tags: Truths, bits: dict[str, int]) -> None:
        self._tokens = document.tokens
        self._bits = bits
        self._width = tags.shape[1]
        rows = np.packbits(np.ascontiguousarray(tags), axis=1, bitorder="little")
        self._tags = [int.from_bytes(row, "little") for row in rows.tolist()]
        self._stops = [s.tokens[-1].index + 1 for s in document.sentences for _ in s.tokens]
        self._words = [self._unit(WORD, (i, i, i), i + 1) for i in range(len(self._tokens))]
        self._units = {WORD: self._words}
        self._families: dict[Token, list[list[Unit]]] = {}

    def apply(self, rule: Rule, transducer: Transducer) -> list[Span]:
        if DEPENDENT in rule.pattern.reads:
            found = set(self._over_dependents(transducer))
        else:
            found = set(self._over_text(rule, transducer))
        spans = _choose(found, rule.strategy)
        units = self._units.setdefault(rule.name, [])
        units += [self._unit(rule.name, span, span[1] + 1) for span in spans]
        return spans

    def _unit(self, kind: str, span: Span, following: int) -> Unit:
        first, last, head = span
        tags, width = self._tags, self._width
        symbol = tags[head] | tags[first] << width | tags[last] << 2 * width | self._bits[kind]
        return symbol, following, span

    def _over_text(self, rule: Rule, transducer: Transducer) -> Iterator[Span]:
        units = [unit for kind in rule.pattern.reads for unit in self._units.get(kind, ())]
        relevant = transducer.relevant
        symbols = [unit[0] & relevant for unit in units]
        opening = {symbol for symbol in set(symbols) if transducer.moves(0, symbol)}
        starts = {unit[2][0] for unit, s in zip(units, symbols, strict=True) if s in opening}
        if not starts:
            return
        by_place: list[tuple[Unit, ...]] = [()] * len(self._tokens)
        for unit in units:
            by_place[unit[2][0]] += (unit,)
        for start in starts:
            yield from transducer.spans(by_place, start, self._stops[start])

    def _over_dependents(self, transducer: Transducer) -> Iterator[Span]:
        """Read each word among its dependents, where a dependent stands for its whole subtree."""
        relevant = transducer.relevant
        heading = {
            s for s in {word[0] & relevant for word in self._words} if transducer.may_head(s)
        }
        for token, (symbol, _, own) in zip(self._tokens, self._words, strict=True):
            if symbol & relevant not in heading:
                continue
            units = self._family(token)
            for start, (unit,) in enumerate(units):
                for span in transducer.spans(units, start, len(units)):
                    if span[0] <= span[2] <= span[1]:
                        yield span
                if unit[2] is own:
                    break

    def _family(self, token: Token) -> list[list[Unit]]:
        if token not in self._families:
            symbol, _, own = self._words[token.index]
            near = [c.index for c in token.children if abs(c.index - token.index) < MAX_WORDS]
            self._families[token] = [
                [(symbol, after, own)]
                if index == token.index
                else [self._unit(DEPENDENT, self._subtrees[index], after)]
                for after, index in enumerate(sorted([token.index, *near]), 1)
            ]
        return self._families[token]

    @cached_property
    def _subtrees(self) -> list[Span]:
        firsts = list(range(len(self._tokens)))
        lasts = firsts.copy()
        downwards = [token for token in self._tokens if token.head is None]
        for token in downwards:
            downwards.extend(token.children)
        for token in reversed(downwards):
            if token.head:
                own, above = token.index, token.head.index
                firsts[above] = min(firsts[above], firsts[own])
                lasts[above] = max(lasts[above], lasts[own])
        return list(zip(firsts, lasts, range(len(firsts)), strict=True))


def _choose(found: set[Span], strategy: str) -> list[Span]:
    if strategy == "nested":
        shortest_first = sorted(found, key=lambda span: (span[1] - span[0], span))
        return sorted({span[2]: span for span in shortest_first}.values())
    chosen: list[Span] = []
    if strategy == "longest":
        for span in sorted(found, key=lambda span: (span[0], -span[1], -span[2])):
            if not chosen or span[0] > chosen[-1][1]:
                chosen.append(span)
        return chosen
    ending: Counter[int] = Counter()
    for span in sorted(found, reverse=True):
        if not chosen or span[:2] != chosen[-1][:2]:
            ending[span[1]] += 1
            if ending[span[1]] <= MAX_ALTERNATIVES:
                chosen.append(span)
    return chosen[::-1]
