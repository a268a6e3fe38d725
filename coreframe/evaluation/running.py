"""Runs a pipeline on a key from which the labels are removed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from coreframe.document import Document
from coreframe.errors import UsageError
from coreframe.evaluation.comparison import Scoring, scored_entities
from coreframe.evaluation.scoring import Evaluation, evaluate
from coreframe.layers import Layer
from coreframe.model import Chain

if TYPE_CHECKING:
    from coreframe.pipeline import Pipeline

Start = Literal["text", "tokens", "mentions"]


def respond(
    pipeline: Pipeline,
    keys: Sequence[Document],
    start: Start = "tokens",
    scoring: Scoring | None = None,
    min_score: float = 0.0,
) -> list[Document]:
    """Return the pipeline's response to each key, which stays as it is.

    From `text` the pipeline sees nothing else; from `tokens`, whatever analysis the key has; from
    `mentions`, also the spans that `scoring` counts in the key.
    """
    documents = [_question(key, start, scoring or Scoring()) for key in keys]
    existing = "mentions" if start == "mentions" else "replace"
    pipeline.process_batch(documents, existing=existing, layers="all", min_score=min_score)
    return documents


def ablation(
    pipeline: Pipeline,
    keys: Sequence[Document],
    start: Start = "tokens",
    scoring: Scoring | None = None,
    min_score: float = 0.0,
) -> Iterator[tuple[str, Evaluation]]:
    """Score the pipeline as it grows: yield the name of each added step, and the scores so far."""
    steps = _growing(pipeline)
    if not steps:
        raise UsageError("the pipeline makes no links, so there is nothing to ablate")
    scoring = scoring or Scoring()
    analysed = [_question(key, start, scoring) for key in keys]
    pipeline.analyse(analysed)
    after_analysis: Start = "tokens" if start == "text" else start
    for name, shorter in steps:
        responses = respond(shorter, analysed, after_analysis, min_score=min_score)
        yield name, evaluate(keys, responses, scoring)


def _growing(pipeline: Pipeline) -> list[tuple[str, Pipeline]]:
    steps = []
    for position, annotator in enumerate(pipeline.annotators):
        if Layer.LINKS in annotator.provides:
            before = pipeline.annotators[:position]
            whole = [(type(annotator).__name__, annotator)]
            stages = annotator.stages() if hasattr(annotator, "stages") else whole
            steps += [(name, pipeline.with_annotators([*before, cut])) for name, cut in stages]
    return steps


def _question(key: Document, start: Start, scoring: Scoring) -> Document:
    if start == "text":
        return Document(key.text, key.id)
    document = key.unlabelled()
    if start == "mentions":
        entities = scored_entities(
            key, singletons=scoring.key_singletons, zeros=scoring.zeros == "include"
        )
        spans = sorted({(mention.begin, mention.end) for entity in entities for mention in entity})
        document.chains = [Chain([document.given_mention(*span)]) for span in spans]
    return document
