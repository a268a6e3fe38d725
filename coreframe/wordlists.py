"""Word lists: UTF-8 text with an entry on each line, tabs between columns and `#` comments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from coreframe.errors import UsageError
from coreframe.model import plain_form

VERSION = 1
_PAIRED = ("genders", "demonyms", "synonyms")
_OTHER_SEPARATOR = re.compile(r"[^\W\d](?:[,;] *|  +)\w")
_VERSION_LINE = re.compile(r"#\s*version\s+(\S+)\s*$")


def read_lines(path: Path) -> list[str]:
    """Read a resource that people edit, spelt as `Token.form` is."""
    try:
        return plain_form(path.read_text(encoding="utf-8-sig")).split("\n")
    except OSError as error:
        raise UsageError(f"{path}: cannot be read ({error.strerror}); check the path") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path}: is not UTF-8; save it in that encoding") from None


def read_rows(path: Path) -> list[str]:
    """Return a list's entries in lower case. A list that states no version has the first."""
    lines = read_lines(path)
    stated = _VERSION_LINE.match(lines[0])
    if stated and stated[1] != str(VERSION):
        raise UsageError(
            f"{path}, line 1: this is a version {stated[1]} word list, and coreframe reads "
            f"version {VERSION}; build it again or upgrade coreframe"
        )
    rows = [row.lower() for line in lines if (row := line.strip()) and row[0] != "#"]
    paired = path.name.partition(".")[0] in _PAIRED
    for row in rows:
        if "\t" not in row and (paired or _OTHER_SEPARATOR.search(row)):
            number = [line.strip().lower() for line in lines].index(row) + 1
            raise UsageError(f"{path}, line {number}: has no tab; put one between its columns")
    return rows


class WordList:
    """Entries by their first column. The other columns are split only when asked for."""

    def __init__(self, rows: list[str]) -> None:
        self._rows: dict[str, list[str]] = {}
        self._values: dict[str, tuple[str, ...]] = {}
        for row in rows:
            word, _, rest = row.partition("\t")
            self._rows.setdefault(word.rstrip(), []).append(rest)

    def __contains__(self, word: str) -> bool:
        return word in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def rows(self, word: str) -> list[list[str]]:
        """Return the further columns of each line that the word heads."""
        return [[cell.strip() for cell in row.split("\t")] for row in self._rows.get(word, ())]

    def values(self, word: str) -> tuple[str, ...]:
        """Return all that follows the word, on all its lines."""
        if word not in self._rows:
            return ()
        if word not in self._values:
            self._values[word] = tuple(cell for row in self.rows(word) for cell in row if cell)
        return self._values[word]


class WordLists:
    """The lists in some folders: `lists["demonyms"]` joins `demonyms.txt` and `demonyms.*.txt`.

    A list that no folder holds is empty.
    """

    def __init__(self, *folders: Path | None) -> None:
        self._folders = [folder for folder in folders if folder]
        self._loaded: dict[str, WordList] = {}
        for folder in self._folders:
            if not folder.is_dir():
                raise UsageError(f"{folder}: is not a folder; name the folder of the word lists")

    def __getitem__(self, name: str) -> WordList:
        if name not in self._loaded:
            paths = [
                path
                for folder in self._folders
                for pattern in (f"{name}.txt", f"{name}.*.txt")
                for path in sorted(folder.glob(pattern))
            ]
            self._loaded[name] = WordList([row for path in paths for row in read_rows(path)])
        return self._loaded[name]
