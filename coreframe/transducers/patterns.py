"""Translates a rule's pattern into a pyfoma expression.

A unit (a word, a phrase or a dependent) is spelt with one letter for each test that the rule
makes: `y` if it passes and `n` if not. The transducer copies this spelling, and inserts marks
at the beginning, the head and the end of the phrase that it finds.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass

WORD = "Word"
DEPENDENT = "Dependent"
OPEN, HEAD, CLOSE = "<", "@", ">"

Piece = tuple[int, str]
"""Some text of the grammar, after its line number."""
Test = tuple[str, ...]
"""Names of which a unit must have one."""
Bracket = dict[Test, bool]

_PIECE = re.compile(r"\[[^\[\]]*\]|\w+|\S")
_EDGE = re.compile(r"^(first|last)\.")


@dataclass(frozen=True)
class Pattern:
    expression: str
    tests: tuple[Test, ...]
    reads: frozenset[str]
    """The kinds of unit that it looks at."""
    heads: tuple[Bracket, ...]
    """What the units marked as the head must be."""


class PatternReader:
    """Checks and translates one pattern. On a ValueError, `line` is where it stopped."""

    def __init__(
        self,
        body: list[Piece],
        tags: Set[str],
        phrases: Set[str],
        definitions: Mapping[str, list[Piece]],
    ) -> None:
        self.line = body[0][0]
        self._tags = tags
        self._kinds = {WORD, DEPENDENT, *phrases}
        self._pieces: list[Piece] = []
        for line, text in body:
            for piece in _PIECE.findall(text):
                defined = definitions.get(piece)
                self._pieces += [(line, "("), *defined, (line, ")")] if defined else [(line, piece)]
        self._output: list[str | Bracket] = []
        self._heads: list[Bracket] = []
        self._reads: set[str] = set()
        self._place = 0

    def definition(self) -> list[Piece]:
        self._alternatives()
        self._expect("")
        return self._pieces

    def pattern(self) -> Pattern:
        has_context = any(piece == OPEN for _, piece in self._pieces)
        if has_context:
            self._sequence(may_be_empty=True)
            self._expect(OPEN)
        self._output += [_insert(OPEN), "("]
        self._alternatives()
        self._output += [")", _insert(CLOSE)]
        if has_context:
            self._expect(CLOSE)
            self._sequence(may_be_empty=True)
        self._expect("")
        if DEPENDENT in self._reads and (self._reads != {WORD, DEPENDENT} or not self._heads):
            raise ValueError("a rule over dependents needs a word marked @, and takes no phrases")
        brackets = [part for part in self._output if isinstance(part, dict)]
        tests = tuple(sorted({test for bracket in brackets for test in bracket}))
        parts = (part if isinstance(part, str) else _spell(part, tests) for part in self._output)
        return Pattern(" ".join(parts), tests, frozenset(self._reads), tuple(self._heads))

    def _peek(self) -> str:
        if self._place == len(self._pieces):
            return ""
        self.line, piece = self._pieces[self._place]
        return piece

    def _take(self, *choices: str) -> str:
        piece = self._peek()
        if piece not in choices:
            return ""
        self._place += bool(piece)
        return piece

    def _expect(self, piece: str) -> None:
        if self._peek() != piece:
            raise self._unexpected(f"'{piece}'" if piece else "the end of the rule")
        self._take(piece)

    def _unexpected(self, wanted: str) -> ValueError:
        found = self._peek()
        if found.isidentifier():
            return ValueError(f"'{found}' is not defined above; a tag or phrase goes in [ ]")
        return ValueError(f"expected {wanted}, but found {repr(found) if found else 'nothing'}")

    def _alternatives(self) -> None:
        self._sequence()
        while self._take("|"):
            self._output.append("|")
            self._sequence()

    def _sequence(self, may_be_empty: bool = False) -> None:
        if not may_be_empty:
            self._item()
        while self._peek() not in ("", "|", ")", OPEN, CLOSE):
            self._item()

    def _item(self) -> None:
        self._output.append("(")
        if self._take("("):
            self._alternatives()
            self._expect(")")
        elif self._take(HEAD):
            self._heads.append(self._bracket())
            self._output += [_insert(HEAD), self._heads[-1]]
        else:
            self._output.append(self._bracket())
        self._output.append(")" + self._take("*", "+", "?"))

    def _bracket(self) -> Bracket:
        piece = self._peek()
        if not (piece.startswith("[") and piece.endswith("]")):
            raise self._unexpected("a unit such as [Noun], on one line")
        self._take(piece)
        bracket: Bracket = {}
        kinds: set[str] = set()
        for written in piece[1:-1].split():
            names = tuple(written.removeprefix("!").split("|"))
            for name in names:
                if name not in self._kinds and _EDGE.sub("", name) not in self._tags:
                    raise ValueError(f"unknown tag or phrase '{name}'; declare it above this line")
            bracket[names] = not written.startswith("!")
            if bracket[names]:
                kinds |= self._kinds.intersection(names)
        if not kinds:
            bracket[WORD,] = True
        self._reads |= kinds or {WORD}
        return bracket


def _insert(mark: str) -> str:
    return f"('':'{mark}')"


def _spell(bracket: Bracket, tests: tuple[Test, ...]) -> str:
    return " ".join({True: "y", False: "n", None: "[yn]"}[bracket.get(test)] for test in tests)
