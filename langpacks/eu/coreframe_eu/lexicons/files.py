"""Reading sources and writing lists."""

from __future__ import annotations

import gzip
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from coreframe import InputError, plain_form, write_atomically


def lines(source: Path) -> Iterator[str]:
    opener = gzip.open if source.suffix == ".gz" else open
    try:
        with opener(source, "rt", encoding="utf-8-sig") as file:
            yield from (plain_form(line.rstrip("\n")) for line in file if line.strip())
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise InputError(f"{source}: cannot be read ({error}); give a UTF-8 text file") from None


def table(source: Path, columns: int) -> Iterator[list[str]]:
    for line in lines(source):
        if not line.startswith("#"):
            row = [cell.strip() for cell in line.split("\t")]
            if len(row) < columns:
                raise InputError(
                    f"{source}: the line '{line[:40]}' has too few columns; "
                    f"give {columns}, with tabs between them"
                )
            yield row


def write_list(output: Path, about: str, rows: Iterable[Sequence[str]]) -> None:
    entries = list(dict.fromkeys("\t".join(row).rstrip("\t").lower() for row in rows))
    if not entries:
        raise InputError(f"the sources hold nothing for {output}; see docs/basque.md#lexicons")
    write_atomically(output, "\n".join(["# version 1", f"# {about}", *entries, ""]).encode())
