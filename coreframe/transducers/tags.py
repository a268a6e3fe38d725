"""Tags: the facts about a word that make up its symbol."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from coreframe.document import Document
from coreframe.errors import UsageError
from coreframe.layers import UD_RELATIONS, UPOS_TAGS
from coreframe.model import Token
from coreframe.wordlists import read_rows

Truths = NDArray[np.bool_]

_CONDITION = re.compile(
    r"(?P<negated>!?)(?P<steps>(?:(?:next|previous|governor|child)\.)*)"
    r"(?P<name>[\w\[\]|]+)(?:(?P<operator>[=~])(?P<value>.+))?"
)


def _direction(token: Token) -> str:
    if token.head is None:
        return "none"
    distance = token.head.index - token.index
    return {1: "next", -1: "previous"}.get(distance) or ("later" if distance > 0 else "earlier")


_ATTRIBUTES: dict[str, Callable[[Token], str]] = {
    "text": lambda token: token.form,
    "form": lambda token: token.form.lower(),
    "lemma": lambda token: token.lower_lemma,
    "upos": lambda token: token.upos,
    "xpos": lambda token: token.xpos,
    "deprel": lambda token: token.deprel,
    "governor": _direction,
}
_ENTITY_ATTRIBUTES = ("entity", "position")
_CLOSED_VALUES = {
    "upos": UPOS_TAGS,
    "deprel": UD_RELATIONS,
    "governor": {"next", "later", "previous", "earlier", "none"},
    "position": {"first", "inside"},
}


@dataclass(frozen=True)
class Condition:
    """One test, such as `!next.upos=NOUN`. Without `accepts`, `name` lists earlier tags."""

    negated: bool
    steps: tuple[str, ...]
    name: str
    accepts: Callable[[str], object] | None


Tag = list[list[Condition]]
"""Alternatives, each of conditions that must all hold."""


def parse_condition(written: str, tags: Sequence[str], folder: Path) -> Condition:
    """Raise ValueError, with the remedy, if the condition is wrong."""
    parts = _CONDITION.fullmatch(written)
    if not parts:
        raise ValueError(f"cannot read '{written}'; write a tag, name=value or name~pattern")
    name, accepts = parts["name"], None
    if not parts["operator"]:
        for tag in name.split("|"):
            if tag not in tags:
                raise ValueError(f"unknown tag '{tag}'; declare it above this line")
    elif name[0].isupper() or name in _ATTRIBUTES or name in _ENTITY_ATTRIBUTES:
        accepts = _test(name, parts["operator"], parts["value"], folder)
    else:
        choices = ", ".join([*_ATTRIBUTES, *_ENTITY_ATTRIBUTES])
        raise ValueError(f"unknown attribute '{name}'; use a UD feature or one of: {choices}")
    return Condition(bool(parts["negated"]), tuple(parts["steps"].split(".")[:-1]), name, accepts)


def _test(name: str, operator: str, value: str, folder: Path) -> Callable[[str], object]:
    if operator == "~":
        try:
            return re.compile(value).search
        except re.error as error:
            raise ValueError(f"'{value}' is not a regular expression: {error}") from None
    if value.startswith("@") and len(value) > 1:
        try:
            values = {row.partition("\t")[0] for row in read_rows(folder / value[1:])}
        except UsageError as error:
            raise ValueError(str(error)) from None
    else:
        values = set((value.lower() if name in ("form", "lemma") else value).split("|"))
    if name in _CLOSED_VALUES:
        for wrong in sorted({v.partition(":")[0] for v in values} - _CLOSED_VALUES[name]):
            choices = ", ".join(sorted(_CLOSED_VALUES[name]))
            raise ValueError(f"unknown {name} '{wrong}'; choose from: {choices}")
    if name == "deprel":
        return lambda found: found in values or found.partition(":")[0] in values
    if name[0].isupper():
        return lambda found: not values.isdisjoint(found.split(","))
    return values.__contains__


class Tagger:
    """Evaluates tags for all the words of a document at once."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._columns: dict[str, tuple[list[str], NDArray[np.intp]]] = {}
        self._truths: dict[str, Truths] = {}
        tokens = document.tokens
        # The index -1 is a place past the last word, where nothing is true.
        own = np.arange(len(tokens))
        sentences = np.array([-1, *(token.sentence for token in tokens), -1])
        self._neighbours = {
            "next": np.where(sentences[2:] == sentences[1:-1], own + 1, -1),
            "previous": np.where(sentences[:-2] == sentences[1:-1], own - 1, -1),
            "governor": np.array([t.head.index if t.head else -1 for t in tokens], dtype=np.intp),
        }

    def table(self, tags: dict[str, Tag]) -> Truths:
        """Return a row for each word and a column for each tag."""
        table = np.zeros((len(tags), len(self._document.tokens)), dtype=np.bool_)
        for truths, (name, alternatives) in zip(table, tags.items(), strict=True):
            for conditions in alternatives:
                met = self._evaluate(conditions[0])
                for condition in conditions[1:]:
                    met = met & self._evaluate(condition)
                truths |= met
            self._truths[name] = truths
        return table.T

    def _evaluate(self, condition: Condition) -> Truths:
        if condition.accepts is None:
            truths = np.any([self._truths[tag] for tag in condition.name.split("|")], axis=0)
        else:
            values, positions = self._column(condition.name)
            truths = np.fromiter(map(bool, map(condition.accepts, values)), np.bool_)[positions]
        for step in reversed(condition.steps):
            padded = np.zeros(len(truths) + 1, dtype=np.bool_)
            if step == "child":
                padded[self._neighbours["governor"][truths]] = True
                truths = padded[:-1]
            else:
                padded[:-1] = truths
                truths = padded[self._neighbours[step]]
        return np.asarray(~truths if condition.negated else truths)

    def _column(self, name: str) -> tuple[list[str], NDArray[np.intp]]:
        if name not in self._columns:
            distinct: dict[str, int] = {}
            positions = [distinct.setdefault(value, len(distinct)) for value in self._values(name)]
            self._columns[name] = list(distinct), np.array(positions, dtype=np.intp)
        return self._columns[name]

    def _values(self, name: str) -> list[str]:
        tokens = self._document.tokens
        if name in _ATTRIBUTES:
            return list(map(_ATTRIBUTES[name], tokens))
        if name not in _ENTITY_ATTRIBUTES:
            return [token.feats.get(name, "") for token in tokens]
        values = [""] * len(tokens)
        for entity in self._document.entities:
            for place, token in enumerate(entity.tokens):
                position = "inside" if place else "first"
                values[token.index] = entity.type if name == "entity" else position
        return values
