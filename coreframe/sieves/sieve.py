"""The base of every sieve, with the search for antecedents."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal

from coreframe.sieves.discourse import Discourse, Profile
from coreframe.wordlists import WordLists

MAX_CANDIDATES = 40
"""How many of the latest mentions under one key are tried. It keeps books linear."""

Proposal = tuple[Profile, Profile]
"""A mention and its antecedent."""


@dataclass(kw_only=True)
class Sieve:
    """Links a mention to the first candidate that it accepts, or declines.

    Override `accepts` and, to look further back than the latest mentions, `keys`. A sieve that
    reads its pairs off the syntax overrides `proposals`. Fields are options in a pipeline file.
    """

    words: WordLists
    reach: int | None = None
    """How many sentences back to look."""
    order: Literal["syntactic", "nearest"] = "syntactic"

    every_mention: ClassVar[bool] = False
    """Also try mentions that already have an antecedent."""

    def applies(self, mention: Profile) -> bool:
        """Say whether to look for this mention's antecedent."""
        return not mention.pronominal

    def keys(self, mention: Profile) -> Iterable[Hashable]:
        """Only the earlier mentions filed under one of these are candidates."""
        return (None,)

    def filed_under(self, candidate: Profile) -> Iterable[Hashable]:
        return self.keys(candidate)

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        return True

    def preferred(self, mention: Profile, candidate: Profile) -> bool:
        """An accepted candidate that is not preferred is taken only if none is."""
        return True

    def proposals(self, discourse: Discourse) -> Iterator[Proposal]:
        """Yield pairs to link. Each is merged before the next is asked for."""
        files: dict[Hashable, list[Profile]] = {}
        for mention in discourse.profiles:
            if (self.every_mention or mention.entity.first is mention) and self.applies(mention):
                found = [c for k in self.keys(mention) for c in files.get(k, ())[-MAX_CANDIDATES:]]
                if found and (antecedent := self._choose(mention, found, discourse)):
                    yield mention, antecedent
            for key in self.filed_under(mention):
                files.setdefault(key, []).append(mention)

    def _choose(
        self, mention: Profile, candidates: list[Profile], discourse: Discourse
    ) -> Profile | None:
        fallback = None
        for candidate in self._ordered(mention, candidates, discourse):
            if discourse.can_link(mention, candidate) and self.accepts(mention, candidate):
                if self.preferred(mention, candidate):
                    return candidate
                fallback = fallback or candidate
        return fallback

    def _ordered(
        self, mention: Profile, candidates: list[Profile], discourse: Discourse
    ) -> list[Profile]:
        """Order as Lee et al. (2013) do.

        A sentence is read breadth first. The mention's own goes from left to right, which favours
        subjects. Earlier ones do so for a pronoun, and go from right to left otherwise.
        """
        if self.reach is not None:
            candidates = [c for c in candidates if mention.sentence - c.sentence <= self.reach]
        if self.order == "nearest":
            return sorted(candidates, key=lambda c: (-c.mention.end, c.index))
        depths = discourse.depths

        def place(candidate: Profile) -> tuple[int, int, int]:
            rightwards = mention.pronominal or candidate.sentence == mention.sentence
            across = candidate.index if rightwards else -candidate.index
            return -candidate.sentence, depths[candidate.top.index], across

        return sorted(candidates, key=place)
