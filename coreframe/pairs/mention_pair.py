"""The constrained mention-pair model of Glavaš and Šnajder (2015)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from coreframe.document import Document
from coreframe.errors import unknown
from coreframe.learning import Calibration, Floats, Integers, SupportVectorMachine, out_of_fold
from coreframe.pairs.candidates import Pairs, candidate_pairs, entity_numbers, ng_cardie_pairs
from coreframe.pairs.features import FeatureTable
from coreframe.pairs.ilp import WORK_LIMIT
from coreframe.pairs.linking import add_links, closest_choice, transitive_choice
from coreframe.pairs.resolver import Model, TrainedResolver
from coreframe.pairs.standard import is_pronominal
from coreframe.training import Corpus, Example

_CLUSTERINGS = ("ilp", "closest_first")
_FOLDS = 10
_PRONOUN_WINDOW = 20
_UNLABELLED_WINDOW = 5


class MentionPairResolver(TrainedResolver):
    """An RBF SVM decides on each pair, and an ILP makes the decisions transitive."""

    kind = "mention-pairs"

    def __init__(
        self,
        features: Sequence[str],
        model: Path | None = None,
        clustering: str = "ilp",
        work_limit: int = WORK_LIMIT,
        c_values: Sequence[float] = (1, 4, 16),
        gamma_values: Sequence[float] = (0.01, 0.03, 0.1),
        search_instances: int = 3000,
        instances: int = 15_000,
        negatives_per_positive: float = 5.0,
    ) -> None:
        super().__init__(features, model, work_limit)
        if clustering not in _CLUSTERINGS:
            raise unknown("clustering", clustering, _CLUSTERINGS)
        self.clustering = clustering
        self.grid = list(product(c_values, gamma_values))
        self.search_instances = search_instances
        self.instances = instances
        self.negatives_per_positive = negatives_per_positive

    def resolve(self, document: Document, table: FeatureTable, model: Model) -> None:
        pronominal = np.array([is_pronominal(mention) for mention in document.mentions])
        first, second = candidate_pairs(document.mentions)
        # As in training: only a pronoun has a pronoun for its antecedent, and a near one.
        asked = np.where(pronominal[second], second - first <= _PRONOUN_WINDOW, ~pronominal[first])
        pairs = first, second = first[asked], second[asked]
        probability = _classify(table, model, pairs)
        chosen = closest_choice(pairs, np.flatnonzero(probability > 0.5))
        if self.clustering == "ilp":
            # Training shows a pronoun only its closest antecedent, so the SVM rejects the rest of
            # its entity. In the ILP those wrong negatives would outweigh the one right link.
            kept = np.union1d(chosen, np.flatnonzero(~pronominal[second]))
            weights = _signed(probability[kept])
            inner = first[kept], second[kept]
            chosen = kept[transitive_choice(document, inner, weights, self.work_limit)]
        add_links(document, pairs, chosen, probability[chosen], f"svm_{self.clustering}")

    def all_weights(self, document: Document) -> dict[tuple[int, int], float]:
        """The paper's r·C for every pair of the document's mentions, by their positions."""
        first, second = np.triu_indices(len(document.mentions), 1)
        table = FeatureTable(document, self.feature_sets)
        weights = _signed(_classify(table, self.model_for(document), (first, second)))
        pairs = zip(first.tolist(), second.tolist(), strict=True)
        return dict(zip(pairs, weights.tolist(), strict=True))

    def fit(self, examples: Sequence[Example], corpus: Corpus) -> Model:
        rows, labels, documents = self._instances(examples, corpus)
        search = np.arange(min(len(rows), self.search_instances))

        def fit_svm(c: float, gamma: float, kept: Integers) -> SupportVectorMachine:
            return SupportVectorMachine.fit(rows[kept], labels[kept], c=c, gamma=gamma)

        margins = {
            setting: out_of_fold(
                partial(fit_svm, *setting), rows[search], documents[search], _FOLDS
            )
            for setting in corpus.progress(self.grid, "cross-validating C and gamma")
        }
        c, gamma = max(margins, key=lambda setting: _f1(margins[setting], labels[search]))
        return {
            "c": c,
            "svm": fit_svm(c, gamma, np.arange(len(rows))),
            "calibration": Calibration.fit(margins[c, gamma], labels[search]),
        }

    def _instances(
        self, examples: Sequence[Example], corpus: Corpus
    ) -> tuple[Floats, Integers, Integers]:
        """Return a shuffled sample of the training instances: rows, labels, document numbers."""
        parts = []
        for number, example in enumerate(corpus.progress(examples, "making instances")):
            document, entities = example.document, entity_numbers(example)
            first, second = ng_cardie_pairs(document.mentions, entities, _UNLABELLED_WINDOW)
            rows = FeatureTable(document, self.feature_sets).rows(first, second)
            parts.append((rows, entities[first] == entities[second], np.full(len(rows), number)))
        rows, labels, documents = map(np.concatenate, zip(*parts, strict=True))
        random = np.random.default_rng(corpus.seed)
        share = self.negatives_per_positive * labels.sum() / max(1, (~labels).sum())
        kept = random.permutation(np.flatnonzero(labels | (random.random(len(rows)) < share)))
        kept = kept[: self.instances]
        return _compressed(rows[kept]), labels[kept], documents[kept]


def _classify(table: FeatureTable, model: Model, pairs: Pairs) -> Floats:
    margins = table.scores(lambda rows: model["svm"].score(_compressed(rows)), *pairs)
    probability: Floats = model["calibration"].probability(margins)
    return probability


def _signed(probability: Floats) -> Floats:
    """The paper's r·C: the decision, 1 or -1, times a confidence from 0.5 to 1."""
    return np.where(probability > 0.5, probability, probability - 1)


def _compressed(rows: Floats) -> Floats:
    """Lengths and distances have long tails, on which an RBF kernel sees nothing nearby."""
    compressed: Floats = np.sign(rows) * np.log1p(np.abs(rows))
    return compressed


def _f1(margins: Floats, labels: Integers) -> float:
    decisions = margins > 0
    return float(2 * (decisions & labels).sum() / max(1, decisions.sum() + labels.sum()))
