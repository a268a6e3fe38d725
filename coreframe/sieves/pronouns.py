"""The sieve for third-person pronouns."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from coreframe.model import Kind, Token
from coreframe.sieves.discourse import Discourse, Profile
from coreframe.sieves.sieve import Proposal, Sieve

_ARGUMENTS = frozenset({"nsubj", "obj", "iobj", "obl"})
_NOT_THINGS = frozenset({"DATE", "TIME", "NUMBER", "PERCENT", "MONEY", "AMOUNT"})
_MAX_CLIMB = 6


@dataclass(kw_only=True)
class Pronouns(Sieve):
    """A reflexive takes its clause's subject. Other pronouns take the first entity that agrees."""

    reach: int | None = 3

    def proposals(self, discourse: Discourse) -> Iterator[Proposal]:
        for mention in discourse.profiles:
            if self.applies(mention) and self._marked(mention, "Reflex", "Yes", "reflex"):
                subject = _binder(mention, discourse)
                if subject:
                    yield mention, subject
        yield from super().proposals(discourse)

    def preferred(self, mention: Profile, candidate: Profile) -> bool:
        """He or she is sooner a name, or a thing known to have that gender."""
        gender = mention.mention.gender
        return gender not in ("Masc", "Fem") or (
            gender in candidate.entity.traits["gender"] or candidate.entity.first.kind is Kind.NAME
        )

    def applies(self, mention: Profile) -> bool:
        if mention.kind not in (Kind.PRONOUN, Kind.POSSESSIVE, Kind.ADVERB):
            return False
        sort = mention.head_token.feats.get("PronType", "Prs")
        return mention.mention.person in ("", "3") and (
            sort == "Prs" or mention.head_token.form.lower() in self.words["pronouns"]
        )

    def filed_under(self, candidate: Profile) -> Iterable[Hashable]:
        possible = (
            candidate.mention.person in ("", "3")
            and candidate.kind not in (Kind.RELATIVE, Kind.VERBAL)
            and candidate.mention.entity_type not in _NOT_THINGS
        )
        return (None,) if possible else ()

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        types = candidate.entity.traits["entity_type"]
        if mention.kind is Kind.ADVERB:
            return "LOC" in types and not mention.nests(candidate)
        animacies = {self.animacy(mention), self.animacy(candidate)}
        return (
            mention.entity.compatible(candidate.entity, "gender", "entity_type")
            # An organisation can be "it" or "they".
            and ("ORG" in types or mention.entity.compatible(candidate.entity, "number"))
            and not {"anim", "inan"} <= animacies
            and not mention.nests(candidate)
            and not _co_arguments(mention.top, candidate.top)
        )

    def animacy(self, mention: Profile) -> str:
        """Return "anim", "inan", or nothing if unknown."""
        if mention.pronominal:
            found = (v for v in ("anim", "inan") if self._marked(mention, "Animacy", v.title(), v))
            return next(found, "")
        kind = mention.mention.entity_type
        if kind == "PER" or mention.head in self.words["animate"]:
            return "anim"
        if kind == "LOC" or mention.head in self.words["inanimate"]:
            return "inan"
        return mention.head_token.feats.get("Animacy", "").lower()

    def _marked(self, mention: Profile, feature: str, value: str, listed: str) -> bool:
        token = mention.head_token
        return token.feats.get(feature) == value or (
            listed in self.words["pronouns"].values(token.form.lower())
        )


def _co_arguments(one: Token, other: Token) -> bool:
    """In "she saw her" the two differ."""
    return one.head is other.head and one.relation in _ARGUMENTS and other.relation in _ARGUMENTS


def _binder(mention: Profile, discourse: Discourse) -> Profile | None:
    token = mention.top.head
    for _ in range(_MAX_CLIMB):
        if token is None:
            break
        subject = discourse.subject_of(token)
        if subject and not subject.nests(mention):
            return subject
        token = token.head
    return None
