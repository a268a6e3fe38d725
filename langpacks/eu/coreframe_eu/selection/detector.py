"""Scores the grammar's proposals, and keeps the best that do not cross."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from coreframe import Annotator, Corpus, Document, Layer, Trainable, UsageError
from coreframe.learning import (
    BoostedTrees,
    Floats,
    LexicalScorer,
    Network,
    fit_held_out,
    load_model,
    save_model,
    sigmoid,
)
from coreframe.transducers import GrammarDetector, without_crossing
from coreframe_eu.selection.candidates import Candidates
from coreframe_eu.selection.cues import QUESTIONS, WordScorer, answers, word_cues

_KIND, _VERSION = "Basque mention scorer", 1
_PACK = Path(__file__).parents[1]
_TREES = {"max_iter": 180, "learning_rate": 0.1, "max_features": 0.25, "max_bins": 63}


class ScoredDetector(GrammarDetector, Trainable):
    """Three steps: scores for words, scores for spans, then each span against its rivals."""

    def __init__(
        self,
        grammar: Path = _PACK / "mentions.grammar",
        model: Path = _PACK / "models" / "mentions.npz",
        threshold: float = 0.4,
    ) -> None:
        super().__init__(grammar)
        self.model = model
        self.threshold = threshold

    @cached_property
    def _scorers(self) -> dict[str, Any]:
        scorers = load_model(self.model, _KIND, _VERSION)
        if scorers["names"] != self._names():
            raise UsageError(
                f"{self.model} was trained with other tags or rules than {self.grammar} has; "
                "run `coreframe train` with this pipeline"
            )
        scorers["words"] = WordScorer([scorers.pop(question) for question in QUESTIONS])
        return scorers

    def _names(self) -> str:
        return " ".join(self.cascade.tag_names + self.cascade.rule_names)

    def process(self, document: Document) -> None:
        scorers = self._scorers
        candidates = Candidates(document, self)
        if not candidates.spans:
            return
        word_scores = scorers["words"].score(document)
        scores = np.concatenate(
            [
                (scorers["trees"].score(rows) + scorers["network"].score(rows)) / 2
                for rows in candidates.rows(word_scores)
            ]
        )
        self.choose(document, candidates, scorers["rivals"].score(candidates.rivalry(scores)))

    def choose(self, document: Document, candidates: Candidates, scores: Floats) -> None:
        chances, tokens = sigmoid(scores), document.tokens
        mentions = []
        for row in np.argsort(-chances, kind="stable")[: np.sum(chances >= self.threshold)]:
            first, last = candidates.spans[row]
            mentions.append(document.mention(tokens[first : last + 1]))
            mentions[-1].confidence = float(chances[row])
        document.mentions = without_crossing(mentions)

    def train(self, corpus: Corpus, folder: Path) -> dict[str, Any]:
        examples, seed = corpus.examples(), corpus.seed
        keys = [
            {(m.tokens[0].index, m.tokens[-1].index) for c in e.key.chains for m in c if m.tokens}
            for e in examples
        ]
        proposed = [Candidates(example.document, self) for example in examples]
        keys = [key for key, candidates in zip(keys, proposed, strict=True) if candidates.spans]
        proposed = [candidates for candidates in proposed if candidates.spans]
        if not proposed:
            raise UsageError(f"{self.grammar} proposes no span in this corpus; check its language")
        labels = [[s in key for s in c.spans] for c, key in zip(proposed, keys, strict=True)]
        scorers: dict[str, Any] = {"names": self._names()}
        word_scores = _fit_words(proposed, keys, scorers, corpus)
        rows = [np.vstack(list(c.rows(w))) for c, w in zip(proposed, word_scores, strict=True)]
        scorers["trees"], by_trees = fit_held_out(
            lambda x, y: BoostedTrees.fit(x, y, seed=seed, **_TREES), rows, labels, 3
        )
        scorers["network"], by_network = fit_held_out(
            lambda x, y: Network.fit(x, y, seed=seed, units=48, epochs=5), rows, labels, 3
        )
        rows = [
            c.rivalry((a + b) / 2) for c, a, b in zip(proposed, by_trees, by_network, strict=True)
        ]
        scorers["rivals"], scores = fit_held_out(
            lambda x, y: BoostedTrees.fit(x, y, seed=seed, max_iter=60, max_leaf_nodes=12),
            rows,
            labels,
            3,
        )
        path = folder / "mentions.npz"
        save_model(path, _KIND, _VERSION, scorers)
        corpus.stand_in(_HeldOut(self, proposed, scores))
        return {"model": path}


def _fit_words(
    proposed: Sequence[Candidates],
    keys: Sequence[set[tuple[int, int]]],
    scorers: dict[str, Any],
    corpus: Corpus,
) -> list[Floats]:
    cues = [list(word_cues(candidates.document)) for candidates in proposed]
    truths = [answers(key, len(words)) for key, words in zip(keys, cues, strict=True)]
    # A large corpus would otherwise fill the model file with rare cues.
    least = 2 + sum(map(len, cues)) // 80_000
    held_out = []
    for column, question in enumerate(corpus.progress(QUESTIONS, "word scorers")):
        scorers[question], scores = fit_held_out(
            lambda x, y: LexicalScorer.fit(x, y, c=0.2, min_count=least),
            cues,
            [t[:, column] for t in truths],
        )
        held_out.append(scores)
    return [np.column_stack(columns) for columns in zip(*held_out, strict=True)]


class _HeldOut(Annotator):
    """Gives each training document the mentions of scorers that never saw it."""

    provides = frozenset({Layer.MENTIONS})

    def __init__(
        self, detector: ScoredDetector, proposed: Sequence[Candidates], scores: Sequence[Floats]
    ) -> None:
        self._detector = detector
        self._scored = {_words(c.document): (c, s) for c, s in zip(proposed, scores, strict=True)}

    def process(self, document: Document) -> None:
        if scored := self._scored.get(_words(document)):
            self._detector.choose(document, *scored)


def _words(document: Document) -> tuple[str, ...]:
    return tuple(token.text for token in document.tokens)
