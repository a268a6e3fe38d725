"""The sieves that Basque adapts or adds, and the runner that knows them by name."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal

from coreframe import Document, Kind
from coreframe.sieves import (
    Discourse,
    PreciseConstructs,
    Profile,
    Pronouns,
    Proposal,
    RelaxedHead,
    Sieve,
    SieveRunner,
)
from coreframe_eu.describer import WORDS, conjuncts, final_group, lacks_its_noun
from coreframe_eu.encyclopedia import Entry, entries
from coreframe_eu.spelling import spellings

_TOTALS = ("bi", "biak", "guzti", "dena", "denak")
DISCOURSE = "discourse"
"""The key in `Document.notes` of what the sieves worked on."""


@dataclass(kw_only=True)
class BasqueConstructs(PreciseConstructs):
    """Acronyms are declined, and relative pronouns are not mentions."""

    relatives: bool = False
    declined_acronyms: bool = True

    def acronym(self, mention: Profile) -> str:
        if not super().acronym(mention):
            return ""
        form = mention.tokens[0].form
        return "".join(filter(str.isupper, form)) if self.declined_acronyms else form

    def subject(self, mention: Profile, discourse: Discourse) -> Profile | None:
        # Adjectives take the article too, and an oblique case says where, not who.
        identifies = mention.kind in (Kind.NAME, Kind.NOMINAL, Kind.COORDINATION, Kind.VERBAL)
        if identifies and mention.tokens[-1].feats.get("Case", "Abs") == "Abs":
            return super().subject(mention, discourse)
        return None


class BasqueRelaxedHead(RelaxedHead):
    """A role stands before or after the name, without a case ending between them."""

    def own_words(self, name: Profile) -> Iterable[str]:
        group = final_group(name.tokens)
        return name.content.intersection(name.words[-len(group) :])


@dataclass(kw_only=True)
class BasquePronouns(Pronouns):
    """Pronouns show neither gender nor animacy, so the nearest definite antecedent wins."""

    reach: int | None = 2
    order: Literal["syntactic", "nearest"] = "nearest"

    def applies(self, mention: Profile) -> bool:
        known = self.words["pronouns"]
        return super().applies(mention) and (
            mention.kind is Kind.ADVERB
            or mention.head in known
            or mention.head_token.form.lower() in known
        )

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        return mention.agrees(candidate) and super().accepts(mention, candidate)


@dataclass(kw_only=True)
class EllipsisMatch(Sieve):
    """A phrase without its noun takes one in the same sentence that agrees with it."""

    reach: int | None = 0

    def applies(self, mention: Profile) -> bool:
        # An ordinal or an adjective picks out another member of a set, not the same one.
        last = mention.tokens[-1]
        return (
            mention.kind is Kind.ELLIPSIS
            and mention.mention.definite != "Ind"
            and (last.upos in ("VERB", "AUX") or lacks_its_noun(last) or mention.head in _TOTALS)
        )

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        return (
            mention.agrees(candidate)
            and candidate.mention.person == "3"
            and candidate.top.relation == "nsubj"
            and not mention.nests(candidate)
        )


@dataclass(kw_only=True)
class WikiAlias(Sieve):
    """A noun, nickname or other name that the Wikipedia lexicon gives for an earlier name."""

    def proposals(self, discourse: Discourse) -> Iterator[Proposal]:
        return Sieve.proposals(_AliasSearch(**vars(self), known=entries(discourse)), discourse)


@dataclass(kw_only=True)
class _AliasSearch(WikiAlias):
    known: Mapping[Profile, Entry]

    def applies(self, mention: Profile) -> bool:
        return not mention.pronominal and mention.mention.definite != "Ind"

    def keys(self, mention: Profile) -> Iterable[Hashable]:
        if mention in self.known:
            return [("title", self.known[mention].title)]
        return sorted(mention.entity.heads)

    def filed_under(self, candidate: Profile) -> Iterable[Hashable]:
        entry = self.known.get(candidate)
        return [("title", entry.title), *entry.words] if entry else ()

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        entry = self.known[candidate]
        return not mention.nests(candidate) and (
            mention in self.known
            or mention.content <= entry.words
            or (
                mention.head in entry.heads
                and mention.content <= candidate.entity.content | entry.words
            )
            or entry.words <= mention.entity.content
        )


@dataclass(kw_only=True)
class CountedCoordination(Sieve):
    """Hiru taldeak, "the three teams", after a coordination of three."""

    reach: int | None = 3
    order: Literal["syntactic", "nearest"] = "nearest"

    def applies(self, mention: Profile) -> bool:
        return mention.mention.definite == "Def" and mention.kind is not Kind.COORDINATION

    def keys(self, mention: Profile) -> Iterable[Hashable]:
        group = mention.words[-len(final_group(mention.tokens)) :]
        return [count for word in group for count in self.words["numerals"].values(word)]

    def filed_under(self, candidate: Profile) -> Iterable[Hashable]:
        if candidate.kind is not Kind.COORDINATION:
            return ()
        return [str(conjuncts(candidate.tokens, {}))]

    def accepts(self, mention: Profile, candidate: Profile) -> bool:
        return not mention.nests(candidate)


PAPER_ORDER = (
    *("speaker", "exact_morphology", "relaxed_string", "precise_constructs"),
    *("strict_head_a", "strict_head_b", "strict_head_c", "proper_head", "relaxed_head"),
    *("pronouns", "ellipsis", "wiki_alias", "synonymy"),
)


class Sieves(SieveRunner):
    catalogue: ClassVar[Mapping[str, type[Sieve]]] = {
        **SieveRunner.catalogue,
        "precise_constructs": BasqueConstructs,
        "relaxed_head": BasqueRelaxedHead,
        "pronouns": BasquePronouns,
        "ellipsis": EllipsisMatch,
        "wiki_alias": WikiAlias,
        "counted_coordination": CountedCoordination,
    }

    def __init__(
        self,
        sieves: Sequence[str | Mapping[str, Any]] = PAPER_ORDER,
        words: Path = WORDS,
        extra_words: Path | None = None,
        compare: str = "lemmas",
        agreement: Sequence[str] = ("number", "definite"),
        learn_order: bool = True,
    ) -> None:
        super().__init__(sieves, words, extra_words, compare, agreement, learn_order)

    def spellings(self, document: Document) -> list[str]:
        return spellings(document) if self.compare == "lemmas" else super().spellings(document)

    def resolve(self, discourse: Discourse) -> None:
        super().resolve(discourse)
        discourse.document.notes[DISCOURSE] = discourse
