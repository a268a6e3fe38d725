"""Proposes several extents for each phrase, as the parser often misplaces a modifier."""

from collections.abc import Iterator

from coreframe import Token
from coreframe_hr.mentions.phrases import (
    LONGEST,
    NOUNS,
    Phrases,
    Span,
    heads_phrase,
    stands_alone,
)

_NOMINAL = frozenset({"NOUN", "PROPN", "X", "NUM", "SYM"})
_MODIFIERS = frozenset({"ADJ", "DET", "NUM"})
_STOPS = frozenset({"VERB", "AUX", "SCONJ"})
_MOST_ENDS = 5
_BEYOND_THE_TREE = 2


def propose(phrases: Phrases) -> list[Span]:
    """The spans of one head come together, and the parser's own is the first of them."""
    spans = []
    for token in phrases.tokens:
        head = token.index
        if stands_alone(token):
            spans.append(Span(head, head, head))
        elif heads_phrase(token) or _may_head_phrase(token, phrases.tokens):
            starts = dict.fromkeys((phrases.left[head], *_starts(phrases, head)))
            right, end = phrases.right[head], phrases.coordination_end[head]
            ends = dict.fromkeys((right, end, *_ends(phrases, head)))
            spans += [
                Span(*edges, head, right < end <= last)
                for first in starts
                for last in ends
                if (edges := phrases.balanced(first, last))
            ]
    return list(dict.fromkeys(spans))


def _may_head_phrase(token: Token, tokens: list[Token]) -> bool:
    """A noun that the parser took for part of a name, a year, or a name with a wrong tag."""
    before = tokens[max(token.index - 1, 0)]
    if token.upos in NOUNS:
        return before.upos != "PROPN" or before.feats.get("Case") != token.feats.get("Case")
    if token.relation in ("nsubj", "obj", "iobj"):
        return token.upos not in ("PRON", "PUNCT") or token.lemma == "netko"
    following = tokens[min(token.index + 1, len(tokens) - 1)]
    return token.form[:4].isdigit() and following.upos not in (*NOUNS, "ADJ")


def _stands_last(adjective: Token) -> bool:
    return adjective.form[0].isdigit() or not (adjective.relation == "amod" or adjective.children)


def _starts(phrases: Phrases, head: int) -> Iterator[int]:
    """The start of the run of modifiers before the head, and the word after a leading particle."""
    tokens, start = phrases.tokens, head
    while (
        start > max(0, head - LONGEST)
        and (before := tokens[start - 1]).upos in _MODIFIERS
        and before.sentence == tokens[head].sentence
        and before.lemma != "koji"
    ):
        start -= 1
    yield start
    if start > 1 and tokens[start].upos in ("NUM", "ADJ"):
        # As in `gotovo 900 vozača` and `više od 600 sudaca`.
        adverb = start - 1 - (tokens[start - 1].form == "od")
        if tokens[adverb].upos == "ADV" and tokens[adverb].sentence == tokens[head].sentence:
            yield adverb
    first = phrases.left[head]
    if first < head and (tokens[first].upos not in ("ADJ", "NUM") or tokens[first].lemma == "čiji"):
        yield first + 1 if tokens[first + 1].upos in _MODIFIERS else max(start, first + 1)


def _ends(phrases: Phrases, head: int) -> list[int]:
    """Each place where a noun ends, within the parser's phrase and a little beyond it."""
    tokens, ends, beyond = phrases.tokens, [head], 0
    limit = phrases.right[head]
    for token in tokens[head + 1 : head + LONGEST]:
        outside = token.index > limit
        stops = token.upos in _STOPS or (token.upos == "PUNCT" and token.form not in '"-')
        if token.sentence != tokens[head].sentence or (outside and stops):
            break
        if token.upos in _NOMINAL or (token.upos == "ADJ" and _stands_last(token)):
            before = tokens[token.index - 1]
            alike = before.feats.get("Case") == token.feats.get("Case")
            if token.upos == before.upos == "PROPN" and token.relation == "flat" and alike:
                ends[-1] = token.index
                continue
            beyond += outside
            if beyond > _BEYOND_THE_TREE or len(ends) == _MOST_ENDS:
                break
            ends.append(token.index)
    return ends
