"""Mention detection by generous rules and a learned scorer."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from coreframe import Annotator, Corpus, Document, Layer, Trainable, UsageError
from coreframe.learning import (
    BoostedTrees,
    Floats,
    Integers,
    LexicalScorer,
    fit_held_out,
    load_model,
    save_model,
    sigmoid,
)
from coreframe_hr.mentions.detector import Detector
from coreframe_hr.mentions.phrases import Phrases, Span, nested
from coreframe_hr.mentions.proposals import propose
from coreframe_hr.mentions.span_features import SpanFeatures
from coreframe_hr.wordnet import shipped_wordnet

_KIND, _VERSION = "hr-mentions", 1
_TREES: dict[str, Any] = {
    "max_iter": 200,
    "learning_rate": 0.1,
    "max_leaf_nodes": 40,
    "max_features": 0.3,
    "max_bins": 63,
}


@dataclass
class _Proposals:
    spans: list[Span]
    rows: Floats
    head_words: list[list[str]]
    edge_words: list[list[str]]
    head_of: Integers
    """For each span, its head's position in `head_words`."""

    @classmethod
    def of(cls, document: Document) -> _Proposals:
        phrases = Phrases(document)
        spans = propose(phrases)
        features = SpanFeatures(document, phrases, spans, shipped_wordnet())
        head_of = np.unique(np.array([span.head for span in spans], int), return_inverse=True)[1]
        head_words = list(features.head_words().values())
        return cls(spans, features.rows(), head_words, features.edge_words(), head_of)

    def table(self, head_scores: Floats, edge_scores: Floats) -> Floats:
        best = np.full(len(self.head_words), -np.inf)
        np.maximum.at(best, self.head_of, edge_scores)
        scores = [head_scores[self.head_of], edge_scores, edge_scores - best[self.head_of]]
        return np.column_stack([self.rows, np.array(scores, np.float32).T])


class LearnedDetector(Trainable):
    """Keeps the likeliest extent of each phrase that has some chance to corefer."""

    requires = Detector.requires
    uses = frozenset({Layer.ENTITIES})
    provides = Detector.provides

    def __init__(self, model: Path | None = None, threshold: float = 0.08) -> None:
        self.model = model
        self.threshold = threshold

    def process(self, document: Document) -> None:
        found, model = _Proposals.of(document), self._model
        table = found.table(
            model["heads"].score(found.head_words), model["edges"].score(found.edge_words)
        )
        _select(document, found.spans, sigmoid(model["trees"].score(table)), self.threshold)

    def train(self, corpus: Corpus, folder: Path) -> dict[str, Any]:
        proposals, labels, head_labels = [], [], []
        for example in corpus.progress(corpus.examples(), "proposing mentions"):
            found, tokens = _Proposals.of(example.document), example.document.tokens
            key = {(m.begin, m.end) for chain in example.key.chains for m in chain}
            right = [(tokens[s.first].begin, tokens[s.last].end) in key for s in found.spans]
            proposals.append(found)
            labels.append(np.array(right, bool))
            head_labels.append(np.bincount(found.head_of, labels[-1]) > 0)
        fit_lexical = partial(LexicalScorer.fit, c=0.1, min_count=3)
        heads, head_scores = fit_held_out(
            fit_lexical, [p.head_words for p in proposals], head_labels
        )
        edges, edge_scores = fit_held_out(fit_lexical, [p.edge_words for p in proposals], labels)
        tables = list(map(_Proposals.table, proposals, head_scores, edge_scores))
        fit_trees = partial(BoostedTrees.fit, seed=corpus.seed, **_TREES)
        trees, scores = fit_held_out(fit_trees, tables, labels)
        scored = zip(corpus.keys, proposals, map(sigmoid, scores), strict=True)
        corpus.stand_in(_HeldOut({k.text: (p.spans, s) for k, p, s in scored}, self.threshold))
        path = folder / "mentions.npz"
        parts = {"heads": heads, "edges": edges, "trees": trees}
        save_model(path, _KIND, _VERSION, parts)
        return {"model": path}

    @cached_property
    def _model(self) -> dict[str, Any]:
        if self.model is None:
            raise UsageError("LearnedDetector has no model; run `coreframe train` first")
        return load_model(self.model, _KIND, _VERSION)


class _HeldOut(Annotator):
    """Detects in each training text what a model that never saw that text would."""

    provides = Detector.provides

    def __init__(self, scored: dict[str, tuple[list[Span], Floats]], threshold: float) -> None:
        self.scored = scored
        self.threshold = threshold

    def process(self, document: Document) -> None:
        _select(document, *self.scored[document.text], self.threshold)


def _select(document: Document, spans: list[Span], chances: Floats, threshold: float) -> None:
    tokens = document.tokens
    best: dict[tuple[int, bool], Span] = {}
    chance = dict(zip(spans, chances.tolist(), strict=True))
    for span in sorted(spans, key=chance.__getitem__, reverse=True):
        # A name stays in any case: its next mention may be many pages away.
        if chance[span] >= threshold or (tokens[span.head].upos == "PROPN" and chance[span] > 0.02):
            best.setdefault((span.head, span.coordinated), span)
    for span in nested(best.values()):
        mention = document.mention(tokens[span.first : span.last + 1], tokens[span.head])
        mention.confidence = chance[span]
        document.mentions.append(mention)
