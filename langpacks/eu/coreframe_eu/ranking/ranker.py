"""Decides every link afresh, with the sieves' verdicts as evidence."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from coreframe import GIVEN, Corpus, Document, InputError, Layer, Link, Trainable
from coreframe.learning import Floats, sigmoid
from coreframe_eu.ranking.cues import role_cues, word_cues
from coreframe_eu.ranking.entities import network_log_odds, shortlist
from coreframe_eu.ranking.pairs import Pairs
from coreframe_eu.ranking.storage import VIEWS, Scorers, load_scorers, save_scorers
from coreframe_eu.ranking.training import fit_scorers


class Ranker(Trainable):
    """Scores pairs, then entities. A link's score is the estimated chance that it is right.

    A link keeps the name of the sieve that proposed its mention's entity, and is otherwise
    credited to `ranker`.
    """

    requires = frozenset({Layer.MENTIONS, Layer.DESCRIPTIONS, Layer.LINKS})
    provides = frozenset({Layer.LINKS})

    def __init__(
        self,
        model: Path = Path(__file__).parents[1] / "models" / "ranker.npz",
        threshold: float = 0.34,
    ) -> None:
        self.model = model
        self.threshold = threshold

    @cached_property
    def _scorers(self) -> dict[str, Scorers]:
        return load_scorers(self.model)

    def process(self, document: Document) -> None:
        if len(document.mentions) < 2:
            return
        pairs, scorers = Pairs(document), self._scorers[VIEWS[document.mentions_given]]
        scores = scorers.pairs.score(
            pairs.traits(_role_scores(scorers, pairs)),
            pairs.phrases.vector,
            scorers.pairs.cue_rows(word_cues(pairs.phrases)),
            pairs.relations(),
        )
        chosen, rows = shortlist(pairs, scores)
        log_odds = scorers.entities.score(rows)
        log_odds += scorers.blend * (network_log_odds(rows) - log_odds)
        self._link(pairs, chosen.tolist(), sigmoid(log_odds).tolist())

    def _link(self, pairs: Pairs, chosen: list[int], chances: list[float]) -> None:
        document, profiles = pairs.discourse.document, pairs.discourse.profiles
        best: dict[int, tuple[float, int]] = {}
        for pair, chance in zip(chosen, chances, strict=True):
            later = int(pairs.later[pair])
            if chance > best.get(later, (self.threshold,))[0]:
                best[later] = chance, int(pairs.earlier[pair])
        sieves = {later: name for (later, _), name in reversed(list(pairs.verdicts.items()))}
        links = []
        for later, (chance, earlier) in best.items():
            one, other = profiles[later], profiles[earlier]
            source = sieves.get(later, "ranker") if one.entity is other.entity else "ranker"
            links.append(Link(one.mention, other.mention, source, round(chance, 4)))
        # Where a link would join two of the input's chains, the core refuses the one that is last.
        links.sort(key=lambda link: -link.score)
        document.links = [link for link in document.links if link.source == GIVEN] + links

    def train(self, corpus: Corpus, folder: Path) -> dict[str, Any]:
        given = fit_scorers(corpus, mentions_given=True)
        if not given:
            raise InputError("no document has two mentions; give documents with chains")
        path = folder / "ranker.npz"
        detected = fit_scorers(corpus, mentions_given=False) or given
        save_scorers(path, {VIEWS[False]: detected, VIEWS[True]: given})
        return {"model": path}


def _role_scores(scorers: Scorers, pairs: Pairs) -> Floats:
    cues = role_cues(pairs.discourse)
    return np.column_stack([role.score(cues) for role in scorers.roles])
