"""Rule-based baselines."""

from collections.abc import Sequence

import numpy as np

from coreframe.annotator import Annotator
from coreframe.document import Document
from coreframe.errors import unknown
from coreframe.layers import Layer
from coreframe.pairs.candidates import candidate_pairs
from coreframe.pairs.features import FeatureTable, import_functions
from coreframe.pairs.linking import add_links, closest_choice


class ClosestMatch(Annotator):
    """Links each mention to the closest earlier one for which all of `conditions` are positive."""

    requires = frozenset({Layer.MENTIONS, Layer.DESCRIPTIONS})
    uses = frozenset({Layer.LEMMAS, Layer.UPOS})
    provides = frozenset({Layer.LINKS})

    def __init__(self, features: Sequence[str], conditions: Sequence[str], source: str) -> None:
        self.feature_sets = import_functions(features)
        self.conditions = conditions
        self.source = source

    def process(self, document: Document) -> None:
        features = FeatureTable(document, self.feature_sets).features
        pairs = candidate_pairs(document.mentions)
        matches = np.ones(len(pairs[0]), bool)
        for name in self.conditions:
            if name not in features:
                raise unknown("feature", name, features)
            matches &= features[name](*pairs) > 0
        chosen = closest_choice(pairs, np.flatnonzero(matches))
        add_links(document, pairs, chosen, np.ones(len(chosen)), self.source)
