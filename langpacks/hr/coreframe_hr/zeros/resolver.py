"""Finds dropped subjects and links them to overt mentions."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from coreframe import Corpus, Document, Layer, Link, Trainable, UsageError
from coreframe.learning import (
    BoostedTrees,
    LexicalScorer,
    fit_held_out,
    load_model,
    save_model,
    sigmoid,
)
from coreframe.pairs import entity_numbers
from coreframe_hr.zeros.gaps import Gaps
from coreframe_hr.zeros.labels import labelled_zeros, zero_before

_KIND, _VERSION = "hr-zeros", 1
_TREES: dict[str, Any] = {"max_iter": 200, "learning_rate": 0.05, "max_features": 0.4}


class ZeroResolver(Trainable):
    """Scores pairs of a subjectless clause and a mention nearby. It changes no other link."""

    requires = frozenset({Layer.MENTIONS, Layer.DESCRIPTIONS, Layer.DEPENDENCIES})
    uses = frozenset({Layer.ENTITIES})
    provides = frozenset({Layer.LINKS})

    def __init__(self, model: Path | None = None, threshold: float = 0.35) -> None:
        self.model = model
        self.threshold = threshold

    def process(self, document: Document) -> None:
        gaps, model = Gaps(document), self._model
        chances = sigmoid(model["trees"].score(gaps.rows(model["words"].score(gaps.words()))))
        order = np.lexsort((-chances, gaps.gap))
        for best in order[np.unique(gaps.gap[order], return_index=True)[1]]:
            if chances[best] >= self.threshold:
                zero = zero_before(gaps.verbs[gaps.gap[best]])
                antecedent = document.mentions[gaps.mention[best]]
                document.links.append(Link(zero, antecedent, "zero_subject", float(chances[best])))

    def train(self, corpus: Corpus, folder: Path) -> dict[str, Any]:
        documents, dropped, corefer = [], [], []
        for example in corpus.examples():
            gaps, zeros = Gaps(example.document), labelled_zeros(example.key)
            entities = np.array([zeros.get(verb.begin, -1) for verb in gaps.verbs], int)
            documents.append(gaps)
            dropped.append(entities >= 0)
            same = entities[gaps.gap] == entity_numbers(example)[gaps.mention]
            corefer.append(same & dropped[-1][gaps.gap])
        words, scores = fit_held_out(LexicalScorer.fit, [g.words() for g in documents], dropped)
        rows = np.concatenate(list(map(Gaps.rows, documents, scores)))
        trees = BoostedTrees.fit(rows, np.concatenate(corefer), seed=corpus.seed, **_TREES)
        path = folder / "zeros.npz"
        save_model(path, _KIND, _VERSION, {"words": words, "trees": trees})
        return {"model": path}

    @cached_property
    def _model(self) -> dict[str, Any]:
        if self.model is None:
            raise UsageError("ZeroResolver has no model; run `coreframe train` first")
        return load_model(self.model, _KIND, _VERSION)
