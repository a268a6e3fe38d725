"""Fits the ranker's scorers, each on the held-out scores of those before it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from coreframe import Corpus, Example, InputError
from coreframe.learning import BoostedTrees, Floats, Integers, LexicalScorer, out_of_fold
from coreframe_eu.ranking.entities import shortlist
from coreframe_eu.ranking.listwise import fit_ranking, pair_rows
from coreframe_eu.ranking.pairs import Pairs
from coreframe_eu.ranking.traits import ROLES, mention_cues

_FOLDS = 3
_TREES = {
    "max_iter": 120,
    "learning_rate": 0.06,
    "max_leaf_nodes": 5,
    "min_samples_leaf": 50,
    "max_features": 0.4,
}


class _Lesson:
    """One view of a training document."""

    def __init__(self, document: int, example: Example) -> None:
        self.document = document
        self.pairs = pairs = Pairs(example.document)
        found = [example.entity(profile.mention) for profile in pairs.discourse.profiles]
        entities = np.array(
            [-1 - i if entity is None else entity for i, entity in enumerate(found)]
        )
        self.labels = entities[pairs.later] == entities[pairs.earlier]
        self.roles = {
            role: np.isin(np.arange(len(found)), side[self.labels])
            for role, side in zip(ROLES, (pairs.later, pairs.earlier), strict=True)
        }


def fit_scorers(corpus: Corpus) -> dict[str, Any]:
    """Learn from detected and from given mentions, so that one model serves for both."""
    lessons = [
        _Lesson(number, example)
        for given in (False, True)
        for number, example in enumerate(corpus.examples(mentions_given=given))
        if len(example.document.mentions) > 1
    ]
    if not lessons:
        raise InputError("no document has two mentions; give documents with chains")
    scorers: dict[str, Any] = {}
    cues = [mention_cues(lesson.pairs.discourse) for lesson in lessons]
    by_role = []
    for role in ROLES:
        scorers[role], scores = _fit_role(role, lessons, cues)
        by_role.append(scores)
    tables = [
        pair_rows(lesson.pairs, lesson.pairs.traits(np.column_stack(columns)))
        for lesson, *columns in zip(lessons, *by_role, strict=True)
    ]
    scorers["pairs"], scores = _fit_pairs(lessons, tables, corpus.seed)
    lists = [shortlist(lesson.pairs, s) for lesson, s in zip(lessons, scores, strict=True)]
    labels = [lesson.labels[chosen] for lesson, (chosen, _) in zip(lessons, lists, strict=True)]
    scorers["entities"] = BoostedTrees.fit(
        np.vstack([rows for _, rows in lists]), np.concatenate(labels), seed=corpus.seed, **_TREES
    )
    return scorers


def _fit_role(
    role: str, lessons: Sequence[_Lesson], cues: Sequence[list[list[str]]]
) -> tuple[LexicalScorer, list[Floats]]:
    rows = [row for part in cues for row in part]
    labels = np.concatenate([lesson.roles[role] for lesson in lessons])

    def fit(at: Integers) -> LexicalScorer:
        return LexicalScorer.fit([rows[i] for i in at], labels[at], c=0.05, min_count=3)

    return fit(np.arange(len(rows))), _held_out(fit, rows, lessons, list(map(len, cues)))


def _fit_pairs(
    lessons: Sequence[_Lesson], tables: Sequence[Floats], seed: int
) -> tuple[Any, list[Floats]]:
    rows = np.vstack(tables)
    labels = np.concatenate([lesson.labels for lesson in lessons])
    opens = np.concatenate([np.diff(lesson.pairs.later, prepend=-1) > 0 for lesson in lessons])
    mentions = np.cumsum(opens)

    def fit(at: Integers) -> Any:
        starts = np.flatnonzero(np.diff(mentions[at], prepend=0))
        return fit_ranking(rows[at], labels[at], starts, seed)

    return fit(np.arange(len(rows))), _held_out(fit, rows, lessons, list(map(len, tables)))


def _held_out(
    fit: Callable[[Integers], Any], rows: Any, lessons: Sequence[_Lesson], sizes: Sequence[int]
) -> list[Floats]:
    """Both views of a document fall in one fold."""
    documents = np.repeat([lesson.document for lesson in lessons], sizes)
    return np.split(out_of_fold(fit, rows, documents, _FOLDS), np.cumsum(sizes)[:-1])
