"""The networks that score a mention's candidates, where having no antecedent scores 0."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

import numpy as np

from coreframe.learning import Floats, Integers

_MENTIONS_AT_ONCE = 512
_HOPELESS = -6


@dataclass(frozen=True, eq=False)
class Inputs:
    """Turns features into inputs: whether each of some exceeds a threshold, then logarithms."""

    stepped: Integers
    thresholds: Floats
    graded: Integers
    mean: Floats
    scale: Floats

    def __call__(self, rows: Floats) -> Floats:
        features, steps = rows.T, len(self.stepped)
        inputs = np.empty((len(self.mean), len(rows)), np.float32)
        np.greater(features[self.stepped], self.thresholds[:, None], out=inputs[:steps])
        inputs[steps:] = features[self.graded]
        np.copysign(np.log1p(np.abs(inputs[steps:])), inputs[steps:], out=inputs[steps:])
        inputs -= self.mean[:, None]
        inputs *= self.scale[:, None]
        return inputs.T


@dataclass(frozen=True, eq=False)
class Member:
    """A layer for each mention, then one for each pair.

    A mention gives a share of the pair's layer, and factors that multiply the other mention's.
    The later one also gives a score for pointing back at all.
    """

    cues: Floats
    mention: Floats
    mention_bias: Floats
    later: Floats
    later_bias: Floats
    earlier: Floats
    relation: Floats
    factors: Floats
    output: Floats

    def states(self, inputs: Floats) -> Floats:
        """`inputs` holds the traits, the noun's vector and the sum of the cues' vectors."""
        states: Floats = np.maximum(inputs @ self.mention + self.mention_bias, 0)
        return states

    def sides(self, states: Floats) -> tuple[Floats, Floats]:
        return states @ self.later + self.later_bias, states @ self.earlier

    def pair(self, later: Floats, earlier: Floats, relations: Floats) -> tuple[Floats, Floats]:
        """Return the scores, and the pair's layer."""
        units = len(self.output)
        layer = relations @ self.relation
        layer += (later[:, units:-1] * earlier[:, units:]) @ self.factors
        layer += later[:, :units]
        layer += earlier[:, :units]
        np.maximum(layer, 0, out=layer)
        return layer @ self.output + later[:, -1], layer


@dataclass(frozen=True, eq=False)
class Committee:
    """Networks that learned from different documents. Their mean score is the pair's."""

    traits: Inputs
    relations: Inputs
    cues: list[str]
    members: list[Member]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {cue: row for row, cue in enumerate(self.cues, 1)}

    def cue_rows(self, cues: Sequence[Sequence[str]]) -> Integers:
        """Every mention has equally many cues. An unknown one gets row 0, which holds zeros."""
        rows = np.fromiter(map(self._rows.get, chain.from_iterable(cues), repeat(0)), np.int32)
        return rows.reshape(len(cues), -1)

    def score(
        self,
        traits: Floats,
        vectors: Floats,
        cues: Integers,
        pairs: Iterable[tuple[Integers, Integers, Floats]],
    ) -> Floats:
        """`pairs` yields later and earlier mentions with their relations, a part at a time."""
        first, *others = zip(self.members, self._sides(traits, vectors, cues), strict=True)
        parts: list[Floats] = [np.zeros(0)]
        for later, earlier, relations in pairs:
            inputs = self.relations(relations)
            member, (as_later, as_earlier) = first
            scores = member.pair(as_later[later], as_earlier[earlier], inputs)[0]
            # The other members need not confirm that a pair is hopeless, as most are.
            at = np.flatnonzero(scores > _HOPELESS)
            later, earlier, inputs = later[at], earlier[at], inputs[at]
            for member, (as_later, as_earlier) in others:
                scores[at] += member.pair(as_later[later], as_earlier[earlier], inputs)[0]
            scores[at] /= len(self.members)
            parts.append(scores)
        return np.concatenate(parts)

    def _sides(self, traits: Floats, vectors: Floats, cues: Integers) -> list[list[Floats]]:
        sides = [
            [np.empty((len(traits), side.shape[1]), side.dtype) for side in (m.later, m.earlier)]
            for m in self.members
        ]
        for start in range(0, len(traits), _MENTIONS_AT_ONCE):
            part = slice(start, start + _MENTIONS_AT_ONCE)
            described = np.hstack([self.traits(traits[part]), vectors[part]])
            for member, (as_later, as_earlier) in zip(self.members, sides, strict=True):
                states = member.states(np.hstack([described, member.cues[cues[part].T].sum(0)]))
                as_later[part], as_earlier[part] = member.sides(states)
        return sides
