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
_COLUMNS, _SHARE = 31, 28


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
    odds = np.exp(np.minimum(scores, 30))
    shares = odds / (1 + np.bincount(pairs.later, odds))[pairs.later]
    pointing, pointed_at = (
        np.bincount(side, shares, len(profiles)).tolist() for side in (pairs.later, pairs.earlier)
    )
    all_chances = np.bincount(pairs.later, sigmoid(scores), len(profiles)).tolist()
    order = np.lexsort((-scores, pairs.later))
    order = order[np.arange(len(order)) - np.searchsorted(pairs.later, pairs.later) < _WEIGHED]
    bounds = np.searchsorted(pairs.later[order], np.arange(len(profiles) + 1)).tolist()
    ranked, earlier = scores[order].tolist(), pairs.earlier[order].tolist()
    chances, ranked_shares = sigmoid(scores[order]).tolist(), shares[order].tolist()
    drafts: list[_Draft] = []
    chosen, rows = [], []
    for mention, start, stop in zip(profiles, bounds, bounds[1:], strict=False):
        own = _Draft()
        if start < stop and ranked[start] > _HOPELESS:
            by_entity: dict[int, list[int]] = {}
            for place in range(start, stop):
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
                        total / all_chances[mention.index],
                        ranked[places[-1]],
                        len(places),
                        *_fit(mention, profiles[earlier[best]], drafts[earlier[best]]),
                        sum(ranked_shares[place] for place in places),
                        pointing[mention.index],
                        pointed_at[mention.index],
                    )
                )
            if ranked[start] > _DRAFT_THRESHOLD:
                own = drafts[earlier[start]]
        own.add(mention)
        drafts.append(own)
    return np.array(chosen, np.intp), np.array(rows, np.float32).reshape(-1, _COLUMNS)


def network_log_odds(rows: Floats) -> Floats:
    """Return what the networks alone think of each shortlisted entity."""
    shares = rows[:, _SHARE].clip(1e-4, 1 - 1e-4)
    log_odds: Floats = np.log(shares / (1 - shares))
    return log_odds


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
