"""Weighs each mention's likeliest antecedents as whole entities."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from coreframe import Kind
from coreframe.learning import Floats, Integers, sigmoid
from coreframe.sieves import Profile
from coreframe_eu.ranking.pairs import Pairs

_SHORTLIST = 3
_WEIGHED = 12
_HOPELESS = -4.5
_DRAFT_THRESHOLD = -0.5
_COLUMNS = 28


@dataclass
class _Draft:
    """An entity as the pair scores alone would build it, up to the current mention."""

    size: int = 0
    latest: int = 0
    content: set[str] = field(default_factory=set)
    heads: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    numbers: set[str] = field(default_factory=set)
    types: set[str] = field(default_factory=set)

    def add(self, mention: Profile) -> None:
        self.size += 1
        self.latest = mention.sentence
        self.content |= mention.content
        self.heads.add(mention.head)
        self.numbers.add(mention.mention.number)
        if mention.kind is Kind.NAME:
            self.names.add(mention.head)
            self.types.add(mention.mention.entity_type)


def shortlist(pairs: Pairs, scores: Floats) -> tuple[Integers, Floats]:
    """Return the best pair into each of a mention's best entities, and a row of features for it."""
    profiles = pairs.discourse.profiles
    bounds = np.searchsorted(pairs.later, np.arange(len(profiles) + 1)).tolist()
    order = np.lexsort((-scores, pairs.later))
    ranked, earlier = scores[order].tolist(), pairs.earlier[order].tolist()
    chances = sigmoid(scores[order]).tolist()
    drafts: list[_Draft] = []
    chosen, rows = [], []
    for mention, start, stop in zip(profiles, bounds, bounds[1:], strict=False):
        own = _Draft()
        if start < stop and ranked[start] > _HOPELESS:
            by_entity: dict[int, list[int]] = {}
            for place in range(start, min(stop, start + _WEIGHED)):
                by_entity.setdefault(id(drafts[earlier[place]]), []).append(place)
            groups = list(by_entity.values())
            for rank, places in enumerate(groups[:_SHORTLIST]):
                best = places[0]
                if ranked[best] <= _HOPELESS:
                    break
                rival = ranked[groups[0 if rank else 1][0]] if len(groups) > 1 else -12
                total = sum(chances[place] for place in places)
                chosen.append(order[best])
                rows.append(
                    (
                        ranked[best],
                        rank,
                        rival,
                        ranked[best] - rival,
                        total,
                        total / len(places),
                        total / sum(chances[start:stop]),
                        ranked[places[-1]],
                        len(places),
                        *_fit(mention, profiles[earlier[best]], drafts[earlier[best]]),
                    )
                )
            if ranked[start] > _DRAFT_THRESHOLD:
                own = drafts[earlier[start]]
        own.add(mention)
        drafts.append(own)
    return np.array(chosen, np.intp), np.array(rows, np.float32).reshape(-1, _COLUMNS)


def _fit(mention: Profile, antecedent: Profile, entity: _Draft) -> tuple[float, ...]:
    described, named = mention.mention, mention.kind is Kind.NAME
    return (
        min(entity.size, 15),
        min(mention.sentence - entity.latest, 20),
        len(mention.content - entity.content),
        mention.head in entity.heads,
        mention.head == antecedent.head,
        len(entity.heads),
        len(entity.names),
        named and bool(entity.names) and mention.head not in entity.names,
        named and bool(entity.types) and described.entity_type not in entity.types,
        described.number in entity.numbers,
        mention.entity is antecedent.entity,
        named,
        mention.pronominal,
        antecedent.pronominal,
        described.person != "3",
        len(mention.words),
        described.confidence,
        antecedent.mention.confidence,
        described.confidence * antecedent.mention.confidence,
    )
