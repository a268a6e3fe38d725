"""The spans that the grammar proposes, and what the scorers see of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import numpy as np

from coreframe import Document
from coreframe.learning import Floats, Integers, sigmoid
from coreframe.transducers import GrammarDetector

_ROWS_AT_ONCE = 10_000
_COUNTED = (
    *("Verb", "Finite", "Punctuation", "Comma", "Conjunction", "Closed", "Absolutive"),
    *("Attributive", "Postposition", "Linker", "Quote"),
)
_AT_NEIGHBOURS = (*_COUNTED, "Noun", "Nominal", "Capital", "Genitive", "Inflected", "InName")


class Candidates:
    def __init__(self, document: Document, detector: GrammarDetector) -> None:
        cascade, tokens = detector.cascade, document.tokens
        self.document = document
        self._tags = cascade.tag(document)
        self._columns = {name: place for place, name in enumerate(cascade.tag_names)}
        numbers: dict[tuple[int, int], int] = {}
        heads: list[int] = []
        rows, rules = [], []
        rule_numbers = {name: number for number, name in enumerate(cascade.rule_names)}
        for match in cascade.run(document, candidates=True, tags=self._tags):
            if match.role != "phrase":
                row = numbers.setdefault(detector.edges(tokens, match), len(numbers))
                if row == len(heads):
                    heads.append(match.head)
                rows.append(row)
                rules.append(rule_numbers[match.rule])
        self.spans = list(numbers)
        self.first, self.last = np.array(self.spans, np.intp).reshape(-1, 2).T
        self.heads = np.array(heads, np.intp)
        self._rules = np.zeros((len(heads), len(rule_numbers)), np.bool_)
        self._rules[rows, rules] = True

    def rows(self, word_scores: Floats) -> Iterator[Floats]:
        """Yield the table of features in parts. `word_scores` has a column for each question."""
        tokens = self.document.tokens
        words = [token.lower_lemma for token in tokens]
        counts = Counter(words)
        phrases = [hash(tuple(words[first : last + 1])) for first, last in self.spans]
        repeats = Counter(phrases)
        repeated = np.array([min(repeats[phrase], 5) for phrase in phrases])
        frequency = np.array([min(counts[word], 8) for word in words])
        governors = np.array([token.head.index if token.head else -1 for token in tokens])
        governors = np.where(self._tags[:, self._columns["Punctuation"]], -2, governors)
        near = self._tags[:, [self._columns[name] for name in _AT_NEIGHBOURS]]
        edged = np.pad(np.hstack([near, word_scores], dtype=np.float32), ((1, 1), (0, 0)))
        counted = self._tags[:, [self._columns[name] for name in _COUNTED]]
        totals = np.pad(np.hstack([counted, sigmoid(word_scores)]).cumsum(0), ((1, 0), (0, 0)))
        for start in range(0, len(self.spans), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            first, last = self.first[part], self.last[part]
            tree, top = _tree_facts(first, last, governors, word_scores[:, 3])
            columns = [
                self._rules[part],
                self._rules[part].sum(1),
                last - first,
                repeated[part],
                frequency[top],
                top - first,
                last - top,
                *tree,
                edged[first],
                edged[first + 1],
                edged[last + 2],
                self._tags[last],
                self._tags[top],
                word_scores[last],
                word_scores[first, 0] + word_scores[last, 1],
                totals[last] - totals[first],
            ]
            yield np.column_stack([column.astype(np.float32) for column in columns])

    def rivalry(self, scores: Floats) -> Floats:
        """Say how each span's score compares with those of the spans that share an edge."""
        chances = sigmoid(scores)
        size = len(self.document.tokens) + 1
        columns = [scores, self.last - self.first]
        for own in (self.first, self.last, self.heads):
            best = np.full(size, -20.0)
            np.maximum.at(best, own, scores)
            second = np.full(size, -20.0)
            np.maximum.at(second, own, np.where(scores < best[own], scores, -20))
            rival = np.where(scores < best[own], best[own], second[own])
            columns += [rival, scores - rival, np.bincount(own, chances, size)[own] - chances]
        for edge, other in ((self.last, self.first), (self.first, -self.last)):
            order = np.lexsort((other, edge))
            before = np.cumsum(chances[order]) - chances[order]
            longer = np.empty(len(scores))
            longer[order] = before - before[np.searchsorted(edge[order], edge[order])]
            columns.append(longer)
        columns.append(np.bincount(self.last + 1, chances, size)[self.first])
        return np.column_stack([*columns, self._rules]).astype(np.float32)


def _tree_facts(
    first: Integers, last: Integers, governors: Integers, joins: Floats
) -> tuple[list[Floats], Integers]:
    """Measure how well each span fits the tree, and find its highest word."""
    lengths = last - first + 1
    starts = np.cumsum(lengths) - lengths
    span = np.repeat(np.arange(len(first)), lengths)
    word = np.arange(len(span)) - starts[span] + first[span]
    above = governors[word]
    outward = (above != -2) & ((above < first[span]) | (above > last[span]))
    top = np.maximum(np.maximum.reduceat(np.where(outward, word, 0), starts), first)
    own = np.arange(len(governors))
    facts = [np.add.reduceat(outward.astype(np.intp), starts), governors[top] - top]
    for leftwards in (True, False):
        sided = (governors >= 0) & ((own < governors) == leftwards)
        dependents = np.bincount(governors[sided], minlength=len(own))
        facts.append(np.add.reduceat(dependents[word] - (sided[word] & ~outward), starts))
    for neighbour in (first - 1, np.minimum(last + 1, len(own) - 1)):
        facts.append((governors[neighbour] >= first) & (governors[neighbour] <= last))
    facts.append(governors[first - 1] - last)
    facts.append(np.minimum.reduceat(np.where(word < last[span], joins[word], 9), starts))
    return facts, top
