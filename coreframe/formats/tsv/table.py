"""Cuts a TSV 3 file into its header, text and rows."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field

from coreframe.errors import InputError
from coreframe.formats.tsv.escaping import unescape_text, unescape_value
from coreframe.formats.tsv.header import Kind, TsvLayer, parse_layer
from coreframe.limits import MAX_CHARACTERS, too_large

_ROW = re.compile(r"(\d{1,9}-\d{1,9}(?:\.\d{1,9})?)\t(\d{1,10})-(\d{1,10})\t")


@dataclass(slots=True)
class Row:
    """A token, or a part of one. Offsets count UTF-16 code units."""

    line: int
    address: str
    begin: int
    end: int
    word: str
    cells: list[str]

    @property
    def is_token(self) -> bool:
        return "." not in self.address


@dataclass
class Block:
    """A sentence."""

    id: str | None = None
    lines: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    begin: int = 0
    end: int = 0


def at_line(line: int, problem: object) -> InputError:
    return InputError(f"line {line}: {problem}; mend it, or export the document again")


class Table:
    def __init__(self, content: str) -> None:
        self.layers: list[TsvLayer] = []
        self.blocks: list[Block] = []
        self.comments = 0
        self._open = Block()
        self._width = 0
        lines = re.split(r"\r?\n" if "\n" in content else "\r", content)
        start = next((n for n, line in enumerate(lines) if line.strip()), 0)
        if not lines[start].startswith("#FORMAT=WebAnno TSV 3"):
            raise InputError("not WebAnno TSV 3, which begins with #FORMAT=WebAnno TSV 3")
        for number, line in enumerate(lines[start + 1 :], start + 2):
            try:
                self._take(number, line)
            except InputError as error:
                raise at_line(number, error) from None
        if self._open.lines and not self._open.rows:
            raise at_line(len(lines), "the last sentence has no tokens")
        self.text = self._join()

    def _take(self, number: int, line: str) -> None:
        if line.startswith(("#Text=", "#Sentence.id=")):
            if self._open.rows:
                self._open = Block()
            # A real tab is escaped, so these are a spreadsheet's padding.
            key, _, value = line.rstrip("\t").partition("=")
            if key == "#Text":
                self._open.lines.append(unescape_text(value))
            else:
                self._open.id = unescape_text(value)
        elif line.startswith(tuple(kind.value for kind in Kind)):
            layer = parse_layer(line)
            if self.blocks or any(other.type == layer.type for other in self.layers):
                raise InputError(f"{layer.type} must be declared once, before the first sentence")
            self.layers.append(layer)
            self._width += layer.width
        elif line.startswith("#FORMAT="):
            raise InputError("a second document begins, and a TSV file holds one")
        elif line.startswith("#"):
            self.comments += 1
        elif line.strip():
            self._take_row(number, line)

    def _take_row(self, number: int, line: str) -> None:
        match = _ROW.match(line)
        if not match:
            raise InputError("expected a token's number, its offsets and its text, between tabs")
        word, *cells = line[match.end() :].removesuffix("\t").split("\t")
        if len(cells) < self._width or any(cell.strip() for cell in cells[self._width :]):
            raise InputError(f"the header calls for {self._width} columns, not {len(cells)}")
        row = Row(number, match[1], int(match[2]), int(match[3]), word, cells[: self._width])
        if row.begin > row.end:
            raise InputError("the token ends before it begins")
        if row.end > 2 * MAX_CHARACTERS:
            raise too_large(MAX_CHARACTERS, "characters")
        if not self._open.rows:
            if not self._open.lines:
                raise InputError("the sentence has no #Text= line")
            self.blocks.append(self._open)
        self._open.rows.append(row)

    def _join(self) -> str:
        """Put each sentence at its offset. The file does not hold what lay between them."""
        units = bytearray()
        for block in self.blocks:
            first = next((row for row in block.rows if row.is_token), block.rows[0])
            if 2 * first.begin < len(units):
                raise at_line(first.line, "the sentence begins inside the one before it")
            units += b" \0" * (first.begin - len(units) // 2)
            units += _encode("\n".join(block.lines))
            block.begin, block.end = first.begin, len(units) // 2
            for row in block.rows:
                if row.is_token:
                    _check_word(row, _decode(units[2 * row.begin : 2 * row.end]))
        return _decode(units)


def _encode(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def _decode(units: bytearray) -> str:
    return units.decode("utf-16-le", "surrogatepass")


def _check_word(row: Row, covered: str) -> None:
    if covered == row.word:
        return
    spellings = (row.word, unescape_value(row.word) or "", unescape_text(row.word))
    if not any(spelling.split() == covered.split() for spelling in spellings):
        decomposed = not unicodedata.is_normalized("NFC", row.word)
        cause = " (were its accents decomposed after export?)" if decomposed else ""
        raise at_line(
            row.line, f"the token is {row.word!r}, but its offsets cover {covered!r}{cause}"
        )
