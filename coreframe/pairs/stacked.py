"""A mention-pair model in which boosted trees feed the SVM, and the ILP obeys constraints."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from coreframe.document import Document
from coreframe.layers import Layer
from coreframe.learning import (
    BoostedTrees,
    Calibration,
    Floats,
    Integers,
    LexicalScorer,
    Network,
    Reliability,
    SupportVectorMachine,
    document_folds,
    fit_held_out,
)
from coreframe.model import Kind
from coreframe.pairs.candidates import Pairs, bounded_pairs, entity_numbers, lexical_keys
from coreframe.pairs.features import Feature, FeatureTable, import_functions, shared, slices
from coreframe.pairs.linking import add_links, transitive_choice
from coreframe.pairs.resolver import Model, TrainedResolver
from coreframe.pairs.shortlist import Shortlist, lead, other_support
from coreframe.pairs.standard import is_pronominal, lemma, pronouns
from coreframe.spec import import_object
from coreframe.training import Corpus, Example

_FOLDS = 3
_RELATIVE_WINDOW = 8
_NEAR = 3
_FAR_NEGATIVES = 0.15
_PAIR_TREES: dict[str, Any] = {
    "max_iter": 160,
    "learning_rate": 0.09,
    "max_leaf_nodes": 32,
    "max_features": 0.25,
    "max_bins": 63,
    "l2_regularization": 20,
}
_ENTITY_TREES: dict[str, Any] = _PAIR_TREES | {
    "max_iter": 280,
    "learning_rate": 0.045,
    "max_leaf_nodes": 16,
    "max_features": 0.15,
    "max_bins": 31,
}


class _TreesByKind(list[BoostedTrees]):
    """Pronouns and other anaphors need other features, so each kind has trees of its own."""

    @classmethod
    def fit(
        cls, rows: Floats, labels: Integers, weights: Floats | None = None, **options: Any
    ) -> _TreesByKind:
        weights = np.ones(len(rows)) if weights is None else weights
        kinds = (rows[:, 0] == kind for kind in (0, 1))
        return cls(BoostedTrees.fit(rows[at], labels[at], weights[at], **options) for at in kinds)

    def score(self, rows: Floats) -> Floats:
        scores = np.empty(len(rows))
        for kind, trees in enumerate(self):
            at = rows[:, 0] == kind
            scores[at] = trees.score(rows[at])
        return scores


def _anaphor_kind(document: Document) -> dict[str, Feature]:
    return {"second_is_pronoun": pronouns(document)["second_pronominal"]}


def _from_version_1(models: Model) -> Model:
    """Its SVM ignores the last two features, and its link scores stay as they were."""
    for model in (models[view] for view in ("given", "detected") if view in models):
        svm = model["svm"]
        model["svm"] = replace(
            svm,
            mean=np.pad(svm.mean, (0, 2)),
            scale=np.pad(svm.scale, (0, 2), constant_values=np.inf),
            vectors=np.pad(svm.vectors, ((0, 0), (0, 2))),
        )
        model["reliability"] = Reliability.fit([], [])
    return models


class StackedResolver(TrainedResolver):
    """Trees score the candidate pairs, and then each mention's likeliest entities.

    The SVM weighs these scores against their rivals', and its probabilities go to the ILP.
    """

    uses = TrainedResolver.uses | {Layer.DEPENDENCIES, Layer.ENTITIES}
    kind = "stacked-pairs"
    model_version = 2
    upgrades: ClassVar = {1: _from_version_1}

    def __init__(
        self,
        features: Sequence[str],
        model: Path | None = None,
        keys: str | None = None,
        labels: str | None = None,
        cannot_link: Sequence[str] = (),
        window: int = 30,
        threshold: float = 0.3,
        work_limit: int = 10_000,
    ) -> None:
        super().__init__(features, model, work_limit)
        self.feature_sets.insert(0, _anaphor_kind)
        self.keys = import_object(keys) if keys else _lexical_keys
        self.labels = import_object(labels) if labels else _head_labels
        self.constraints = import_functions(cannot_link)
        self.window = window
        self.threshold = threshold

    def resolve(self, document: Document, table: FeatureTable, model: Model) -> None:
        pairs = self._candidates(document)
        scores = table.scores(_TreesByKind(model["pairs"]).score, *pairs)
        shortlist = Shortlist.of(len(document.mentions), pairs, scores)
        lexical = model["labels"].score(self._crossed_labels(document, shortlist))
        scorers = _TreesByKind(model["entities"]), model["network"]
        margins = model["svm"].score(_svm_rows(document, table, shortlist, lexical, *scorers))
        probability = model["calibration"].probability(margins)
        apart = [pair for constraint in self.constraints for pair in constraint(document)]
        weights = probability - self.threshold
        chosen = transitive_choice(document, shortlist.pairs, weights, self.work_limit, apart)
        chances = model["reliability"].probability(probability[chosen])
        add_links(document, shortlist.pairs, chosen, chances, "stacked_svm_ilp")

    def fit(self, examples: Sequence[Example], corpus: Corpus) -> Model:
        """Every stage learns from what the stages before it say about documents they never saw."""
        documents = [example.document for example in examples]
        entities = [entity_numbers(example) for example in examples]
        tables = [FeatureTable(document, self.feature_sets) for document in documents]
        pair_trees, shortlists = self._fit_pairs(documents, entities, tables, corpus)
        labels = [e[s.pairs[0]] == e[s.pairs[1]] for e, s in zip(entities, shortlists, strict=True)]
        label_scorer, lexical = fit_held_out(
            partial(LexicalScorer.fit, c=0.1),
            list(map(self._crossed_labels, documents, shortlists)),
            labels,
        )
        rows = list(map(_entity_rows, tables, shortlists, lexical))

        def fit_scorers(on: Iterable[int]) -> tuple[_TreesByKind, Network]:
            table, answers = _gathered(rows, on), _gathered(labels, on)
            trees = _TreesByKind.fit(table, answers, seed=corpus.seed, **_ENTITY_TREES)
            return trees, Network.fit(table, answers, seed=corpus.seed)

        # The SVM has few features, so one held-out part is enough for it.
        everything = np.arange(len(documents))
        rest, held_out = next(document_folds(everything, _FOLDS))
        steps = corpus.progress([rest, everything], "scoring entities")
        partial_scorers, (entity_trees, network) = map(fit_scorers, steps)
        svm, margins = fit_held_out(
            partial(SupportVectorMachine.fit, c=1, gamma=0.02, landmarks=100, seed=corpus.seed),
            [
                _svm_rows(documents[n], tables[n], shortlists[n], lexical[n], *partial_scorers)
                for n in held_out
            ],
            [labels[n] for n in held_out],
        )
        held_margins, answers = np.concatenate(margins), _gathered(labels, held_out)
        calibration = Calibration.fit(held_margins, answers)
        return {
            "pairs": pair_trees,
            "labels": label_scorer,
            "entities": entity_trees,
            "network": network,
            "svm": svm,
            "calibration": calibration,
            "reliability": Reliability.fit(calibration.probability(held_margins), answers),
        }

    def _fit_pairs(
        self,
        documents: list[Document],
        entities: list[Integers],
        tables: list[FeatureTable],
        corpus: Corpus,
    ) -> tuple[_TreesByKind, list[Shortlist]]:
        """Fit the first trees. Also return each document's shortlist, from held-out scores."""
        random = np.random.default_rng(corpus.seed)
        candidates = list(map(self._candidates, documents))
        rows, labels, weights = [], [], []
        for n, (first, second) in enumerate(candidates):
            corefer = entities[n][first] == entities[n][second]
            alike = shared([set(keys) for keys in self.keys(documents[n])])(first, second) > 0
            # Distant, unlike mentions are most of the pairs and teach little. A sample stands in.
            share = np.where(corefer | alike | (second - first <= _NEAR), 1, _FAR_NEGATIVES)
            kept = random.random(len(share)) < share
            rows.append(tables[n].rows(first[kept], second[kept]))
            labels.append(corefer[kept])
            weights.append(1 / share[kept])

        def fit(on: Integers) -> _TreesByKind:
            table, answers, counts = (_gathered(parts, on) for parts in (rows, labels, weights))
            return _TreesByKind.fit(table, answers, counts, seed=corpus.seed, **_PAIR_TREES)

        everything = np.arange(len(documents))
        folds = list(document_folds(everything, _FOLDS))
        shortlists = {}
        for rest, held_out in corpus.progress(folds, "scoring pairs"):
            trees = fit(rest)
            for n in held_out.tolist():
                scores = tables[n].scores(trees.score, *candidates[n])
                shortlists[n] = Shortlist.of(len(entities[n]), candidates[n], scores)
        return fit(everything), [shortlists[n] for n in range(len(documents))]

    def _candidates(self, document: Document) -> Pairs:
        relative = np.array([mention.kind is Kind.RELATIVE for mention in document.mentions])
        return bounded_pairs(np.where(relative, _RELATIVE_WINDOW, self.window), self.keys(document))

    def _crossed_labels(self, document: Document, shortlist: Shortlist) -> list[list[str]]:
        labels = self.labels(document)
        rows = []
        for i, j in zip(*(side.tolist() for side in shortlist.pairs), strict=True):
            alike = labels[i][0] == labels[j][0]
            rows.append([f"{a} {b} {alike}" for a in ("", *labels[i]) for b in ("", *labels[j])])
        return rows


