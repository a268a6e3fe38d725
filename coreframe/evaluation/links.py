"""Judges single links: which are wrong, which are missing, and what a threshold would do."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from coreframe.evaluation.comparison import Comparison, Side, entity_numbers, is_zero
from coreframe.evaluation.scoring import Evaluation, corpus_scores, count_entities
from coreframe.groups import Groups
from coreframe.layers import Layer
from coreframe.model import Kind, Link, Mention, text_order

UNKNOWN = "unknown"
THRESHOLDS = (0.0, 0.3, 0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98)
_KINDS = {"PROPN": Kind.NAME, "PRON": Kind.PRONOUN, "DET": Kind.PRONOUN, "ADV": Kind.ADVERB}


@dataclass(frozen=True)
class LinkError:
    """A wrong link, with the response's mentions, or a missed one, with the key's."""

    error: Literal["wrong", "missed"]
    document: str
    anaphor: Mention
    antecedent: Mention
    kind: str
    """The anaphor's."""
    cause: str
    source: str | None = None
    score: float | None = None


@dataclass(frozen=True)
class Threshold:
    """What is left of a response without the links that score below `min_score`."""

    min_score: float
    links: int
    precision: float
    """The share of those links whose ends are in one entity of the key."""
    recall: float
    """The share of the key's links that the chains recover: MUC's recall."""
    conll: float


def response_links(comparison: Comparison) -> Iterator[Link]:
    """Yield the strongest links that hold each scored entity together, one fewer than its mentions.

    Where the response records none, a mention is linked to the one before it.
    """
    entities = comparison.response.entities
    number = entity_numbers(entities)
    stated = [*(m.link for m in number if m.link), *comparison.response.document.links]
    recorded = [
        link for link in stated if number.get(link.anaphor, -1) == number.get(link.antecedent)
    ]
    recorded.sort(key=lambda link: -link.score)
    assumed = [Link(b, a, UNKNOWN) for entity in entities for a, b in pairwise(entity)]
    groups = Groups[Mention]()
    return (link for link in recorded + assumed if groups.join(link.antecedent, link.anaphor))


def link_table(evaluation: Evaluation, thresholds: Iterable[float] = THRESHOLDS) -> list[Threshold]:
    """Show what each `min_score` would do to a response that was made with none."""
    documents = [(c, list(response_links(c))) for c in evaluation.comparisons]
    table = []
    for threshold in thresholds:
        counts, verdicts = [], []
        for comparison, links in documents:
            groups = Groups[Mention]()
            for link in links:
                if link.score >= threshold:
                    groups.join(link.antecedent, link.anaphor)
                    verdicts.append(comparison.corefer(link.anaphor, link.antecedent))
            least = 1 if comparison.scoring.response_singletons else 2
            mentions = (m for entity in comparison.response.entities for m in entity)
            entities = [entity for entity in groups.partition(mentions) if len(entity) >= least]
            counts.append(count_entities(comparison, entities))
        scores = corpus_scores(counts)
        precision = sum(verdicts) / len(verdicts) if verdicts else 0.0
        table.append(
            Threshold(threshold, len(verdicts), precision, scores["muc"].recall, scores["conll"].f1)
        )
    return table


def link_errors(evaluation: Evaluation) -> list[LinkError]:
    """List the wrong and the missed links, document by document."""
    return [error for c in evaluation.comparisons for error in document_errors(c)]


def document_errors(comparison: Comparison) -> list[LinkError]:
    return [
        error
        for errors in (_wrong(comparison), _missed(comparison))
        for error in sorted(errors, key=lambda error: text_order(error.anaphor))
    ]


def _wrong(comparison: Comparison) -> Iterator[LinkError]:
    for link in response_links(comparison):
        if link.anaphor not in comparison.twins:
            cause = "anaphor not in the key"
        elif link.antecedent not in comparison.twins:
            cause = "antecedent not in the key"
        elif not comparison.corefer(link.anaphor, link.antecedent):
            cause = "different entities"
        else:
            continue
        yield LinkError(
            "wrong",
            comparison.key.document.id,
            link.anaphor,
            link.antecedent,
            _kind(comparison, comparison.response, link.anaphor),
            cause,
            link.source,
            None if link.source == UNKNOWN else link.score,
        )


def _missed(comparison: Comparison) -> Iterator[LinkError]:
    """Each piece into which the response breaks an entity, after the first, is one missed link."""
    response = comparison.response
    number = entity_numbers(response.entities)
    piece = {twin: number[mention] for mention, twin in comparison.twins.items()}
    # A mention that was found and left alone may be in no chain.
    candidates = [
        *(m for chain in response.document.chains for m in chain),
        *response.document.mentions,
    ]
    found = {twin: m for m, twin in comparison.match(dict.fromkeys(candidates)).items()}
    for entity in comparison.key.entities:
        reached = {piece.get(entity[0])}
        for antecedent, anaphor in pairwise(entity):
            if anaphor in piece and piece[anaphor] in reached:
                continue
            reached.add(piece.get(anaphor))
            if anaphor in found:
                cause = "not linked" if antecedent in found else "antecedent not found"
                kind = _kind(comparison, response, found[anaphor])
            else:
                cause, kind = "anaphor not found", _kind(comparison, comparison.key, anaphor)
            yield LinkError("missed", comparison.key.document.id, anaphor, antecedent, kind, cause)


def _kind(comparison: Comparison, side: Side, mention: Mention) -> str:
    """Take a pipeline's own description, or else judge by the tag of the head on either side."""
    if is_zero(mention):
        return Kind.ZERO
    if Layer.DESCRIPTIONS in side.document.layers:
        return mention.kind
    for tagged in (comparison.key, comparison.response):
        head = tagged.head_at(side.span(mention))
        if head and head.upos:
            kind = _KINDS.get(head.upos, Kind.NOMINAL)
            return Kind.POSSESSIVE if kind is Kind.PRONOUN and "Poss" in head.feats else kind
    return UNKNOWN
