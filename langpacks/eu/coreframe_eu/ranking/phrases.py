"""Mentions as strings of roots and vectors, which hold where the tree or the head is wrong."""

from __future__ import annotations

import numpy as np

from coreframe.learning import Floats, unit_rows
from coreframe.sieves import Discourse, Profile
from coreframe_eu.describer import final_group
from coreframe_eu.endings import FUNCTION_WORDS, cut_words
from coreframe_eu.vectors import lemma_vectors, vector_key

_COMMON = 8000
_OPENERS = frozenset('"«“:')
NOWHERE = -1
"""As the index of a token, this gives an empty root and no vector."""


class Phrases:
    """Attributes in the plural have an item for each token, the others one for each mention."""

    def __init__(self, discourse: Discourse) -> None:
        self.discourse = discourse
        self._describe_words()
        profiles = discourse.profiles
        self.first = np.array([p.mention.tokens[0].index for p in profiles])
        self.last = np.array([p.mention.tokens[-1].index for p in profiles])
        self.sentence = np.array([p.sentence for p in profiles])
        self.entity = np.array([p.entity.first.index for p in profiles])
        """The entity that the sieves gave it, as the position of a member."""
        self.noun = np.array([_noun(p) for p in profiles])
        self.governor = np.array([p.top.head.index if p.top.head else NOWHERE for p in profiles])
        self.content = [
            [t.index for t in p.tokens if t.upos not in FUNCTION_WORDS] for p in profiles
        ]
        self._nest()
        self.vector = self.vectors(self.noun)

    def _describe_words(self) -> None:
        document, lemmas = self.discourse.document, self.discourse.spellings
        tokens, rows = document.tokens, lemma_vectors().rows
        cuts = cut_words(document, lemmas, lambda lemma: rows.get(lemma, _COMMON) < _COMMON)
        self.roots = [root for root, _ in cuts] + ["", ""]
        self.endings = [ending for _, ending in cuts]
        found = [
            0
            if token.upos in FUNCTION_WORDS
            else rows.get(token.lower_lemma)
            or rows.get(lemma)
            or rows.get(vector_key(root))
            or rows.get(root + "a", 0)
            for token, lemma, root in zip(tokens, lemmas, self.roots, strict=False)
        ]
        self._rows = np.array([*found, 0])
        self.rarities = np.log(np.where(self._rows, self._rows, 2 * len(rows)))
        starts = {sentence.tokens[0].index for sentence in document.sentences}
        starts.update(token.index + 1 for token in tokens if token.form in _OPENERS)
        self.capitals = [
            t.form[:1].isupper() and (t.upos == "PROPN" or t.index not in starts) for t in tokens
        ]

    def _nest(self) -> None:
        first, last = self.first.tolist(), self.last.tolist()
        self.outer = np.full(len(first), -1)
        """The smallest mention around it, or -1."""
        self.inner: list[list[int]] = [[] for _ in first]
        around: list[int] = []
        for mention, end in enumerate(last):
            while around and last[around[-1]] < end:
                around.pop()
            if around:
                self.outer[mention] = around[-1]
                self.inner[around[-1]].append(mention)
            around.append(mention)
        taken = ({w for m in inner for w in range(first[m], last[m] + 1)} for inner in self.inner)
        self.own = [
            [w for w in words if w not in theirs] if theirs else words
            for words, theirs in zip(self.content, taken, strict=True)
        ]
        """Its content words that lie in no inner mention."""

    def vectors(self, tokens: list[int] | np.ndarray) -> Floats:
        return lemma_vectors().at(self._rows[tokens])

    def gists(self, groups: list[list[int]]) -> Floats:
        """Return a unit vector for each group of tokens, in which rare words weigh more."""
        tokens = [token for group in groups for token in (NOWHERE, *group)]
        sizes = np.array([1 + len(group) for group in groups])
        weighted = self.vectors(tokens)
        weighted *= self.rarities[tokens, None].astype(np.float32)
        return unit_rows(np.add.reduceat(weighted, np.cumsum(sizes) - sizes))


def _noun(profile: Profile) -> int:
    """Return the last noun of the phrase's own group or, failing that, a last content word."""
    words = profile.tokens
    nouns = [token for token in final_group(words) if token.upos in ("NOUN", "PROPN")]
    return (nouns or [t for t in words[-3:] if t.upos not in FUNCTION_WORDS] or words)[-1].index