def _gathered(parts: Sequence[Any], on: Iterable[int]) -> Any:
    """Join some documents' arrays. A lone document is its own training data."""
    return np.concatenate([parts[n] for n in on] or parts)


def _lexical_keys(document: Document) -> list[list[Hashable]]:
    return [lexical_keys(mention) for mention in document.mentions]


def _head_labels(document: Document) -> list[list[str]]:
    return [[lemma(m.head), f"{m.kind}:{m.entity_type}"] for m in document.mentions]


def _entity_rows(
    table: FeatureTable, shortlist: Shortlist, lexical: Floats, part: slice = slice(None)
) -> Floats:
    """The anaphor is compared with the entity's best member, and with its first and last ones."""
    best, anaphor = (side[part] for side in shortlist.pairs)
    about_ends = [not name.startswith("second_") for name in table.features]
    ends = table.rows(shortlist.openers[part], anaphor)[:, about_ends]
    ends += table.rows(shortlist.latest[part], anaphor)[:, about_ends]
    ends /= 2
    columns = [table.rows(best, anaphor), shortlist.context[part], lexical[part, None], ends]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _svm_rows(
    document: Document,
    table: FeatureTable,
    shortlist: Shortlist,
    lexical: Floats,
    trees: _TreesByKind,
    network: Network,
) -> Floats:
    by_trees, by_network = np.empty((2, len(lexical)))
    for part in slices(len(lexical)):
        rows = _entity_rows(table, shortlist, lexical, part)
        by_trees[part], by_network[part] = trees.score(rows), network.score(rows)
    first, second = shortlist.pairs
    pronominal = np.array([is_pronominal(mention) for mention in document.mentions])
    by_both = (by_trees + by_network) / 2
    columns = [by_trees, by_network, lead(second, by_both), shortlist.context[:, 0]]
    columns += [pronominal[first], pronominal[second], *other_support(shortlist.pairs, by_both)]
    return np.column_stack(columns)
