"""Lemmas: from a dictionary, or by the best-ranked edit of a word's ending."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

LEMMAS_FILE = "lemmas.json.gz"
_CACHED_WORDS = 50_000
_LONGEST_ENDING = 12
_LIKELY = 3e-4
_AGREEMENT_BONUS = 6.0


def letter_case(form: str) -> str:
    if form[:2].isupper() and len(form) > 1:
        return "XX"
    return "X" if form[:1].isupper() else "x"


@dataclass
class LemmaTables:
    dictionary: dict[str, str]
    """`word UPOS`, or `word UPOS FEATS` for an exception -> lemma."""
    edits: dict[str, list[list[str]]]
    """`UPOS ending` -> the prefix that goes with that ending, and what replaces the ending."""
    irregular: dict[str, list[str]]
    """UPOS -> lemmas with many forms that no edit reaches, such as auxiliaries."""
    known: dict[str, str]
    """Lower-case lemma -> its parts of speech in the treebank, between spaces."""
    listed: dict[str, str]
    """Lower-case lemma -> its classes in word nets and name lists."""
    paradigms: dict[str, list[list[str]]]
    """`UPOS last-letter` -> the commonest inflections of such lemmas, as (drop, add)."""
    keeps_case: dict[str, bool]
    """`case UPOS`, or `case UPOS FEATS` -> whether the lemma keeps the word's capitals."""
    weights: dict[str, float]


class Lemmatiser:
    def __init__(self, tables: LemmaTables, spellings: Mapping[str, str]) -> None:
        self._tables = tables
        self._spellings = spellings
        self._rank = lru_cache(_CACHED_WORDS)(self._ranked)

    def lemmatise(self, forms: Sequence[str], tags: Sequence[str]) -> list[str]:
        """Lemmatise a document. The forms of a name lend each other support for a shared lemma."""
        words = list(zip(forms, tags, strict=True))
        rankings = {word: self._rank(*word) for word in words}
        support: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for (form, _), ranking in rankings.items():
            if form[:1].isupper():
                for lemma, chance in ranking:
                    support[lemma][form] = max(chance, support[lemma].get(form, 0))

        def agreed(form: str, ranking: list[tuple[str, float]]) -> str:
            def score(option: tuple[str, float]) -> float:
                lemma, chance = option
                others = sum(share for other, share in support[lemma].items() if other != form)
                return math.log(chance) + _AGREEMENT_BONUS * min(others, 1.5)

            return max(ranking, key=score)[0]

        chosen = {
            (form, tag): agreed(form, ranking) if tag.startswith("PROPN") else ranking[0][0]
            for (form, tag), ranking in rankings.items()
        }
        return [chosen[word] for word in words]

    def _ranked(self, form: str, tag: str) -> list[tuple[str, float]]:
        """Return the likely lemmas of a word, each with its probability, the best first."""
        tables, lower, upos = self._tables, form.lower(), tag.partition(" ")[0]
        if not any(map(str.isalpha, form)):
            return [(form, 1.0)]
        if found := tables.dictionary.get(f"{lower} {tag}") or tables.dictionary.get(
            f"{lower} {upos}"
        ):
            # The treebanks write the lemma of "CNN" as "Cnn".
            own = form[: len(found)]
            return [(own if own.capitalize() == found and not own.islower() else found, 1.0)]
        case = letter_case(form)
        keeps = tables.keeps_case.get(f"{case} {tag}", tables.keeps_case.get(f"{case} {upos}"))
        cased = form if keeps is not False and len(form) == len(lower) else lower
        scores: dict[str, float] = {}
        edits = list(self.edits(lower, upos))
        for start, end, added in edits:
            features = self.features(lower, tag, case, (start, end, added)) if edits[1:] else ()
            score = sum(filter(None, map(tables.weights.get, features)))
            lemma = cased[start:end] + added
            # A name that was tagged as a common word keeps the capital that it always has.
            if self._spellings.get(lemma) == form[:end] + added:
                lemma = form[:end] + added
            scores[lemma] = scores.get(lemma, 0.0) + math.exp(score)
        total = sum(scores.values())
        likely = [(lemma, odds / total) for lemma, odds in scores.items() if odds > _LIKELY * total]
        return sorted(likely, key=lambda option: -option[1])

    def edits(self, lower: str, upos: str) -> Iterator[tuple[int, int, str]]:
        """Yield each way to a lemma: the part of the word to keep, and what to add."""
        yield 0, len(lower), ""
        for lemma in self._tables.irregular.get(upos, ()):
            yield 0, 0, lemma
        for end in range(max(1, len(lower) - _LONGEST_ENDING), len(lower) + 1):
            for prefix, added in self._tables.edits.get(f"{upos} {lower[end:]}", ()):
                if lower.startswith(prefix) and len(prefix) < end:
                    yield len(prefix), end, added

    def features(self, lower: str, tag: str, case: str, edit: tuple[int, int, str]) -> list[str]:
        start, end, added = edit
        upos = tag.partition(" ")[0]
        lemma = lower[start:end] + added
        if not end:
            return [f"*{lemma} {clue}" for clue in (upos, tag, *(lower[:n] for n in range(1, 7)))]
        name = f"{lower[:start]}|{lower[end:]}|{added}"
        known = self._tables.known.get(lemma, "")
        length = min(len(lemma), 6)
        relatives = 0
        for drop, add in self._tables.paradigms.get(f"{upos} {lemma[-1]}", ()):
            relative = lemma.removesuffix(drop) + add
            relatives += relative != lower and relative in self._spellings
        usual = self._spellings.get(lemma)
        return [
            f"a{name} {upos}",
            f"b{name} {tag}",
            f"c{name} {lower[end - 1]}",
            f"d{name} {lower[max(end - 2, 0) : end]} {upos}",
            f"e{lemma[-1]} {upos} {case}",
            f"f{lemma[-2:]} {upos}",
            f"g{lemma[-3:]} {upos}",
            f"h{lemma[-4:]} {upos}",
            f"i{f' {upos} ' in known} {bool(known)} {upos}",
            f"j{bool(known)} {length}",
            f"k{self._tables.listed.get(lemma, '')} {upos}",
            f"l{usual and letter_case(usual)} {lemma == lower} {upos}",
            f"m{relatives} {upos}",
            f"n{min(relatives, 2)} {length}",
            f"o{lemma[-1]} {tag}",
        ]
