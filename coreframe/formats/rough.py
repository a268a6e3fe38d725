"""Tokens and sentences for a document that has none, when the output format is made of them."""

import re
from bisect import bisect_right
from itertools import pairwise

from coreframe.document import Document
from coreframe.layers import Layer
from coreframe.model import Mention, Sentence, Token

_WORD = re.compile(r"[\w\u0300-\u036f\u00ad]+|\S")
_SENTENCE_GAP = re.compile(r"\n|\r")


def segment_roughly(document: Document) -> None:
    """Cut at spaces, punctuation and the edges of mentions, so that every chain survives."""
    mentions = [mention for chain in document.chains for mention in chain]
    added = []
    if not document.tokens:
        spans: list[Mention | Sentence] = [*mentions, *document.sentences]
        edges = {edge for span in spans for edge in (span.begin, span.end)}
        document.set_tokens(_tokens(document, sorted(edges)))
        added.append(Layer.TOKENS)
    if not document.tokens:
        return
    if not document.sentences:
        joined = {token for mention in mentions for token in mention.tokens[:-1]}
        sentences = [Sentence(document.tokens[0].begin, document.tokens[0].end)]
        for left, right in pairwise(document.tokens):
            gap = document.text[left.end : right.begin]
            ended = _SENTENCE_GAP.search(gap) or (gap and left.text in (".", "!", "?"))
            if ended and left not in joined:
                sentences.append(Sentence(right.begin, right.end))
            sentences[-1].end = right.end
        document.set_sentences(sentences)
        added.append(Layer.SENTENCES)
    if added:
        document.added_layers.update(added)
        document.messages.append(
            f"the format needs {' and '.join(added)}, so the text was cut at spaces and "
            "punctuation; `coreframe run` uses the language's own rules"
        )


def _tokens(document: Document, edges: list[int]) -> list[Token]:
    tokens = []
    for word in _WORD.finditer(document.text):
        inside = edges[bisect_right(edges, word.start()) : bisect_right(edges, word.end() - 1)]
        for cut in pairwise([word.start(), *inside, word.end()]):
            begin, end = document.trim(*cut)
            if begin < end:
                tokens.append(Token(begin, end, document.text[begin:end]))
    return tokens
