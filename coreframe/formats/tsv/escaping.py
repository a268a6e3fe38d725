"""TSV 3's two sets of escapes: one for values, one for the text."""

import re
from functools import cache

ABSENT = "_"
UNSET = "*"

_VALUE_SPECIAL = re.compile(r"[\\\[\]|_;*\t\n]|->")
_VALUE_ESCAPE = re.compile(r"\\([\\\[\]|_;*tn]|->)")
_TEXT_SPECIAL = re.compile(r"[\\\x00-\x0a\x0c-\x1f]")
_TEXT_ESCAPE = re.compile(r"\\([\\tnfrb\x00-\x1f]|u[0-9a-fA-F]{4})")
_LETTERS = {"\t": "t", "\n": "n", "\f": "f", "\r": "r", "\b": "b"}
_CONTROLS = {letter: control for control, letter in _LETTERS.items()}


def _escape(match: re.Match[str]) -> str:
    return "\\" + _LETTERS.get(match[0], match[0])


def _unescape(match: re.Match[str]) -> str:
    if match[1].startswith("u"):
        return chr(int(match[1][1:], 16))
    return _CONTROLS.get(match[1], match[1])


def escape_value(value: object) -> str:
    if value is None:
        return UNSET
    written = str(value).lower() if isinstance(value, bool) else str(value)
    return _VALUE_SPECIAL.sub(_escape, written)


def unescape_value(written: str) -> str | None:
    return None if written in (UNSET, ABSENT) else _VALUE_ESCAPE.sub(_unescape, written)


def escape_text(text: str) -> str:
    return _TEXT_SPECIAL.sub(_escape, text)


def unescape_text(written: str) -> str:
    return _TEXT_ESCAPE.sub(_unescape, written)


@cache
def _separators(separator: str) -> re.Pattern[str]:
    return re.compile(rf"\\.|({re.escape(separator)})", re.DOTALL)


def split(cell: str, separator: str) -> list[str]:
    """Split where the separator is not escaped."""
    if "\\" not in cell:
        return cell.split(separator)
    parts, start = [], 0
    for match in _separators(separator).finditer(cell):
        if match[1]:
            parts.append(cell[start : match.start()])
            start = match.end()
    return [*parts, cell[start:]]


def split_id(entry: str) -> tuple[str, str | None]:
    """Separate `value[3]` into the value and the number that tells stacked spans apart."""
    if entry.endswith("]"):
        *value, last = split(entry, "[")
        if value and last[:-1].isdecimal():
            return "[".join(value), last[:-1]
    return entry, None
