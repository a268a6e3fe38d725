"""Scores a corpus."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from coreframe.document import Document
from coreframe.evaluation import metrics
from coreframe.evaluation.alignment import pair_documents
from coreframe.evaluation.comparison import Comparison, Entities, Scoring, is_zero
from coreframe.evaluation.metrics import Counts, Score


class Evaluation:
    """The scores of a response: `evaluation["muc"].f1`, or `evaluation.conll`.

    The names are mentions, muc, bcub, ceafm, ceafe, blanc and conll, and with zero-width mentions
    scored apart also zero_mentions and zero_links.
    """

    def __init__(self, comparisons: Sequence[Comparison]) -> None:
        self.comparisons = comparisons
        self.counts = [_count_document(comparison) for comparison in comparisons]
        self.scores = corpus_scores(self.counts)

    def __getitem__(self, metric: str) -> Score:
        return self.scores[metric]

    def __repr__(self) -> str:
        return f"<Evaluation {' '.join(f'{n} {100 * s.f1:.2f}' for n, s in self.scores.items())}>"

    @property
    def conll(self) -> float:
        """The mean F1 of MUC, B³ and CEAFe."""
        return self.scores["conll"].f1


def evaluate(
    keys: Iterable[Document], responses: Iterable[Document], scoring: Scoring | None = None
) -> Evaluation:
    """Score the chains of `responses` against those of `keys`. Neither is changed."""
    pairs = pair_documents(list(keys), list(responses))
    return Evaluation([Comparison(key, response, scoring or Scoring()) for key, response in pairs])


def corpus_scores(documents: Sequence[dict[str, Counts]]) -> dict[str, Score]:
    return metrics.scores(
        {
            name: Counts(*map(sum, zip(*(counts[name] for counts in documents), strict=True)))
            for name in documents[0]
        }
    )


def count_entities(comparison: Comparison, entities: Entities) -> dict[str, Counts]:
    """Count one grouping of the response's mentions."""
    overlaps = Counter(
        (in_key, number)
        for number, entity in enumerate(entities)
        for mention in entity
        if (in_key := comparison.entity_of(mention)) is not None
    )
    return metrics.count(
        list(map(len, comparison.key.entities)), list(map(len, entities)), overlaps
    )


def _count_document(comparison: Comparison) -> dict[str, Counts]:
    counts = count_entities(comparison, comparison.response.entities)
    if comparison.scoring.zeros == "apart":
        whole = replace(comparison.scoring, zeros="include")
        counts |= _count_zeros(
            Comparison(comparison.key.document, comparison.response.document, whole)
        )
    return counts


def _count_zeros(comparison: Comparison) -> dict[str, Counts]:
    """A zero is resolved if the key agrees with the last overt mention before it in its chain.

    Where there is none before it, the first after it counts.
    """
    wanted = wanted_links = found = offered = offered_links = resolved = 0
    for entity in comparison.key.entities:
        zeros = sum(map(is_zero, entity))
        wanted += zeros
        wanted_links += zeros if zeros < len(entity) else 0
    for entity in comparison.response.entities:
        overt = next((mention for mention in entity if not is_zero(mention)), None)
        for mention in entity:
            if not is_zero(mention):
                overt = mention
                continue
            offered += 1
            found += mention in comparison.twins
            if overt:
                offered_links += 1
                resolved += comparison.corefer(mention, overt)
    return {
        "zero_mentions": Counts(found, wanted, found, offered),
        "zero_links": Counts(resolved, wanted_links, resolved, offered_links),
    }
