"""Decides every link afresh, with the sieves' verdicts as evidence."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from coreframe import Corpus, Document, Layer, Link, Trainable
from coreframe.learning import (
    load_model,
    save_model,
    sigmoid,
)
from coreframe_eu.ranking.entities import shortlist
from coreframe_eu.ranking.listwise import score_pairs
from coreframe_eu.ranking.pairs import GIVEN, Pairs
from coreframe_eu.ranking.training import fit_scorers
from coreframe_eu.ranking.traits import ROLES, mention_cues

_KIND, _VERSION = "Basque ranker", 1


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
        threshold: float = 0.38,
    ) -> None:
        self.model = model
        self.threshold = threshold

    @cached_property
    def _scorers(self) -> dict[str, Any]:
        return load_model(self.model, _KIND, _VERSION)

    def process(self, document: Document) -> None:
        if len(document.mentions) < 2:
            return
        pairs, scorers = Pairs(document), self._scorers
        cues = mention_cues(pairs.discourse)
        mention_scores = np.column_stack([scorers[role].score(cues) for role in ROLES])
        scores = score_pairs(scorers["pairs"], pairs, pairs.traits(mention_scores))
        chosen, rows = shortlist(pairs, scores)
        self._link(pairs, chosen.tolist(), sigmoid(scorers["entities"].score(rows)).tolist())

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
        path = folder / "ranker.npz"
        save_model(path, _KIND, _VERSION, fit_scorers(corpus))
        return {"model": path}
