"""Fits the ranker's scorers, each on the held-out scores of those before it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from coreframe import Corpus, Example
from coreframe.learning import (
    BoostedTrees,
    Floats,
    Integers,
    LexicalScorer,
    document_folds,
    out_of_fold,
)
from coreframe_eu.ranking.cues import ROLES, role_cues, word_cues
from coreframe_eu.ranking.entities import shortlist
from coreframe_eu.ranking.listwise import Table, fit_inputs, fit_member
from coreframe_eu.ranking.network import Committee
from coreframe_eu.ranking.pairs import Pairs
from coreframe_eu.ranking.storage import Scorers

_ROLE_FOLDS = 3
_MEMBERS, _FOLDS = 3, 8
"""Each member leaves out one fold, and the trees learn from its scores there."""
_MIN_DOCUMENTS = 8
_BLEND = 0.5
_TREES = {
    "max_iter": 120,
    "learning_rate": 0.06,
    "max_leaf_nodes": 5,
    "min_samples_leaf": 50,
    "max_features": 0.4,
}


class _Lesson:
    def __init__(self, example: Example) -> None:
        self.pairs = pairs = Pairs(example.document)
        found = [example.entity(profile.mention) for profile in pairs.discourse.profiles]
        self.size = len(found)
        entities = np.array(
            [-1 - i if entity is None else entity for i, entity in enumerate(found)]
        )
        self.labels = entities[pairs.later] == entities[pairs.earlier]
        self.roles = {
            role: np.isin(np.arange(len(found)), side[self.labels])
            for role, side in zip(ROLES, (pairs.later, pairs.earlier), strict=True)
        }


def fit_scorers(corpus: Corpus, *, mentions_given: bool) -> Scorers | None:
    """Return None if no document has two mentions."""
    examples = corpus.examples(mentions_given=mentions_given)
    lessons = [_Lesson(example) for example in examples if len(example.document.mentions) > 1]
    if not lessons:
        return None
    documents = np.repeat(np.arange(len(lessons)), [lesson.size for lesson in lessons])
    cues = [row for lesson in lessons for row in role_cues(lesson.pairs.discourse)]
    roles, role_scores = zip(*(_fit_role(r, lessons, cues, documents) for r in ROLES), strict=True)
    committee, table = _tabulate(lessons, np.column_stack(role_scores))
    scores = np.full(len(table.later), np.nan)
    folds = list(islice(document_folds(documents, _FOLDS), _MEMBERS))
    for number, (training, held_out) in enumerate(corpus.progress(folds, "networks")):
        member = fit_member(committee, table, training, corpus.seed * _MEMBERS + number)
        committee.members.append(member)
        pairs = table.pairs_of(held_out)
        parts = np.array_split(pairs, 1 + len(pairs) // 10_000)
        scores[pairs] = replace(committee, members=[member]).score(
            table.traits,
            table.vectors,
            table.cues,
            ((table.later[at], table.earlier[at], table.relations[at]) for at in parts),
        )
    return Scorers(list(roles), committee, _fit_entities(lessons, scores, corpus.seed), _BLEND)


def _fit_role(
    role: str, lessons: Sequence[_Lesson], rows: Sequence[list[str]], documents: Integers
) -> tuple[LexicalScorer, Floats]:
    labels = np.concatenate([lesson.roles[role] for lesson in lessons])
    least = 3 + len(rows) // 20_000

    def fit(at: Integers) -> LexicalScorer:
        return LexicalScorer.fit([rows[i] for i in at], labels[at], c=0.05, min_count=least)

    return fit(np.arange(len(rows))), out_of_fold(fit, rows, documents, _ROLE_FOLDS)


def _tabulate(lessons: Sequence[_Lesson], role_scores: Floats) -> tuple[Committee, Table]:
    """Return a committee that has no members yet, and all lessons as one table."""
    everyone = [lesson.pairs for lesson in lessons]
    starts = np.cumsum([0, *(lesson.size for lesson in lessons)])
    by_lesson = zip(everyone, np.split(role_scores, starts[1:-1]), strict=True)
    traits = np.vstack([pairs.traits(scores) for pairs, scores in by_lesson])
    # Half precision, as these are most of the memory that training takes.
    relations = np.vstack(
        [
            np.ascontiguousarray(rows.clip(-60_000, 60_000), np.float16)
            for pairs in everyone
            for *_, rows in pairs.relations()
        ]
    )
    cues = [word_cues(pairs.phrases) for pairs in everyone]
    counts = Counter(cue for rows in cues for cue in set(chain.from_iterable(rows)))
    committee = Committee(
        fit_inputs(traits, graded=False),
        fit_inputs(relations, graded=True),
        sorted(cue for cue, count in counts.items() if count >= _MIN_DOCUMENTS),
        [],
    )
    return committee, Table(
        traits,
        np.vstack([pairs.phrases.vector for pairs in everyone]),
        np.vstack([committee.cue_rows(rows) for rows in cues]),
        np.concatenate([p.later + start for p, start in zip(everyone, starts, strict=False)]),
        np.concatenate([p.earlier + start for p, start in zip(everyone, starts, strict=False)]),
        relations,
        np.concatenate([lesson.labels for lesson in lessons]),
    )


def _fit_entities(lessons: Sequence[_Lesson], scores: Floats, seed: int) -> BoostedTrees:
    """A pair that no member held out has NaN for a score, and is passed over."""
    rows, labels = [], []
    ends = np.cumsum([len(lesson.labels) for lesson in lessons])
    for lesson, own in zip(lessons, np.split(scores, ends[:-1]), strict=True):
        chosen, table = shortlist(lesson.pairs, np.nan_to_num(own, nan=-50))
        rows.append(table)
        labels.append(lesson.labels[chosen])
    return BoostedTrees.fit(np.vstack(rows), np.concatenate(labels), seed=seed, **_TREES)
