"""Lists from Basque WordNet, in the Open Multilingual Wordnet's tab format."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from coreframe import UsageError
from coreframe_eu.lexicons.files import table, write_list

_CREDIT = "From Basque WordNet (MCR 3.0, Pociello et al.), CC BY 3.0"
_LEVELS = 3


def synonyms(sources: Sequence[Path], output: Path) -> None:
    """Nouns that share a synset. Source: wn-data-eus.tab."""
    found: dict[str, set[str]] = defaultdict(set)
    for source in sources:
        for nouns in _synsets(source).values():
            for noun in nouns:
                found[noun] |= {other for other in nouns if other != noun}
    write_list(output, f"A noun, then its synonyms. {_CREDIT}.", _rows(found))


def hypernyms(sources: Sequence[Path], output: Path) -> None:
    """Each noun's hypernyms, three levels up. Sources: wn-data-eus.tab, then synset pairs."""
    synsets, parents = _with_relation(sources)
    found: dict[str, set[str]] = defaultdict(set)
    for synset, nouns in synsets.items():
        level = {synset}
        for _ in range(_LEVELS):
            level = {parent for child in level for parent in parents.get(child, ())}
            for noun in nouns:
                found[noun] |= {word for above in level for word in synsets.get(above, ())} - {noun}
    about = f"A noun, then its hypernyms. {_CREDIT}, and Princeton WordNet 3.0."
    write_list(output, about, _rows(found))


def classes(sources: Sequence[Path], output: Path) -> None:
    """Each noun's classes, one for each sense. Sources: wn-data-eus.tab, then synset classes."""
    synsets, names = _with_relation(sources)
    found: dict[str, list[str]] = defaultdict(list)
    for synset, nouns in synsets.items():
        for noun in nouns:
            found[noun] += [name.removeprefix("noun.") for name in names.get(synset, ())]
    about = f"A noun, then the class of each sense. {_CREDIT}, and Princeton WordNet 3.0."
    write_list(output, about, ([noun, *sorted(found[noun])] for noun in sorted(found)))


def _synsets(source: Path) -> dict[str, list[str]]:
    """Heads are single words, so phrases are left out."""
    synsets = defaultdict(list)
    for synset, kind, word, *_ in table(source, 3):
        if synset.endswith("-n") and kind.endswith("lemma") and word.replace("-", "").isalpha():
            synsets[synset].append(word.lower())
    return synsets


def _with_relation(sources: Sequence[Path]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    if len(sources) < 2:
        raise UsageError("give the wordnet first, then a table of two columns about its synsets")
    relation = defaultdict(list)
    for source in sources[1:]:
        for synset, value, *_ in table(source, 2):
            relation[synset].append(value)
    return _synsets(sources[0]), relation


def _rows(found: dict[str, set[str]]) -> list[list[str]]:
    return [[word, *sorted(found[word])] for word in sorted(found) if found[word]]
