"""What sieves look at: each mention's profile, and the entities built so far."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from coreframe.document import Document, syntactic_head
from coreframe.model import Kind, Link, Mention, Token
from coreframe.wordlists import WordLists

PRONOMINAL = frozenset({Kind.PRONOUN, Kind.POSSESSIVE, Kind.RELATIVE, Kind.ADVERB})
_FUNCTION_WORDS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"})
_TRAITS = ("number", "gender", "person", "entity_type")


class Profile:
    """A mention as sieves compare it. Its words are lemmas in lower case, as a rule."""

    def __init__(self, mention: Mention, index: int, discourse: Discourse) -> None:
        spellings, stop_words = discourse.spellings, discourse.words["stop_words"]
        self.mention = mention
        self.index = index
        """Position in `Discourse.profiles`."""
        self.kind = mention.kind
        self.sentence = mention.sentence
        self.pronominal = mention.kind in PRONOMINAL
        self.top = syntactic_head(mention.tokens)
        """The word that ties the mention to its clause."""
        self.tokens = [t for t in mention.tokens if t.upos != "PUNCT"] or list(mention.tokens)
        self.words = tuple([spellings[token.index] for token in self.tokens])
        self.head_token = _end_of_name(mention) if mention.kind is Kind.NAME else mention.head
        self.head = spellings[self.head_token.index]
        self.content: set[str] = set()
        """Its words other than function words and stop words."""
        self.modifiers: set[str] = set()
        """Its nouns and adjectives other than the head."""
        self.names: set[str] = set()
        self.numerals: set[str] = set()
        for token, word in zip(self.tokens, self.words, strict=True):
            if token.upos in _FUNCTION_WORDS or word in stop_words:
                continue
            self.content.add(word)
            if token.upos == "NUM":
                self.numerals.add(word)
            elif token.upos in ("NOUN", "PROPN", "ADJ") and word != self.head:
                self.modifiers.add(word)
            if token.upos == "PROPN":
                self.names.add(word)
        self._agreement = [getattr(mention, trait) for trait in discourse.agreement]
        self.entity = Entity(self)

    def __repr__(self) -> str:
        return f"<Profile {self.mention.text!r}>"

    def agrees(self, other: Profile) -> bool:
        """Compare the traits in the runner's `agreement`. An unknown value matches any."""
        return self._agreement == other._agreement or all(
            own == theirs or not own or not theirs
            for own, theirs in zip(self._agreement, other._agreement, strict=True)
        )

    def nests(self, other: Profile) -> bool:
        """One lies within the other: "i within i"."""
        return self.mention.contains(other.mention) or other.mention.contains(self.mention)


def _end_of_name(mention: Mention) -> Token:
    """UD heads a name by its first word, but it is the last that texts repeat."""
    head, last = mention.head, mention.tokens[-1].index
    parts = [c for c in head.children if c.relation == "flat" and head.index < c.index <= last]
    return next((part for part in reversed(parts) if part.upos == "PROPN"), head)


class Entity:
    """The mentions linked so far, and what they say between them."""

    __slots__ = ("content", "first", "fixed", "heads", "members", "traits")

    def __init__(self, profile: Profile) -> None:
        self.members = [profile]
        self.first = profile
        """The member that seeks an antecedent: the first that is no pronoun, if there is one."""
        self.fixed = False
        """It holds one of the input's own chains."""
        self.heads = set() if profile.pronominal else {profile.head}
        self.content = set() if profile.pronominal else set(profile.content)
        self.traits = {trait: {getattr(profile.mention, trait)} - {""} for trait in _TRAITS}
        """The known values of number, gender, person and entity_type."""

    def compatible(self, other: Entity, *traits: str) -> bool:
        """For each trait, the two share a value or one has none."""
        for trait in traits:
            own, theirs = self.traits[trait], other.traits[trait]
            if own and theirs and own.isdisjoint(theirs):
                return False
        return True

    def absorb(self, other: Entity) -> None:
        for member in other.members:
            member.entity = self
        self.members += other.members
        self.first = min(self.first, other.first, key=lambda p: (p.pronominal, p.index))
        self.fixed |= other.fixed
        self.heads |= other.heads
        self.content |= other.content
        for trait, values in other.traits.items():
            self.traits[trait] |= values


class Discourse:
    """One document while it is being resolved. It starts from the links already there."""

    def __init__(
        self,
        document: Document,
        words: WordLists,
        spellings: Sequence[str],
        agreement: Sequence[str],
    ) -> None:
        self.document = document
        self.words = words
        self.spellings = spellings
        """What is compared for each token."""
        self.agreement = agreement
        self.profiles = [Profile(m, index, self) for index, m in enumerate(document.mentions)]
        self.profile_of = {profile.mention: profile for profile in self.profiles}
        self._join_linked()

    def _join_linked(self) -> None:
        for link in self.document.links:
            self._join([link.anaphor, link.antecedent])
        for chain in self.document.fixed:
            for profile in self._join(chain):
                profile.entity.fixed = True

    def _join(self, mentions: Sequence[Mention]) -> list[Profile]:
        profiles = [self.profile_of[m] for m in mentions if m in self.profile_of]
        for profile in profiles[1:]:
            _merge(profile.entity, profiles[0].entity)
        return profiles

    def can_link(self, one: Profile, other: Profile) -> bool:
        return one.entity is not other.entity and not (one.entity.fixed and other.entity.fixed)

    def link(self, one: Profile, other: Profile, source: str, score: float) -> None:
        """Merge two entities, unless they are one already or must stay apart."""
        if self.can_link(one, other):
            earlier, later = (one, other) if one.index < other.index else (other, one)
            self.document.links.append(Link(later.mention, earlier.mention, source, score))
            _merge(one.entity, other.entity)

    def topped_by(self, token: Token | None) -> list[Profile]:
        """Return the mentions whose `top` is this word, the outer ones first."""
        return self._by_top.get(token, []) if token else []

    @cached_property
    def _by_top(self) -> dict[Token, list[Profile]]:
        by_top: dict[Token, list[Profile]] = {}
        for profile in self.profiles:
            by_top.setdefault(profile.top, []).append(profile)
        return by_top

    def subject_of(self, predicate: Token) -> Profile | None:
        return self._subjects.get(predicate)

    @cached_property
    def _subjects(self) -> dict[Token | None, Profile]:
        return {p.top.head: p for p in reversed(self.profiles) if p.top.relation == "nsubj"}

    @cached_property
    def depths(self) -> list[int]:
        """Each token's distance from its root."""
        depths = [0] * len(self.document.tokens)
        downwards = [token for token in self.document.tokens if token.head is None]
        for token in downwards:
            for child in token.children:
                depths[child.index] = depths[token.index] + 1
            downwards += token.children
        return depths


def _merge(one: Entity, other: Entity) -> None:
    if one is not other:
        larger, smaller = (one, other) if len(one.members) > len(other.members) else (other, one)
        larger.absorb(smaller)
