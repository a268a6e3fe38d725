"""From scores to well-formed structures: dependency trees and entity spans."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
_FORBIDDEN = -1e9


def best_tree(scores: Scores) -> list[int]:
    """Return each word's head in a tree with one root, which is its own head.

    `scores[dependent, head]` rates an arc, and the diagonal rates a word as the root.
    """
    heads: list[int] = scores.argmax(1).tolist()
    roots = [word for word, head in enumerate(heads) if word == head]
    if len(roots) == 1 and not _cycle(heads):
        return heads
    odds = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
    root = int(odds.diagonal().argmax())
    np.fill_diagonal(odds, _FORBIDDEN)
    odds[root] = _FORBIDDEN
    odds[root, root] = 0
    return _arborescence(odds)


def _cycle(heads: Sequence[int]) -> list[int]:
    visitor = [-1] * len(heads)
    for start in range(len(heads)):
        node = start
        while visitor[node] < 0:
            visitor[node] = start
            node = heads[node]
        if visitor[node] == start and heads[node] != node:
            cycle = [node]
            while heads[cycle[-1]] != node:
                cycle.append(heads[cycle[-1]])
            return cycle
    return []


def _arborescence(scores: Scores) -> list[int]:
    """Chu-Liu-Edmonds: contract a cycle into one last node, solve the rest, and expand it."""
    heads: list[int] = scores.argmax(1).tolist()
    cycle = _cycle(heads)
    if not cycle:
        return heads
    rest = sorted(set(range(len(heads))) - set(cycle))
    inside, outside = scores[cycle], scores[rest]
    exits = inside[:, rest] - inside.max(1, keepdims=True)
    entries = outside[:, cycle]
    contracted = np.full((len(rest) + 1,) * 2, _FORBIDDEN, np.float32)
    contracted[:-1, :-1] = outside[:, rest]
    contracted[:-1, -1] = entries.max(1)
    contracted[-1, :-1] = exits.max(0)
    *outer, cycle_head = _arborescence(contracted)
    for place, head in enumerate(outer):
        heads[rest[place]] = rest[head] if head < len(rest) else cycle[entries[place].argmax()]
    heads[cycle[exits[:, cycle_head].argmax()]] = rest[cycle_head]
    return heads


class EntityDecoder:
    """Finds the best BIO sequence in which every I continues an entity of its own kind."""

    def __init__(self, tags: Sequence[str]) -> None:
        self._tags = tags
        allowed = [[tag[0] != "I" or tag[1:] == before[1:] for before in tags] for tag in tags]
        self._transitions = np.where(allowed, 0, _FORBIDDEN).astype(np.float32)
        self._first = self._transitions[:, tags.index("O")]

    def decode(self, scores: Scores) -> list[str]:
        path = scores.argmax(1)
        if self._first[path[0]] or self._transitions[path[1:], path[:-1]].any():
            path = self._viterbi(scores)
        return [self._tags[number] for number in path.tolist()]

    def _viterbi(self, scores: Scores) -> NDArray[np.intp]:
        best, sources = scores[0] + self._first, []
        for row in scores[1:]:
            candidates = self._transitions + best
            sources.append(candidates.argmax(1))
            best = candidates.max(1) + row
        path = [best.argmax()]
        for source in reversed(sources):
            path.append(source[path[-1]])
        return np.array(path[::-1])


def entity_spans(tags: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Yield the start, end and label of each entity in a BIO sequence."""
    start, label = 0, ""
    for place, tag in enumerate([*tags, "O"]):
        if tag != f"I-{label}":
            if label:
                yield start, place, label
            start, label = place, tag[2:]
