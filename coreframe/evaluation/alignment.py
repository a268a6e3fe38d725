"""Pairs the documents of a key and a response, and puts their offsets on one scale."""

from __future__ import annotations

import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import accumulate, takewhile
from operator import eq

from coreframe.document import Document, is_blank
from coreframe.errors import InputError
from coreframe.model import plain_form

Span = tuple[int, int]


class _Spellings(dict[int, str]):
    """What is left of each character once the differences between formats are taken away."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        # Column formats write a space inside a word as an underscore.
        ignored = is_blank(character) or character in "_\u00ad"
        self[code] = "" if ignored else unicodedata.normalize("NFD", plain_form(character))
        return self[code]


_SPELLINGS = _Spellings()


def _letters(text: str) -> str:
    return text.translate(_SPELLINGS)


class Scale:
    """Turns a document's offsets into positions that mean the same in its counterpart."""

    def __init__(self, positions: Sequence[int]) -> None:
        self._positions = positions

    def span(self, begin: int, end: int) -> Span:
        return self._positions[begin], self._positions[end]

    def offsets(self, span: Span) -> Span:
        """The inverse of `span`."""
        begin = bisect_right(self._positions, span[0]) - 1
        return begin, max(begin, bisect_left(self._positions, span[1]))


def scales(key: Document, response: Document) -> tuple[Scale, Scale]:
    """Return a scale for each document, or raise InputError if they are not the same text."""
    if key.text == response.text:
        same = Scale(range(len(key.text) + 1))
        return same, same
    if _letters(key.text) == _letters(response.text):
        return _by_letter(key), _by_letter(response)
    if _same_words(key, response):
        return _by_word(key), _by_word(response)
    raise _mismatch(key, response)


def _same_words(key: Document, response: Document) -> bool:
    """One format spells out the words of a contraction where another has it as written.

    CoNLL-2012 goes by row: its files escape brackets and blank out words, so half may differ.
    """
    if not key.tokens or len(key.tokens) != len(response.tokens):
        return False
    pairs = zip(key.tokens, response.tokens, strict=True)
    different = sum(_letters(first.text) != _letters(second.text) for first, second in pairs)
    by_row = "conll2012" in key.metadata and "conll2012" in response.metadata
    return different <= (len(key.tokens) // 2 if by_row else 0)


def _letter_counts(text: str) -> list[int]:
    return [0, *accumulate(len(_SPELLINGS[ord(character)]) for character in text)]


def _by_letter(document: Document) -> Scale:
    return Scale(_letter_counts(document.text))


def _by_word(document: Document) -> Scale:
    ended = [0] * (len(document.text) + 1)
    for token in document.tokens:
        ended[token.end] += 1
    return Scale(list(accumulate(ended)))


def _mismatch(key: Document, response: Document) -> InputError:
    shared = sum(takewhile(bool, map(eq, _letters(key.text), _letters(response.text))))

    def passage(document: Document) -> str:
        offset = bisect_right(_letter_counts(document.text), shared) - 1
        return f"{document.text[max(0, offset - 20) : offset + 30]!r} (character {offset})"

    return InputError(
        f"document '{key.id}' is not the same text in the key and the response: the key has "
        f"{passage(key)} and the response has {passage(response)}; "
        "make the response from the key's own text"
    )


def pair_documents(
    keys: Sequence[Document], responses: Sequence[Document]
) -> list[tuple[Document, Document]]:
    """Pair by id where both sides have the same ids, else by text, and what is left by order."""
    if not keys:
        raise InputError("the key holds no document; name a file with coreference in it")
    same_ids = sorted(key.id for key in keys) == sorted(response.id for response in responses)

    def identity(document: Document) -> str:
        return document.id if same_ids else _letters(document.text)

    waiting: dict[str, deque[Document]] = defaultdict(deque)
    for response in responses:
        waiting[identity(response)].append(response)
    found = {key: queue.popleft() for key in keys if (queue := waiting[identity(key)])}
    taken = set(found.values())
    lone_keys = [key for key in keys if key not in found]
    lone_responses = [response for response in responses if response not in taken]
    if len(lone_keys) != len(lone_responses):
        fewer, lone = (
            ("response", lone_keys) if len(keys) > len(responses) else ("key", lone_responses)
        )
        raise InputError(
            f"the key has {len(keys)} documents and the response has {len(responses)}: "
            f"the {fewer} lacks '{lone[0].id}'; give both the same documents"
        )
    found.update(zip(lone_keys, lone_responses, strict=True))
    return [(key, found[key]) for key in keys]
