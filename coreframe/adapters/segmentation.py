"""Hands a text to a library's tokeniser as clean paragraphs, and maps its tokens back.

The libraries disagree on line breaks, repeated spaces and decomposed accents, and CLASSLA's
offsets restart on every line. So each passage is one line, spelt as `Token.form` is.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from coreframe.analysis.sentences import layout_breaks
from coreframe.document import Document
from coreframe.formats.conllu.reader import share_out
from coreframe.model import Sentence, Token, plain_form

_RUN = re.compile(r"[^\s\x00-\x20]+")
_LETTER = re.compile(r".[\u0300-\u036f\u00ad\u200b\u2060\ufeff]*")


class Unit(NamedTuple):
    """A token that a library found in a passage's text."""

    begin: int
    end: int
    words: Sequence[str] = ()
    """Several, where it is a contraction."""


Segments = list[list[Unit]]
"""The sentences of a passage."""


class Passage:
    """Words that no paragraph break divides, with each character's place in the document."""

    def __init__(self, runs: Sequence[Token]) -> None:
        letters: list[str] = []
        self.begins: list[int] = []
        self.ends: list[int] = []
        for run in runs:
            for letter in _LETTER.finditer(run.text):
                for character in plain_form(letter[0]):
                    letters.append(character)
                    self.begins.append(run.begin + letter.start())
                    self.ends.append(run.begin + letter.end())
            letters.append(" ")
            self.begins.append(run.end)
            self.ends.append(run.end)
        self.text = "".join(letters[:-1])


def _stated_sentences(document: Document) -> list[Sentence]:
    return [sentence for sentence in document.sentences if not sentence.implicit]


def passages_of(document: Document) -> list[Passage]:
    """Cut the text at the input's own sentences, or else where its layout ends one."""
    text, stated = document.text, _stated_sentences(document)
    edges = sorted({0, len(text), *(edge for s in stated for edge in (s.begin, s.end))})
    passages = []
    for stretch in pairwise(edges):
        spans = (document.trim(*run.span()) for run in _RUN.finditer(text, *stretch))
        runs = [Token(begin, end, text[begin:end]) for begin, end in spans if begin < end]
        cuts = {0, len(runs), *(() if stated else layout_breaks(text, runs))}
        passages += [Passage(runs[first:stop]) for first, stop in pairwise(sorted(cuts))]
    return passages


def set_segments(document: Document, found: Sequence[tuple[Passage, Segments]]) -> None:
    """Add the tokens and the sentences, unless the document has its own."""
    sentences = list(_sentences(document, found))
    stated = _stated_sentences(document)
    if document.tokens:
        begins = [token.begin for token in document.tokens]
        cuts = {
            0,
            len(begins),
            *(bisect_left(begins, sentence[0][0].begin) for sentence in sentences),
        }
        runs = [document.tokens[first:stop] for first, stop in pairwise(sorted(cuts))]
        if not stated:
            document.set_sentences(Sentence(run[0].begin, run[-1].end) for run in runs)
        return
    document.set_tokens(word for sentence in sentences for words in sentence for word in words)
    if not stated:
        document.set_sentences(Sentence(s[0][0].begin, s[-1][-1].end) for s in sentences)
    for words in (words for sentence in sentences for words in sentence if len(words) > 1):
        holder = document.sentences[words[0].sentence]
        first = words[0].index - holder.tokens[0].index + 1
        written = document.text[words[0].begin : words[-1].end]
        holder.extra_rows.append(f"{first}-{first + len(words) - 1}\t{written}" + "\t_" * 8)


def _sentences(
    document: Document, found: Sequence[tuple[Passage, Segments]]
) -> Iterator[list[list[Token]]]:
    taken = 0
    for passage, segments in found:
        for units in segments:
            sentence = []
            for unit in units:
                # A library may cut between a letter and its accent.
                begin = max(taken, passage.begins[unit.begin])
                begin, end = document.trim(begin, passage.ends[unit.end - 1])
                if begin < end:
                    sentence.append(_words(document.text[begin:end], begin, unit.words))
                    taken = end
            if sentence:
                yield sentence


def _words(written: str, begin: int, forms: Sequence[str]) -> list[Token]:
    """A contraction too short to give each of its words a character stays one token."""
    pieces = share_out(written, list(forms)) if len(forms) > 1 else []
    if "".join(pieces) != written:
        pieces, forms = [written], [written]
    words = []
    for piece, form in zip(pieces, forms, strict=True):
        words.append(Token(begin, begin + len(piece), form))
        begin += len(piece)
    return words
