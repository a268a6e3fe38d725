"""Runs one compiled rule."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from coreframe.transducers.patterns import CLOSE, HEAD, OPEN, Pattern
from coreframe.transducers.tables import FINAL, Table

MAX_WORDS = 100
"""No match is longer, which keeps time and memory linear in the text."""

Span = tuple[int, int, int]
"""The indices of a phrase's first word, last word and head."""
Unit = tuple[int, int, Span]
"""A symbol with a bit for each tag, the place that follows the unit, and its span."""
Move = tuple[int, bool, bool, bool, bool]
"""The next state; whether the unit opens, heads and closes the phrase; whether the rule is met."""


class Transducer:
    def __init__(self, pattern: Pattern, table: Table, bits: Mapping[str, int]) -> None:
        self._table = table
        masks = {test: sum(bits[name] for name in set(test)) for test in pattern.tests}
        self._masks = list(masks.values())
        self.relevant = sum(bits[name] for name in {name for test in masks for name in test})
        """The bits of a symbol that this rule looks at."""
        self._heads = [[(masks[t], passes) for t, passes in b.items()] for b in pattern.heads]
        self._moves: list[dict[int, list[Move]]] = [{} for _ in table]

    def may_head(self, symbol: int) -> bool:
        return any(all(bool(symbol & mask) == met for mask, met in head) for head in self._heads)

    def moves(self, state: int, symbol: int) -> list[Move]:
        """Return the ways to read a whole unit. They are worked out once for each spelling."""
        symbol &= self.relevant
        if symbol not in self._moves[state]:
            self._moves[state][symbol] = self._follow(state, symbol)
        return self._moves[state][symbol]

    def _follow(self, start: int, symbol: int) -> list[Move]:
        table = self._table
        paths = [(start, "")]
        for mark in (OPEN, HEAD):
            paths += [(table[at][mark], marks + mark) for at, marks in paths if mark in table[at]]
        for mask in self._masks:
            letter = "y" if symbol & mask else "n"
            paths = [(table[at][letter], marks) for at, marks in paths if letter in table[at]]
        paths += [(table[at][CLOSE], marks + CLOSE) for at, marks in paths if CLOSE in table[at]]
        return [
            (at, OPEN in marks, HEAD in marks, CLOSE in marks, FINAL in table[at])
            for at, marks in paths
        ]

    def spans(self, units: Sequence[Sequence[Unit]], start: int, stop: int) -> list[Span]:
        """Return what the rule finds from one place on. `units` holds those at each place."""
        stop = min(stop, start + MAX_WORDS)
        found = []
        relevant, known = self.relevant, self._moves
        pending = [(0, start, -1, -1, -1)]
        seen = set()
        while pending:
            state, place, first, last, head = pending.pop()
            for symbol, following, span in units[place]:
                moves = known[state].get(symbol & relevant)
                if moves is None:
                    moves = self.moves(state, symbol)
                for target, opens, heads, closes, final in moves:
                    path = (
                        target,
                        following,
                        span[0] if opens else first,
                        span[1] if closes else last,
                        span[2] if heads or opens else head,
                    )
                    if final and 0 <= path[3] - path[2] < MAX_WORDS:
                        found.append(path[2:])
                    if following < stop and path not in seen:
                        seen.add(path)
                        pending.append(path)
        return found
