"""The lexicon from each name to the nouns and nicknames of the entities that bear it."""

from __future__ import annotations

import csv
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from coreframe import InputError
from coreframe.sieves import WordLists
from coreframe_eu.describer import WORDS
from coreframe_eu.lexicons.definitions import defining_nouns, leading_name
from coreframe_eu.lexicons.dump import articles
from coreframe_eu.lexicons.files import lines, table, write_list

_QUALIFIED = re.compile(r"(.+?) \((.+)\)")
_MAX_CONTEXT = 8
_ROLES = {
    "P36": ("", "hiriburu|hiri"),
    "P1376": ("hiriburu|hiri", ""),
    "P17": ("", "herrialde|estatu"),
    "P27": ("", "herrialde|estatu"),
    "P37": ("", "hizkuntza"),
}
"""What the subject and the object of a Wikidata property are."""


def build(sources: Sequence[Path], output: Path) -> None:
    """Names with their nouns and aliases. Sources: pages-articles.xml.bz2, or Wikidata tables."""
    lexicon = _Lexicon(set(WordLists(WORDS)["classes"]))
    for source in sources:
        lexicon.read(source)
    about = (
        "Name, entity, nouns and nicknames, context words. "
        "From Basque Wikipedia, CC BY-SA 4.0, and Wikidata, CC0."
    )
    write_list(output, about, lexicon.rows())


class _Lexicon:
    def __init__(self, nouns: set[str]) -> None:
        self._nouns = nouns
        self._labels: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._context: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._aliases: defaultdict[str, list[str]] = defaultdict(list)

    def read(self, source: Path) -> None:
        if source.name.endswith((".xml", ".xml.bz2")):
            self._read_dump(source)
        elif source.suffix == ".csv":
            self._read_query(source)
        elif source.suffix == ".json":
            self._read_towns(source)
        elif source.suffix == ".tsv":
            self._read_table(source)
        elif source.name.endswith((".txt", ".txt.gz")):
            for sentence in lines(source):
                self._add(leading_name(sentence), defining_nouns(sentence, self._nouns))
        else:
            raise InputError(f"{source}: unknown kind of source; see docs/basque.md#lexicons")

    def rows(self) -> Iterator[list[str]]:
        """An article without a qualifier sorts first, and so wins where context is silent."""
        for title in sorted(self._labels):
            labels = "|".join(self._labels[title])
            context = " ".join(list(self._context[title])[:_MAX_CONTEXT])
            for name in (title.partition(" (")[0], *self._aliases[title]):
                yield [name, title, labels, context]

    def _add(self, title: str, labels: Iterable[str], context: Iterable[str] = ()) -> None:
        labels = [" ".join(label.lower().split()) for label in labels if label]
        if qualified := _QUALIFIED.fullmatch(title):
            context = [*qualified[2].split(), *context]
            if qualified[2].islower():
                labels += defining_nouns(f"{qualified[2]} da", self._nouns)
        if title[:1].isupper() and labels:
            self._labels[title].update(dict.fromkeys(labels))
            self._context[title].update(dict.fromkeys(w for w in context if w.isalpha()))

    def _read_dump(self, source: Path) -> None:
        for article in articles(source):
            if article.redirect:
                self._aliases[article.redirect].append(article.title)
                continue
            # A plural nickname is used as a common noun: gorritxoak, gorritxoek.
            nicknames = [re.sub(r"ak$", "", name) for name in article.nicknames]
            labels = defining_nouns(article.opening, self._nouns) + nicknames
            self._add(article.title, labels, article.links)

    def _read_query(self, source: Path) -> None:
        for row in csv.DictReader(lines(source), restval=""):
            place = [row.get("jaiolekuaLabel", "")]
            self._add(row.get("itemLabel", ""), [row.get("jardueraLabel", "")], place)
            self._add(row.get("countryLabel", ""), ["herrialde", "estatu"])
            self._add(row.get("capitalLabel", ""), ["hiriburu", "hiri"])

    def _read_towns(self, source: Path) -> None:
        try:
            for town in json.loads("".join(lines(source))):
                self._add(town["itemLabel"], ["herri", "udalerri"])
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{source}: give a JSON list of towns with itemLabel") from None

    def _read_table(self, source: Path) -> None:
        """Triples have five columns; titles and openings have the title in the first of two."""
        for row in table(source, 1):
            if len(row) == 5:
                for name, labels in zip(row[2::2], _ROLES.get(row[0], ()), strict=False):
                    self._add(name, labels.split("|"))
            elif ":" not in row[0]:
                self._add(row[0], defining_nouns("".join(row[1:2]), self._nouns))
