"""Sieves that compare whole mentions."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Literal

from coreframe.model import Kind, Token
from coreframe.sieves.discourse import Profile
from coreframe.sieves.sieve import Sieve


class ExactString(Sieve):
    """The same word forms."""

    every_mention = True

    def keys(self, mention: Profile) -> Iterable[Hashable]:
        return () if mention.pronominal else [tuple(t.form.lower() for t in mention.tokens)]


class ExactMorphology(Sieve):
    """The same lemmas, with agreement."""

    every_mention = True

    def keys(self, mention: Profile) -> Iterable[Hashable]:
        return () if mention.pronominal else [mention.words]

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        return mention.agrees(candidate)


@dataclass(kw_only=True)
class RelaxedString(Sieve):
    """The same words, once relative clauses and participles are dropped from one mention."""

    drop: Literal["clauses", "following"] = "clauses"
    """`following` drops all that follows the head, as suits English without a parser."""

    def applies(self, mention: Profile) -> bool:
        return mention.kind in (Kind.NAME, Kind.NOMINAL)

    def keys(self, mention: Profile) -> Iterable[Hashable]:
        return [self._core(mention)] if self.applies(mention) else ()

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        shorter = min(mention, candidate, key=lambda profile: len(profile.words))
        return (
            self._core(shorter) == shorter.words
            and mention.agrees(candidate)
            and not mention.nests(candidate)
        )

    def _core(self, mention: Profile) -> tuple[str, ...]:
        if len(mention.words) == 1:
            return mention.words
        if self.drop == "following":
            dropped = {t for t in mention.tokens if t.index > mention.head_token.index}
        else:
            dropped = _clause_words(mention)
        if not dropped:
            return mention.words
        pairs = zip(mention.tokens, mention.words, strict=True)
        return tuple(word for token, word in pairs if token not in dropped)


def _clause_words(mention: Profile) -> set[Token]:
    first, last = mention.tokens[0].index, mention.tokens[-1].index
    clause = [t for t in mention.tokens if t.relation == "acl" and t is not mention.top]
    found = set(clause)
    for token in clause:
        below = [c for c in token.children if first <= c.index <= last and c not in found]
        found.update(below)
        clause += below
    return found - {mention.head_token}
