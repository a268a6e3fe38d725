"""What becomes of the coreference that an input already has, before resolution."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise

from coreframe.document import Document
from coreframe.model import Chain, Link, Mention, Token, text_order

GIVEN = "given"
"""The source of the links that stand for the input's chains."""


class Existing(StrEnum):
    KEEP = "keep"
    EXTEND = "extend"
    MENTIONS = "mentions"
    REPLACE = "replace"


def is_fixed(chain: Chain) -> bool:
    """Whether a given chain may gain mentions but never be merged into another."""
    return len(chain) > 1 or chain.pinned or any(mention.arc_label for mention in chain)


def admit_given(document: Document, existing: Existing) -> None:
    """Settle `document.mentions` after detection, and seed the links with the given chains."""
    chains = [] if existing is Existing.REPLACE else document.chains
    given = [mention for chain in chains for mention in chain]
    for mention in given:
        mention.given = True
        document.anchor(mention)
    detected = [] if existing is Existing.MENTIONS else document.mentions
    detected = [mention for mention in detected if within_sentences(document, mention)]
    workable = [mention for mention in given if mention.tokens]
    by_span: dict[tuple[int, int], Mention] = {}
    for mention in workable + _compatible(detected, workable):
        by_span.setdefault(text_order(mention), mention)
    document.mentions = [by_span[span] for span in sorted(by_span)]
    if existing is Existing.MENTIONS:
        return
    listed = set(document.mentions)
    for chain in chains:
        members = sorted((mention for mention in chain if mention in listed), key=text_order)
        document.links += [Link(later, earlier, GIVEN) for earlier, later in pairwise(members)]
        if members and is_fixed(chain):
            document.fixed.append(members)


def within_sentences(document: Document, mention: Mention) -> bool:
    """INCEpTION rejects an annotation that starts or ends outside the input's sentences."""
    edges = mention.tokens or [mention.head]
    first, last = document.sentences[edges[0].sentence], document.sentences[edges[-1].sentence]
    return (
        not (first.implicit or last.implicit)
        and first.begin <= mention.begin <= mention.end <= last.end
        and (mention.begin < mention.end or not mention.tokens)
    )


def _compatible(detected: list[Mention], given: Sequence[Mention]) -> list[Mention]:
    """Drop detected spans that cross a given one, or are the same phrase with other bounds."""
    if not given:
        return detected
    phrases = {_phrase(mention) for mention in given}
    edges: defaultdict[Token, list[Mention]] = defaultdict(list)
    for mention in given:
        edges[mention.tokens[0]].append(mention)
        edges[mention.tokens[-1]].append(mention)
    return [
        mention
        for mention in detected
        if _phrase(mention) not in phrases
        and all(
            mention.contains(other) or other.contains(mention)
            for token in mention.tokens
            for other in edges.get(token, ())
        )
    ]


def _phrase(mention: Mention) -> tuple[Token, bool]:
    """A coordination shares its head with its first member, yet is another mention."""
    last = mention.tokens[-1].index
    children = mention.head.children
    return mention.head, any(c.relation == "conj" and c.index <= last for c in children)
