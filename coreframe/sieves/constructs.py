"""The sieve of constructions that all but guarantee coreference."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from coreframe.model import Kind, Token
from coreframe.sieves.discourse import Discourse, Profile
from coreframe.sieves.sieve import Proposal, Sieve

_MAX_CLIMB = 6


@dataclass(kw_only=True)
class PreciseConstructs(Sieve):
    """Appositions, predicate nominatives, relative pronouns, acronyms and demonyms."""

    appositions: bool = True
    predicates: bool = True
    relatives: bool = True

    every_mention = True

    def proposals(self, discourse: Discourse) -> Iterator[Proposal]:
        for mention in discourse.profiles:
            partner = (
                (self.appositions and self.anchor(mention, discourse))
                or (self.predicates and self.subject(mention, discourse))
                or (self.relatives and _modified_noun(mention, discourse))
            )
            if partner:
                yield mention, partner
        yield from super().proposals(discourse)

    def anchor(self, mention: Profile, discourse: Discourse) -> Profile | None:
        """Return the mention to which this one is in apposition."""
        if mention.top.relation != "appos" or discourse.topped_by(mention.top)[0] is not mention:
            return None
        for anchor in reversed(discourse.topped_by(mention.top.head)):
            if mention.entity.compatible(anchor.entity, "number", "entity_type"):
                return anchor
        return None

    def subject(self, mention: Profile, discourse: Discourse) -> Profile | None:
        """Return the subject that this mention identifies, as in "X is the mayor"."""
        subject = discourse.subject_of(mention.top)
        if not subject or mention.mention.definite == "Ind" or mention.nests(subject):
            return None
        children = mention.top.children
        identifies = (
            discourse.topped_by(mention.top)[0] is mention
            and any(child.relation == "cop" for child in children)
            and not any(c.relation == "case" or c.feats.get("Polarity") == "Neg" for c in children)
            and mention.entity.compatible(subject.entity, "number")
        )
        return subject if identifies else None

    def keys(self, mention: Profile) -> Iterable[Hashable]:
        return self._shortenings(mention, full="full", short="short")

    def filed_under(self, candidate: Profile) -> Iterable[Hashable]:
        return self._shortenings(candidate, full="short", short="full")

    def _shortenings(self, mention: Profile, full: str, short: str) -> Iterator[Hashable]:
        """Yield keys under which a name meets its acronym, and a place its demonym."""
        if mention.pronominal:
            return
        if acronym := self.acronym(mention):
            yield short, acronym
        elif initials := self.initials(mention):
            yield full, initials
        phrase = " ".join(mention.words)
        for place in self.places(phrase):
            yield short, "place", place
        if mention.kind is Kind.NAME:
            yield full, "place", phrase

    def acronym(self, mention: Profile) -> str:
        """Return the mention as an acronym without its inflection, or nothing if it is none."""
        named = [token for token in mention.tokens if token.upos not in ("DET", "ADP")]
        if len(named) == 1 and len(named[0].form) > 1 and named[0].form[:2].isupper():
            return mention.head.upper()
        return ""

    def initials(self, mention: Profile) -> str:
        if mention.kind is not Kind.NAME or len(mention.tokens) < 2:
            return ""
        named = (token.form for token in mention.tokens if token.upos not in ("DET", "ADP"))
        return "".join(letter for form in named for letter in form if letter.isupper())

    def places(self, demonym: str) -> tuple[str, ...]:
        """Return the places that the list `demonyms` gives, spelt as `Profile.words` are."""
        return self.words["demonyms"].values(demonym)

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        # One inhabitant does not stand for a country, though all of them may.
        return not mention.nests(candidate) and not any(
            one.mention.number == "Sing" and self.places(" ".join(one.words))
            for one in (mention, candidate)
        )


def _modified_noun(mention: Profile, discourse: Discourse) -> Profile | None:
    if mention.kind is not Kind.RELATIVE:
        return None
    token: Token | None = mention.top
    for _ in range(_MAX_CLIMB):
        if token is None:
            break
        if token.relation == "acl":
            return next(reversed(discourse.topped_by(token.head)), None)
        token = token.head
    return None
