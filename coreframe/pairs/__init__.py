"""Mention-pair resolvers for any language: features, trained scorers and the transitivity ILP."""

from coreframe.pairs.baseline import ClosestMatch
from coreframe.pairs.candidates import entity_numbers
from coreframe.pairs.features import Feature, agreement, codes, difference, each, same, shared
from coreframe.pairs.ilp import Clustering, cluster
from coreframe.pairs.mention_pair import MentionPairResolver
from coreframe.pairs.stacked import StackedResolver
from coreframe.pairs.standard import (
    distances,
    gender_and_number,
    is_pronominal,
    lemma,
    lemmas,
    pronouns,
    string_comparison,
    strings,
    words,
)

__all__ = [
    "ClosestMatch",
    "Clustering",
    "Feature",
    "MentionPairResolver",
    "StackedResolver",
    "agreement",
    "cluster",
    "codes",
    "difference",
    "distances",
    "each",
    "entity_numbers",
    "gender_and_number",
    "is_pronominal",
    "lemma",
    "lemmas",
    "pronouns",
    "same",
    "shared",
    "string_comparison",
    "strings",
    "words",
]
