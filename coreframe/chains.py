"""Builds a document's chains from its links, within what `--existing` allows."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

from coreframe.document import Document
from coreframe.existing import GIVEN, Existing, is_fixed, within_sentences
from coreframe.groups import Groups
from coreframe.model import Chain, Link, Mention, text_order
from coreframe.naming import ChainNamer


class _Clusters:
    """Groups of mentions that never join two fixed chains."""

    def __init__(self, mentions: Iterable[Mention], chains: Iterable[Chain]) -> None:
        self._mentions = dict.fromkeys(mentions)
        self._groups = Groups[Mention]()
        self._fixed: set[Mention] = set()
        for chain in chains:
            for mention in chain:
                self._groups.join(chain.mentions[0], mention)
            if is_fixed(chain):
                self._fixed.add(chain.mentions[0])

    def join(self, link: Link) -> bool:
        self._mentions.update({link.antecedent: None, link.anaphor: None})
        kept, merged = self._groups.find(link.antecedent), self._groups.find(link.anaphor)
        if merged in self._fixed:
            kept, merged = merged, kept
        if merged is not kept and merged in self._fixed:
            return False
        self._groups.join(kept, merged)
        return True

    def groups(self) -> list[list[Mention]]:
        return self._groups.partition(sorted(self._mentions, key=text_order))


def build_chains(
    document: Document, existing: Existing, *, singletons: bool, min_score: float
) -> None:
    found = [chain for chain in document.chains if chain.mentions]
    found_mentions = [mention for chain in found for mention in chain]
    kept = found if existing in (Existing.KEEP, Existing.EXTEND) else []
    given = [] if existing is Existing.REPLACE else found_mentions
    if existing is Existing.MENTIONS:
        for mention in given:
            mention.link = mention.arc_label = None

    clusters = _Clusters([*document.mentions, *given], kept)
    links = [link for link in _usable_links(document, given, min_score) if clusters.join(link)]
    chain_of = {mention: chain for chain in kept for mention in chain}
    chains = []
    for group in clusters.groups():
        touched = list(dict.fromkeys(chain_of[m] for m in group if m in chain_of))
        if touched and existing is Existing.EXTEND:
            chains += _extend(touched, [mention for mention in group if mention not in chain_of])
        elif touched:
            chains += touched
        elif len(group) > 1 or singletons or group[0].given:
            chains.append(Chain(group))
    document.chains = sorted(chains, key=lambda chain: min(map(text_order, chain)))
    _attach(document, links, frozen=chain_of.keys() if existing is Existing.KEEP else ())
    namer = ChainNamer(document)
    for chain in document.chains:
        chain.name = namer.name(chain)
    if found:
        document.messages.append(_report(document, existing, len(found), len(found_mentions)))


def _usable_links(document: Document, given: list[Mention], min_score: float) -> list[Link]:
    """Drop weak links, and point those of a resolver's own mentions at the listed ones."""
    by_span = {text_order(mention): mention for mention in [*given, *document.mentions]}

    def listed(mention: Mention) -> Mention | None:
        span = text_order(mention)
        if (
            span not in by_span
            and not document.mentions_given
            and within_sentences(document, mention)
        ):
            by_span[span] = mention
        return by_span.get(span)

    links = []
    for link in document.links:
        if link.source != GIVEN and link.score >= min_score:
            anaphor, antecedent = listed(link.anaphor), listed(link.antecedent)
            if anaphor and antecedent and anaphor is not antecedent:
                links.append(Link(anaphor, antecedent, link.source, float(link.score)))
    return links


def _extend(touched: list[Chain], new: list[Mention]) -> list[Chain]:
    """Add mentions and singletons to a given chain, keeping its order and its labelled arcs."""
    base = next(filter(is_fixed, touched), touched[0])
    singles = {chain.mentions[0]: chain for chain in touched if chain is not base}
    anchors = sorted(base, key=text_order)
    following: defaultdict[Mention | None, list[Mention]] = defaultdict(list)
    for mention in sorted([*new, *singles], key=text_order):
        position = bisect_right(anchors, text_order(mention), key=text_order)
        previous = anchors[position - 1] if position else None
        if previous is None or not previous.arc_label:
            following[previous].append(mention)
            singles.pop(mention, None)
    base.mentions = following[None] + [m for old in base for m in (old, *following[old])]
    return [base, *singles.values()]


def _attach(document: Document, links: list[Link], frozen: Iterable[Mention]) -> None:
    """Keep the links that show in the result, and give each anaphor its first."""
    chain_of = {mention: chain for chain in document.chains for mention in chain}
    for mention in frozen:
        del chain_of[mention]
    document.links = [
        link
        for link in links
        if link.anaphor in chain_of and chain_of[link.anaphor] is chain_of.get(link.antecedent)
    ]
    for link in document.links:
        link.anaphor.link = link.anaphor.link or link


def _report(document: Document, existing: Existing, chains: int, mentions: int) -> str:
    total = len(document.chains)
    added = sum(map(len, document.chains)) - mentions
    done = {
        Existing.KEEP: f"left them as they are and added {total - chains} chains",
        Existing.EXTEND: f"added {added} mentions, which makes {total} chains",
        Existing.MENTIONS: f"linked the mentions afresh, into {total} chains",
        Existing.REPLACE: f"replaced them with {total} chains",
    }
    return (
        f"found {chains} chains with {mentions} mentions; {done[existing]} (--existing {existing})"
    )
