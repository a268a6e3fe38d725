"""The coreference metrics, as Pradhan et al. (2014) define them for predicted mentions.

Each is computed from the sizes of the entities and of their overlaps, never from pairs of
mentions, so that time is linear in the document.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from coreframe.evaluation.assignment import best_assignment


@dataclass(frozen=True)
class Score:
    """Each value is from 0 to 1."""

    recall: float
    precision: float
    f1: float


class Counts(NamedTuple):
    """The parts of a score that add up over documents."""

    recalled: float
    wanted: float
    correct: float
    offered: float

    def score(self) -> Score:
        recall = self.recalled / self.wanted if self.wanted else 0.0
        precision = self.correct / self.offered if self.offered else 0.0
        total = recall + precision
        return Score(recall, precision, 2 * recall * precision / total if total else 0.0)


def count(
    key: Sequence[int], response: Sequence[int], overlaps: Mapping[tuple[int, int], int]
) -> dict[str, Counts]:
    """Count one document, from the entities' sizes and the mentions each pair of them shares."""
    common, wanted, offered = sum(overlaps.values()), sum(key), sum(response)
    links = common - len(overlaps)
    best_mentions = best_assignment(overlaps)
    best_entities = best_assignment(
        {(k, r): 2 * shared / (key[k] + response[r]) for (k, r), shared in overlaps.items()}
    )
    return {
        "mentions": Counts(common, wanted, common, offered),
        "muc": Counts(links, wanted - len(key), links, offered - len(response)),
        "bcub": Counts(
            sum(shared**2 / key[k] for (k, _), shared in overlaps.items()),
            wanted,
            sum(shared**2 / response[r] for (_, r), shared in overlaps.items()),
            offered,
        ),
        "ceafm": Counts(best_mentions, wanted, best_mentions, offered),
        "ceafe": Counts(best_entities, len(key), best_entities, len(response)),
    } | _count_pairs(key, response, overlaps)


def _pairs(sizes: Iterable[int]) -> int:
    return sum(size * (size - 1) // 2 for size in sizes)


def _count_pairs(
    key: Sequence[int], response: Sequence[int], overlaps: Mapping[tuple[int, int], int]
) -> dict[str, Counts]:
    in_key: Counter[int] = Counter()
    in_response: Counter[int] = Counter()
    for (k, r), shared in overlaps.items():
        in_key[k] += shared
        in_response[r] += shared
    joined = _pairs(overlaps.values())
    joined_by_either = _pairs(in_key.values()) + _pairs(in_response.values()) - joined
    apart = _pairs([in_key.total()]) - joined_by_either
    return {
        "joined": Counts(joined, _pairs(key), joined, _pairs(response)),
        "apart": Counts(
            apart,
            _pairs([sum(key)]) - _pairs(key),
            apart,
            _pairs([sum(response)]) - _pairs(response),
        ),
    }


def scores(totals: Mapping[str, Counts]) -> dict[str, Score]:
    """Turn the counts of a corpus into its scores."""
    result = {name: totals[name].score() for name in ("mentions", "muc", "bcub", "ceafm", "ceafe")}
    # BLANC leaves out a kind of pair that the key does not have.
    result["blanc"] = _mean([totals[n].score() for n in ("joined", "apart") if totals[n].wanted])
    result["conll"] = _mean([result[name] for name in ("muc", "bcub", "ceafe")])
    return result | {name: totals[name].score() for name in totals if name.startswith("zero_")}


def _mean(parts: Sequence[Score]) -> Score:
    size = len(parts) or 1
    return Score(
        sum(part.recall for part in parts) / size,
        sum(part.precision for part in parts) / size,
        sum(part.f1 for part in parts) / size,
    )
