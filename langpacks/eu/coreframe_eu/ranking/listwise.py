"""Fits a network to rank each mention's candidates against each other and against having none."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from coreframe.learning import Floats, Integers
from coreframe_eu.ranking.columns import ranges
from coreframe_eu.ranking.network import Committee, Inputs, Member

_QUANTILES = np.array([0.003, 0.02, *np.linspace(0.06, 0.94, 8), 0.98, 0.997])
_SAMPLE = 60_000
_CUE_UNITS, _MENTION_UNITS, _PAIR_UNITS, _FACTORS = 32, 128, 96, 32
_EPOCHS, _MIN_STEPS, _RATE, _DECAY = 14, 200, 0.006, 0.4
_RUN, _RUNS_PER_STEP = 64, 6
"""Neighbours share their candidates, so a step takes runs of mentions."""
_DROPOUT = {"traits": 0.3, "vector": 0.4, "cues": 0.7, "states": 0.3, "relations": 0.1}
_VECTOR_GAIN = 3
_LEAST_CHANCE, _SURE_CHANCE = 0.08, 1 / 60
_GRID, _CUE_GRID = 1024, 64


@dataclass(frozen=True, eq=False)
class Table:
    """The first three have a row for each mention, the others one for each pair, by `later`."""

    traits: Floats
    vectors: Floats
    cues: Integers
    later: Integers
    earlier: Integers
    relations: Floats
    labels: NDArray[np.bool_]

    def pairs_of(self, mentions: Integers) -> Integers:
        starts = np.searchsorted(self.later, mentions)
        return ranges(starts, np.searchsorted(self.later, mentions, "right") - starts)


def fit_inputs(rows: Floats, *, graded: bool) -> Inputs:
    """Cut each feature at its quantiles or, if `graded`, take its logarithm and cut it at 0."""
    sample = rows[:: 1 + len(rows) // _SAMPLE].astype(np.float32)
    low, high = sample.min(0), sample.max(0)
    logged = np.flatnonzero((low < high) & graded)
    cuts = [
        np.zeros(int(least < 0 or (least == 0 and most > 1)))
        if graded
        else np.setdiff1d(np.quantile(column, _QUANTILES, method="lower"), most)
        for column, least, most in zip(sample.T, low, high, strict=True)
    ]
    stepped = np.repeat(np.arange(len(cuts)), list(map(len, cuts)))
    ones = np.ones(len(stepped) + len(logged), np.float32)
    plain = Inputs(stepped, np.concatenate(cuts, dtype=np.float32), logged, 0 * ones, ones)
    inputs = plain(sample)
    scale = 1 / np.maximum(1.5 * inputs.std(0), 0.5) if graded else ones
    return replace(plain, mean=inputs.mean(0), scale=scale)


def fit_member(committee: Committee, table: Table, mentions: Integers, seed: int) -> Member:
    """Maximise the share of the right candidates of these mentions, with AdamW."""
    random = np.random.default_rng(seed)
    member = _untrained(committee, table, random)
    weights = list(vars(member).values())
    moments = [(np.zeros_like(weight), np.zeros_like(weight)) for weight in weights]
    runs = np.array_split(mentions, 1 + len(mentions) // _RUN)
    steps = 1 + len(runs) // _RUNS_PER_STEP
    orders = (random.permutation(len(runs)) for _ in range(max(_EPOCHS, _MIN_STEPS // steps)))
    batches = [batch for order in orders for batch in np.array_split(order, steps)]
    # Most pairs soon prove hopeless. Only a sample of those is taken, weighted to stand for all.
    chances = np.ones(len(table.later), np.float32)
    for step, batch in enumerate(batches, 1):
        pairs = table.pairs_of(np.concatenate([runs[run] for run in batch]))
        pairs = pairs[random.random(len(pairs), np.float32) < chances[pairs]]
        if not len(pairs):
            continue
        gradient, odds = gradients(committee, member, table, pairs, 1 / chances[pairs], random)
        chances[pairs] = np.maximum(odds / _SURE_CHANCE, table.labels[pairs]).clip(_LEAST_CHANCE, 1)
        done = step / len(batches)
        pace = _RATE * min(20 * done, 1 - done)
        for weight, slope, (first, second) in zip(
            weights, vars(gradient).values(), moments, strict=True
        ):
            first += 0.1 * (slope - first)
            # The constant keeps an idle weight's moments from decaying into slow subnormals.
            first += 1e-20
            second += 0.01 * (slope * slope + 1e-16 - second)
            weight *= 1 - pace * _DECAY
            weight -= pace * (1 - 0.99**step) ** 0.5 * first / np.sqrt(second)
    start = len(committee.traits.mean)
    member.mention[start : start + table.vectors.shape[1]] *= _VECTOR_GAIN
    # Coarse numbers compress well, and the cues are most of the model file.
    grids = dict.fromkeys(vars(member), _GRID) | {"cues": _CUE_GRID}
    return Member(
        **{name: np.round(w * grids[name]) / grids[name] for name, w in vars(member).items()}
    )


def _untrained(committee: Committee, table: Table, random: np.random.Generator) -> Member:
    def drawn(*shape: int) -> Floats:
        limit = (1 + shape[0]) ** -0.5
        return random.uniform(-limit, limit, shape).astype(np.float32)

    inputs = len(committee.traits.mean) + table.vectors.shape[1] + _CUE_UNITS
    side = _PAIR_UNITS + _FACTORS
    return Member(
        cues=np.zeros((1 + len(committee.cues), _CUE_UNITS), np.float32),
        mention=drawn(inputs, _MENTION_UNITS),
        mention_bias=np.zeros(_MENTION_UNITS, np.float32),
        later=drawn(_MENTION_UNITS, side + 1),
        later_bias=np.array([0] * side + [-4], np.float32),
        earlier=drawn(_MENTION_UNITS, side),
        relation=drawn(len(committee.relations.mean), _PAIR_UNITS),
        factors=drawn(_FACTORS, _PAIR_UNITS),
        output=drawn(_PAIR_UNITS),
    )


def gradients(
    committee: Committee,
    member: Member,
    table: Table,
    pairs: Integers,
    weights: Floats,
    random: np.random.Generator,
) -> tuple[Member, Floats]:
    """Return the slopes of the loss under dropout, and each pair's odds against "none"."""
    from scipy.sparse import csc_array

    def kept(name: str, *shape: int) -> Floats:
        share = np.float32(1 - _DROPOUT[name])
        return (random.random(shape, np.float32) < share) / share

    def gather(rows: Integers, size: int) -> csc_array:
        ones = np.ones(len(rows), np.float32)
        return csc_array((ones, rows, np.arange(len(rows) + 1)), (size, len(rows)))

    both = np.concatenate([table.later[pairs], table.earlier[pairs]])
    involved, places = np.unique(both, return_inverse=True)
    own, theirs = np.split(places, 2)
    size, units, cues = len(involved), len(member.output), table.cues[involved]
    counts = (kept("cues", *cues.shape) * (cues > 0)).ravel()
    starts = np.arange(size + 1) * cues.shape[1]
    bags = csc_array((counts, cues.ravel(), starts), (len(member.cues), size))
    traits, vectors = committee.traits(table.traits[involved]), table.vectors[involved]
    inputs = np.hstack(
        [
            traits * kept("traits", *traits.shape),
            vectors * kept("vector", *vectors.shape) * _VECTOR_GAIN,
            bags.T @ member.cues,
        ]
    )
    mask = kept("states", size, len(member.mention_bias))
    states = member.states(inputs) * mask
    as_later, as_earlier = member.sides(states)
    later, earlier = as_later[own], as_earlier[theirs]
    relations = committee.relations(table.relations[pairs].astype(np.float32))
    # All the candidates of a mention lose the same inputs, so that they stay comparable.
    relations = relations * kept("relations", size, relations.shape[1])[own]
    scores, layer = member.pair(later, earlier, relations)

    odds = np.exp(np.clip(scores, -25, 25))
    weighted, right = odds * weights, odds * table.labels[pairs]
    errors = weighted / (1 + np.bincount(own, weighted))[own]
    errors -= right / (np.bincount(own, right) + 1e-20)[own]
    errors = errors.astype(np.float32)

    at_layer = np.outer(errors, member.output) * (layer > 0)
    at_factors = at_layer @ member.factors.T
    factors, factors_ = later[:, units:-1], earlier[:, units:]
    at_later = gather(own, size) @ np.hstack([at_layer, at_factors * factors_, errors[:, None]])
    at_earlier = gather(theirs, size) @ np.hstack([at_layer, at_factors * factors])
    at_states = (at_later @ member.later.T + at_earlier @ member.earlier.T) * mask * (states > 0)
    slopes = Member(
        cues=bags @ (at_states @ member.mention[-member.cues.shape[1] :].T),
        mention=inputs.T @ at_states,
        mention_bias=at_states.sum(0),
        later=states.T @ at_later,
        later_bias=at_later.sum(0),
        earlier=states.T @ at_earlier,
        relation=relations.T @ at_layer,
        factors=(factors * factors_).T @ at_layer,
        output=errors @ layer,
    )
    return slopes, odds
