"""What Croatian WordNet says about a noun, and the builder of that lexicon."""

from __future__ import annotations

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from coreframe import UsageError, write_atomically

_VERSION = 1
_SHIPPED = Path(__file__).parent / "lexicons" / "wordnet.json.gz"
_LEVELS = 3  # Higher up, every noun is a kind of every other.


class Sense(NamedTuple):
    """All the senses of a lemma together."""

    category: str = ""
    """The commonest of WordNet's noun classes among them: person, group, location and so on."""
    synsets: Sequence[int] = ()
    hypernyms: Sequence[int] = ()


class WordNet:
    def __init__(self, path: Path) -> None:
        content = json.loads(gzip.decompress(path.read_bytes()))
        if content["version"] != _VERSION:
            raise UsageError(f"{path} has another version; build it with `coreframe lexicon`")
        self._nouns = content["nouns"]

    def sense(self, lemma: str) -> Sense:
        return Sense(*self._nouns.get(lemma, ()))


@cache
def shipped_wordnet() -> WordNet:
    return WordNet(_SHIPPED)


def build(sources: Sequence[Path], output: Path) -> None:
    """Join the Open Multilingual Wordnet's Croatian lemmas to Princeton WordNet's relations."""
    if len(sources) < 3:
        raise UsageError("give the Croatian .tab file, the noun classes, then the hypernym files")
    lemmas, classes, *relations = sources
    category = {row[0]: row[1].removeprefix("noun.") for row in _rows(classes)}
    parents = defaultdict(list)
    for child, parent, *_ in (row for path in relations for row in _rows(path)):
        parents[child].append(parent)
    senses = defaultdict(list)
    for synset, label, *rest in _rows(lemmas):
        if synset in category and label.endswith("lemma") and rest and " " not in rest[0]:
            senses[rest[0].lower()].append(synset)
    if not senses:
        raise UsageError(f"{lemmas} has no noun that {classes} lists; check the order of the files")
    nouns = {}
    for word, synsets in sorted(senses.items()):
        level, above = set(synsets), set[str]()
        for _ in range(_LEVELS):
            level = {parent for synset in level for parent in parents[synset]}
            above |= level
        commonest = Counter(category[synset] for synset in synsets).most_common(1)[0][0]
        own, higher = (
            sorted({int(s.partition("-")[0]) for s in group}) for group in (synsets, above)
        )
        nouns[word] = Sense(commonest, own, higher)
    content = json.dumps({"version": _VERSION, "nouns": nouns}, separators=(",", ":"))
    write_atomically(output, gzip.compress(content.encode(), mtime=0))


def _rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        if "\t" in line and not line.startswith("#"):
            yield line.split("\t")
