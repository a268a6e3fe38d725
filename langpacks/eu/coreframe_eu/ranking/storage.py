"""The ranker's model file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from coreframe.learning import BoostedTrees, LexicalScorer, Network, load_model, save_model
from coreframe_eu.ranking.cues import ROLES
from coreframe_eu.ranking.network import Committee, Inputs, Member
from coreframe_eu.vectors import lemma_vectors

_KIND, _VERSION = "Basque ranker", 2
_TRAITS_OF_VERSION_1 = 74
VIEWS = {False: "detected", True: "given"}
"""Mentions that are given have scorers of their own."""


@dataclass(frozen=True)
class Scorers:
    roles: list[LexicalScorer]
    pairs: Committee
    entities: BoostedTrees
    blend: float
    """The networks' own weight in a link's log-odds. The trees have the rest."""


def save_scorers(path: Path, scorers: Mapping[str, Scorers]) -> None:
    parts = {view: vars(own) | {"pairs": asdict(own.pairs)} for view, own in scorers.items()}
    save_model(path, _KIND, _VERSION, parts)


def load_scorers(path: Path) -> dict[str, Scorers]:
    parts = load_model(path, _KIND, _VERSION, upgrades={1: _from_version_1})
    return {
        view: Scorers(**own | {"pairs": _committee(**own["pairs"])}) for view, own in parts.items()
    }


def _committee(traits: Any, relations: Any, cues: list[str], members: list[Any]) -> Committee:
    return Committee(Inputs(**traits), Inputs(**relations), cues, [Member(**m) for m in members])


def _from_version_1(parts: dict[str, Any]) -> dict[str, Any]:
    """Its features are still the first ones, and its network is a member with parts left idle.

    That network had one layer, over the later mention, the earlier one and their relation.
    """
    old: Network = parts["pairs"]
    units = len(old.output)
    part = np.minimum(old.columns // _TRAITS_OF_VERSION_1, 2)
    columns, hidden = (
        old.columns - part * _TRAITS_OF_VERSION_1,
        old.hidden.reshape(len(part), units),
    )

    def inputs(chosen: np.ndarray) -> Inputs:
        ones = np.ones(chosen.sum(), np.float32)
        return Inputs(columns[chosen], old.thresholds[chosen], columns[:0], 0 * ones, ones)

    traits = part < 2
    size = traits.sum()
    later, earlier = ((hidden * (part == side)[:, None])[traits] for side in (0, 1))
    member = Member(
        cues=np.zeros((1, 0), np.float32),
        mention=np.eye(size + lemma_vectors().at([0]).size, size, dtype=np.float32),
        mention_bias=np.zeros(size, np.float32),
        later=np.pad(later, ((0, 0), (0, 1))),
        later_bias=np.append(old.hidden_bias, old.bias).astype(np.float32),
        earlier=earlier,
        relation=hidden[~traits],
        factors=np.zeros((0, units), np.float32),
        output=old.output,
    )
    committee = Committee(inputs(traits), inputs(~traits), [], [member])
    roles = [parts[role] for role in ROLES]
    own = {"roles": roles, "pairs": asdict(committee), "entities": parts["entities"], "blend": 0}
    return dict.fromkeys(VIEWS.values(), own)
