"""Reads a grammar file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from coreframe.errors import UsageError
from coreframe.transducers.patterns import DEPENDENT, WORD, Pattern, PatternReader, Piece
from coreframe.transducers.tags import Tag, parse_condition
from coreframe.wordlists import read_lines

VERSION = 1
ROLES = ("phrase", "mention", "candidate")
STRATEGIES = ("nested", "longest", "all")
_HEADING = re.compile(r"(\w+)\s+([^\W\d]\w*)(?:\s+(\w+))?\s*:(.*)")
_COMMENT = re.compile(r"(^|\s)#.*")


@dataclass(frozen=True)
class Rule:
    role: str
    name: str
    strategy: str
    pattern: Pattern


class Grammar:
    """The tags and rules of a file, in their order."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.tags: dict[str, Tag] = {}
        self.rules: list[Rule] = []
        self._definitions: dict[str, list[Piece]] = {}
        self._line = 1
        statements = self._statements()
        try:
            self._check_version(next(statements, [(1, "")]))
            for statement in statements:
                self._read(statement)
        except ValueError as error:
            raise UsageError(f"{path}, line {self._line}: {error}") from None
        if not any(rule.role != "phrase" for rule in self.rules):
            raise UsageError(f"{path}: finds no mentions; add a rule 'mention NAME: PATTERN'")

    def _statements(self) -> Iterator[list[Piece]]:
        """Yield the numbered lines of each statement. An indented line continues one."""
        statement: list[Piece] = []
        for number, written in enumerate(read_lines(self.path), 1):
            line = _COMMENT.sub("", written).rstrip()
            if statement and line and not line[0].isspace():
                yield statement
                statement = []
            if line:
                statement.append((number, line))
        if statement:
            yield statement

    def _check_version(self, statement: list[Piece]) -> None:
        self._line, line = statement[0]
        words = line.split()
        if len(statement) > 1 or len(words) != 2 or words[0] != "version":
            raise ValueError(f"a grammar begins with the line 'version {VERSION}'")
        if words[1] != str(VERSION):
            raise ValueError(
                f"this is a version {words[1]} grammar, and coreframe reads version {VERSION}; "
                "upgrade coreframe or rewrite the grammar"
            )

    def _read(self, statement: list[Piece]) -> None:
        self._line, line = statement[0]
        heading = _HEADING.fullmatch(line)
        if not heading or heading[1] not in ("tag", "define", *ROLES):
            raise ValueError(
                "expected 'tag', 'define', 'phrase', 'mention' or 'candidate', a name and a "
                "colon; indent a line that continues the one before"
            )
        keyword, name, strategy, rest = heading.groups()
        if strategy and (keyword not in ROLES or strategy not in STRATEGIES):
            raise ValueError(f"unexpected '{strategy}'; a rule may say {', '.join(STRATEGIES)}")
        phrases = {rule.name for rule in self.rules}
        taken = {WORD, DEPENDENT, *self.tags, *self._definitions}
        if name in taken or (keyword not in ROLES and name in phrases):
            raise ValueError(f"the name '{name}' is taken; choose another")
        body = [(self._line, rest), *statement[1:]]
        if keyword == "tag":
            self.tags[name] = self._tag(body)
            return
        reader = PatternReader(body, set(self.tags), phrases, self._definitions)
        try:
            if keyword == "define":
                self._definitions[name] = reader.definition()
            else:
                self.rules.append(Rule(keyword, name, strategy or "nested", reader.pattern()))
        finally:
            self._line = reader.line

    def _tag(self, body: list[Piece]) -> Tag:
        alternatives: Tag = [[]]
        for self._line, line in body:
            for word in line.split():
                if word == "or":
                    alternatives.append([])
                else:
                    condition = parse_condition(word, list(self.tags), self.path.parent)
                    alternatives[-1].append(condition)
        if not all(alternatives):
            raise ValueError("a condition is missing; write one after the colon and each 'or'")
        return alternatives
