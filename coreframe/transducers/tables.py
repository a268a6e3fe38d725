"""Compiles expressions with pyfoma, and keeps the result so that start-up never has to."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from coreframe.files import write_atomically

VERSION = 1
FINAL = "."

Table = list[dict[str, int]]
"""For each state, the next one by letter read or mark written. A final state has `FINAL`."""


def compile_table(expression: str) -> Table:
    from pyfoma.fst import FST

    states = [FST.re(expression).initialstate]
    numbers = {states[0]: 0}
    table: Table = []
    for state in states:
        row = {FINAL: 0} if state.finalweight != float("inf") else {}
        for label, (transition,) in sorted(state.transitions.items()):
            if transition.targetstate not in numbers:
                numbers[transition.targetstate] = len(states)
                states.append(transition.targetstate)
            row[label[-1]] = numbers[transition.targetstate]
        table.append(row)
    return table


def load_tables(grammar: Path, expressions: Sequence[str]) -> list[Table]:
    """Take each table from beside the grammar, or the user's cache, or else compile it."""
    shipped = _read(shipped_path(grammar))
    return [shipped.get(_key(expression)) or _cached(expression) for expression in expressions]


def save_tables(path: Path, expressions: Sequence[str], tables: Sequence[Table]) -> None:
    content = {"version": VERSION, "tables": dict(zip(map(_key, expressions), tables, strict=True))}
    write_atomically(path, json.dumps(content, separators=(",", ":")).encode() + b"\n")


def shipped_path(grammar: Path) -> Path:
    return grammar.with_name(grammar.name + ".json")


def _key(expression: str) -> str:
    return hashlib.sha256(expression.encode()).hexdigest()[:24]


def _cached(expression: str) -> Table:
    home = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111
    path = home / "coreframe" / "transducers" / f"{_key(expression)}.json"
    table = _read(path).get(_key(expression))
    if table is None:
        table = compile_table(expression)
        with suppress(OSError):
            save_tables(path, [expression], [table])
    return table


def _read(path: Path) -> dict[str, Table]:
    """A file that is missing, damaged or of another version only costs a compilation."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        content = json.loads(path.read_bytes())
        if content["version"] == VERSION:
            return dict(content["tables"])
    return {}
