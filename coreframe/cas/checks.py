"""The checks that INCEpTION runs on import, and the rules for chains that it takes on trust."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from cassis.typesystem import Annotation

from coreframe.cas import names
from coreframe.cas.coreference_layers import ChainLayer, link_types
from coreframe.cas.graph import References, Structure, slots
from coreframe.cas.store import Store

# INCEpTION's TrimUtils.
_WHITE_SPACE = frozenset(
    map(chr, [0xA0, 0x1680, 0x3000, *range(0x09, 0x0E), *range(0x1C, 0x21)])
) | frozenset(map(chr, [*range(0x2000, 0x2010), *range(0x2028, 0x2030), *range(0x2060, 0x2070)]))
_MAX_COUNTS = {names.SENTENCE: 20_000, names.TOKEN: 2_000_000}
# Types that are no layer of a project, so that INCEpTION does not look at their offsets.
_NOT_LAYERS = (
    names.OWN,
    names.WEBANNO,
    names.DKPRO + "metadata.",
    names.DKPRO + "structure.",
    names.DKPRO + "transform.",
    "org.dkpro.core.api.",
    "uima.",
)
_NOT_LAYER_ROOTS = (names.DOCUMENT_ANNOTATION, names.DKPRO + "segmentation.type.Div")


@dataclass(frozen=True)
class Problem:
    """One reason why a document would not import, or would not show in full."""

    check: str
    message: str
    fatal: bool = True

    def __str__(self) -> str:
        return f"{self.message} [{self.check}{'' if self.fatal else ', warning'}]"


def problems_of(store: Store) -> list[Problem]:
    checker = _Checker(store)
    return [
        *checker.size(),
        *checker.unindexed(),
        *checker.segments(),
        *checker.offsets(),
        *checker.token_layers(),
        *checker.relations(),
        *checker.chains(),
    ]


class _Checker:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._text = store.text
        self._annotations = store.select(names.ANNOTATION)

    def _problem(self, check: str, structure: Structure, what: str, fatal: bool = True) -> Problem:
        place = f"{structure.type.short_name} {structure.xmiID}"
        if isinstance(structure, Annotation):
            covered = self._text[structure.begin : structure.end][:30]
            place = f"{structure.type.short_name} {structure.begin}-{structure.end} {covered!r}"
        return Problem(check, f"{place} {what}", fatal)

    def size(self) -> Iterator[Problem]:
        if not self._text.strip():
            yield Problem("size", "the document has no text")
        for name, limit in _MAX_COUNTS.items():
            if len(self._store.select(name)) > limit:
                what = f"{limit:,} {names.short(name).lower()}s"
                yield Problem("size", f"over INCEpTION's default limit of {what}", fatal=False)
        for extra in self._store.select(names.DOCUMENT_ANNOTATION)[1:]:
            yield self._problem("document-annotation", extra, "is a second document annotation")
        for record in self._store.select(names.CAS_METADATA):
            yield self._problem("server-record", record, "must not be uploaded", fatal=False)

    def unindexed(self) -> Iterator[Problem]:
        indexed = self._store.indexed()
        known = set(map(id, indexed))
        for structure in References().reachable(indexed):
            if id(structure) not in known and isinstance(structure, Annotation):
                yield self._problem("unindexed", structure, "is referred to but not indexed")

    def segments(self) -> Iterator[Problem]:
        for name in (names.SENTENCE, names.TOKEN):
            reached = 0
            for segment in self._store.select(name):
                if segment.begin == segment.end:
                    yield self._problem("segments", segment, "is empty")
                elif 0 <= segment.begin < reached:
                    yield self._problem("segments", segment, "overlaps the one before it")
                reached = max(reached, segment.end)

    def offsets(self) -> Iterator[Problem]:
        store, text = self._store, self._text
        sentences = store.select(names.SENTENCE)
        begins = [sentence.begin for sentence in sentences]
        reach = [-1, *accumulate((sentence.end for sentence in sentences), max)]
        roots = [store.type(name) for name in _NOT_LAYER_ROOTS if store.has_type(name)]
        layers = {
            name
            for name in store.counts()
            if not name.startswith(_NOT_LAYERS)
            and not any(root.subsumes(store.type(name)) for root in roots)
        }
        links = set(link_types(self._store))
        for annotation in self._annotations:
            begin, end, name = annotation.begin, annotation.end, annotation.type.name
            if begin > end:
                yield self._problem("offsets", annotation, "ends before it begins")
            elif name not in layers:
                continue
            elif begin < 0 or end > len(text):
                yield self._problem("offsets", annotation, "lies outside the text")
            else:
                fatal = name not in links
                if begins and any(at > reach[bisect_right(begins, at)] for at in (begin, end)):
                    what = "starts or ends outside every sentence"
                    yield self._problem("outside-sentences", annotation, what, fatal)
                if begin < end and (text[begin] in _WHITE_SPACE or text[end - 1] in _WHITE_SPACE):
                    what = "has white space at an edge"
                    yield self._problem("white-space", annotation, what, fatal)

    def token_layers(self) -> Iterator[Problem]:
        tokens = self._store.select(names.TOKEN)
        for name, feature in names.TOKEN_SLOTS.items():
            owners = {id(getattr(token, feature, None)): token for token in tokens}
            for annotation in self._store.select(name):
                token = owners.get(id(annotation))
                if token is None or (token.begin, token.end) != (annotation.begin, annotation.end):
                    yield self._problem("unattached", annotation, f"is not its token's {feature}")

    def relations(self) -> Iterator[Problem]:
        store = self._store
        kinds = {
            n for n in store.counts() if {"Governor", "Dependent"} <= set(slots(store.type(n)))
        }
        dependencies = set(map(id, store.select(names.DEPENDENCY)))
        for arc in (a for a in self._annotations if a.type.name in kinds):
            if arc.Governor is None or arc.Dependent is None:
                yield self._problem("relation", arc, "lacks one of its ends")
            elif (arc.begin, arc.end) != (arc.Dependent.begin, arc.Dependent.end):
                yield self._problem("relation", arc, "does not have the span of its dependent")
            elif id(arc) in dependencies and not (arc.Governor.pos and arc.Dependent.pos):
                yield self._problem("relation", arc, "joins a token that has no part of speech")

    def chains(self) -> Iterator[Problem]:
        for link_type in link_types(self._store):
            owners: dict[int, Structure] = {}
            for chain in self._store.select(ChainLayer(link_type).chain_type):
                yield from self._chain(chain, owners)
            for link in self._store.select(link_type):
                if id(link) not in owners:
                    yield self._problem("stray-link", link, "belongs to no chain")

    def _chain(self, chain: Structure, owners: dict[int, Structure]) -> Iterator[Problem]:
        link, links = chain.first, []
        if link is None:
            yield self._problem("chain", chain, "has no first link")
        while link is not None and id(link) not in owners:
            owners[id(link)] = chain
            links.append(link)
            link = link.next
        if link is not None:
            circle = owners[id(link)] is chain
            yield self._problem("chain", link, "closes a cycle" if circle else "is in two chains")
        if any((a.begin, -a.end) > (b.begin, -b.end) for a, b in pairwise(links)):
            what = "begins a chain that is out of text order, so INCEpTION may not show all of it"
            yield self._problem("chain-order", links[0], what, fatal=False)
