"""Training documents from words and spans, or from text with brackets. See docs/packs.md."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from more_itertools import split_at

from coreframe.document import Document
from coreframe.errors import InputError
from coreframe.model import Chain, Sentence, Token

__all__ = ["from_words", "labelled", "read_bracketed", "versioned_lines"]

_VERSION = "# version 1"
_WORD = re.compile(r"(\[*)([^\[\]^]+)(?:\^(\d+))?((?:\]\d*)*)")
_CLOSERS = frozenset({*",.;:?!)»”", "..."})
_OPENERS = frozenset("(«“")


def from_words(id: str, sentences: Iterable[Sequence[str]]) -> Document:
    """Make a tokenised document, spaced as in print, with a sentence on each line."""
    text, rows = "", []
    for words in sentences:
        tokens, quoting, tight = [], False, True
        for word in words:
            quoting ^= word == '"'
            closes = word in _CLOSERS or (word == '"' and not quoting)
            text += word if tight or closes else f" {word}"
            tight = word in _OPENERS or (word == '"' and quoting)
            tokens.append(Token(len(text) - len(word), len(text), word))
        text += "\n"
        rows.append(tokens)
    document = Document(text, id)
    document.set_tokens(token for tokens in rows for token in tokens)
    document.set_sentences(Sentence(tokens[0].begin, tokens[-1].end) for tokens in rows)
    document.assess_layers()
    return document


def labelled(document: Document, spans: Iterable[tuple[str, int, int]]) -> Document:
    """Set the chains from each mention's entity and offsets. A singleton's entity may be empty."""
    chains: dict[object, Chain] = {}
    for entity, begin, end in sorted(spans, key=lambda span: (span[1], -span[2])):
        chain = chains.setdefault(entity or (begin, end), Chain([]))
        chain.mentions.append(document.given_mention(begin, end))
    document.chains = list(chains.values())
    return document


def versioned_lines(path: Path) -> list[tuple[str, str]]:
    """Return the place and text of each line of a label file, without blanks and comments."""
    try:
        lines = [line.strip() for line in path.read_text("utf-8-sig").splitlines()]
    except UnicodeDecodeError as error:
        raise InputError(f"{path}, byte {error.start}: not UTF-8; save it as UTF-8") from error
    if next(filter(None, lines), "") != _VERSION:
        raise InputError(f"{path}, line 1: expected '{_VERSION}'; start the file with that")
    return [(f"{path}, line {n}", line) for n, line in enumerate(lines, 1) if line[:1] not in "#"]


def read_bracketed(path: Path) -> Iterator[Document]:
    """Read sentences such as `[[Ana]1 's dog] saw [her]1 .`, with a line `=` between documents."""
    documents = split_at(versioned_lines(path), lambda line: line[1] == "=")
    for number, lines in enumerate(filter(None, documents), 1):
        yield _bracketed(f"{path.stem}-{number}", lines)


def _bracketed(id: str, lines: Iterable[tuple[str, str]]) -> Document:
    sentences: list[list[str]] = []
    spans, zeros, count = [], [], 0
    for place, line in lines:
        opened: list[int] = []
        sentences.append([])
        for item in line.split():
            word = _WORD.fullmatch(item)
            if not word or word[4].count("]") > len(opened) + len(word[1]):
                raise InputError(f"{place}: a stray mark in '{item}'; put brackets around words")
            opened += [count] * len(word[1])
            spans += [(entity, opened.pop(), count) for entity in word[4].split("]")[1:]]
            zeros += [(word[3], count)] if word[3] else []
            sentences[-1].append(word[2])
            count += 1
        if opened:
            raise InputError(f"{place}: a bracket stays open; close it on this line")
    document = from_words(id, sentences)
    tokens = document.tokens
    overt = [(entity, tokens[first].begin, tokens[last].end) for entity, first, last in spans]
    return labelled(document, overt + [(e, tokens[at].begin, tokens[at].begin) for e, at in zeros])
