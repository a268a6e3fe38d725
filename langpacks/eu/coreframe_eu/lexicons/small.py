"""The short lists."""

from __future__ import annotations

import csv
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from coreframe_eu.lexicons.files import lines, table, write_list

_GENDERS = {"gizonezkoa": "Masc", "emakumezkoa": "Fem"}
_CLEAR_MAJORITY = 0.9


def genders(sources: Sequence[Path], output: Path) -> None:
    """First names with gender. Sources: Wikidata CSV with itemLabel, sexua_edo_generoaLabel."""
    people = {
        (row.get("itemLabel") or "", _GENDERS.get(row.get("sexua_edo_generoaLabel") or ""))
        for source in sources
        for row in csv.DictReader(lines(source))
    }
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, gender in people:
        first, _, rest = name.partition(" ")
        if gender and rest and first.isalpha():
            counts[first][gender] += 1
    rows = [
        (name, gender)
        for name, seen in sorted(counts.items())
        for gender, count in seen.items()
        if count >= _CLEAR_MAJORITY * seen.total()
    ]
    write_list(output, "A first name, then its gender. From Wikidata, CC0.", rows)


def demonyms(sources: Sequence[Path], output: Path) -> None:
    """Attested demonyms. Source: a table of code, country, demonym, dictionaries, frequency."""
    rows = [
        (demonym, country)
        for source in sources
        for _, country, demonym, *evidence in table(source, 3)
        if demonym != "demonym" and any(cell not in ("", "0") for cell in evidence)
    ]
    about = "A demonym, then its country. Country names from CLDR, Unicode License v3."
    write_list(output, about, sorted(rows))


def merged(sources: Sequence[Path], output: Path) -> None:
    """The entries of several lists, sorted and without repeats. Sources: word lists."""
    rows = sorted(row for source in sources for row in table(source, 1))
    write_list(output, "Merged from " + ", ".join(source.name for source in sources), rows)
