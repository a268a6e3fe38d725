"""Sieves that compare heads."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import ClassVar

from coreframe.model import Kind
from coreframe.sieves.discourse import Profile
from coreframe.sieves.sieve import Sieve


class StrictHeadA(Sieve):
    """The same head, no word that the antecedent's entity lacks, and no new modifier."""

    word_inclusion: ClassVar[bool] = True
    compatible_modifiers: ClassVar[bool] = True

    def applies(self, mention: Profile) -> bool:
        return mention.kind in (Kind.NAME, Kind.NOMINAL) and mention.mention.definite != "Ind"

    def keys(self, mention: Profile) -> Iterable[Hashable]:
        return [mention.head] if mention.kind in (Kind.NAME, Kind.NOMINAL) else ()

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        return (
            (not self.word_inclusion or mention.entity.content <= candidate.entity.content)
            and (not self.compatible_modifiers or mention.modifiers <= candidate.modifiers)
            and mention.agrees(candidate)
            and not mention.nests(candidate)
        )


class StrictHeadB(StrictHeadA):
    """Strict head match without the test of modifiers."""

    compatible_modifiers = False


class StrictHeadC(StrictHeadA):
    """Strict head match without word inclusion."""

    word_inclusion = False


@dataclass(kw_only=True)
class ProperHead(Sieve):
    """The same proper noun as head, and no clash of other names, places or numbers."""

    head_last: bool = False
    """The head must be the mention's last word."""

    def applies(self, mention: Profile) -> bool:
        return mention.kind is Kind.NAME and (
            not self.head_last or mention.head_token is mention.tokens[-1]
        )

    def keys(self, mention: Profile) -> Iterable[Hashable]:
        return [mention.head] if self.applies(mention) else ()

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        spatial = self.words["spatial_modifiers"]
        return (
            (mention.names <= candidate.names or candidate.names <= mention.names)
            and not any(word in spatial for word in mention.content ^ candidate.content)
            and mention.numerals <= candidate.numerals
            and mention.entity.compatible(candidate.entity, "gender")
            and not mention.nests(candidate)
        )


@dataclass(kw_only=True)
class RelaxedHead(Sieve):
    """The head is any word of a name, such as its title, and the mention adds no word to it."""

    names_only: bool = False
    """The mention too must be a name."""

    def applies(self, mention: Profile) -> bool:
        return mention.kind is Kind.NAME or (
            mention.kind is Kind.NOMINAL
            and not self.names_only
            and mention.mention.definite != "Ind"
        )

    def keys(self, mention: Profile) -> Iterable[Hashable]:
        return [mention.head]

    def filed_under(self, candidate: Profile) -> Iterable[Hashable]:
        return self.own_words(candidate) if candidate.kind is Kind.NAME else ()

    def own_words(self, name: Profile) -> Iterable[str]:
        """Return a name's content words, without those that speak of another entity."""
        return {
            word
            for token, word in zip(name.tokens, name.words, strict=True)
            if word in name.content
            and (token is name.top or token.relation in ("flat", "compound", "appos"))
        }

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        return (
            mention.entity.content <= candidate.entity.content
            and mention.entity.compatible(candidate.entity, "entity_type", "number")
            and not mention.nests(candidate)
        )


class Synonymy(Sieve):
    """Heads that are synonyms by the list `synonyms`, where one mention adds no other word."""

    def applies(self, mention: Profile) -> bool:
        return mention.kind in (Kind.NAME, Kind.NOMINAL)

    def keys(self, mention: Profile) -> Iterable[Hashable]:
        if mention.mention.definite == "Ind":
            return ()
        return self.words["synonyms"].values(mention.head)

    def filed_under(self, candidate: Profile) -> Iterable[Hashable]:
        return [candidate.head] if self.applies(candidate) else ()

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        return (
            (
                mention.content - {mention.head} <= candidate.entity.content
                or (
                    bool(candidate.modifiers)
                    and candidate.content - {candidate.head} <= mention.entity.content
                )
            )
            and mention.agrees(candidate)
            and not mention.nests(candidate)
        )
