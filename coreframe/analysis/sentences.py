"""Finds sentences from punctuation and from the way the text is laid out in lines."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from coreframe.analysis.tokens import Conventions, starts_after
from coreframe.model import Token, plain_form

MAX_SENTENCE_TOKENS = 200
_HEADLINE_TOKENS = range(4, 17)
_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\x85\u2028]")
_PARAGRAPH_MARKS = frozenset("\f\u2029")
_STOP = re.compile(r"[.?!…]+")
_CLOSERS = frozenset("\"')]")
_OPENERS = frozenset("\"'([-–—•*¿¡") | {"--"}
_BULLETS = frozenset("-–—•*")
_PAUSES = frozenset(",;:")


def bounded(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Cut a run of tokens into pieces short enough to parse, after punctuation where possible."""
    start = 0
    while len(tokens) - start > MAX_SENTENCE_TOKENS:
        ends = range(start + MAX_SENTENCE_TOKENS // 2, start + MAX_SENTENCE_TOKENS // 8, -1)
        end = max(ends, key=lambda n: (tokens[n - 1].form in ".?!", tokens[n - 1].form in _PAUSES))
        yield tokens[start:end]
        start = end
    if tokens:
        yield tokens[start:]


def set_trees(
    pieces: Iterable[Sequence[Token]], parses: Iterable[tuple[Sequence[int], Sequence[str]]]
) -> None:
    """Attach words by their heads, counted within each piece, and their relations.

    A root points at itself. The later pieces of a long sentence hang from the root of its first.
    """
    roots: dict[int, Token] = {}
    for piece, (heads, relations) in zip(pieces, parses, strict=True):
        for token, head, relation in zip(piece, heads, relations, strict=True):
            token.head, token.deprel = piece[head], relation
            if token.head is token:
                root = roots.setdefault(token.sentence, token)
                token.head, token.deprel = (None, "root") if root is token else (root, "parataxis")


def _wrap_width(text: str) -> int | None:
    """Return the width at which the text was hard-wrapped, if it was."""
    lines = [plain_form(line).rstrip() for line in _LINE_BREAK.split(text)]
    open_ended = [
        (len(line), following.lstrip())
        for line, following in pairwise(lines)
        if following and line[-1:].isalnum()
    ]
    # In capitals, no line begins with a small letter: the width alone has to tell.
    widths = sorted(
        width for width, following in open_ended if following[0].islower() or following.isupper()
    )
    if not widths or len(widths) < len(open_ended) / 4:
        return None
    width = widths[len(widths) * 9 // 10]
    longer = sum(len(line) > 1.3 * width for line in lines)
    return width if longer < len(widths) and (len(widths) > 1 or not text.isupper()) else None


def _line_ends_sentence(line: str, following: Token, width: int | None) -> bool:
    """A headline or list item ends at its line's end; a wrapped line does not."""
    if following.form[:1].islower() or line.endswith(","):
        return False
    return width is None or len(plain_form(line)) + 1 + len(following.form) < 0.85 * width


def layout_breaks(text: str, tokens: Sequence[Token]) -> set[int]:
    """Return the places of the tokens that follow a blank line, a headline or a list item."""
    width = _wrap_width(text)
    places, line_start = set(), 0
    for place, (before, token) in enumerate(pairwise(tokens), 1):
        gap = text[before.end : token.begin]
        if gap not in ("", " "):
            breaks = len(_LINE_BREAK.findall(gap))
            if breaks > 1 or not _PARAGRAPH_MARKS.isdisjoint(gap):
                places.add(place)
            elif breaks:
                line = text[tokens[line_start].begin : before.end]
                if _line_ends_sentence(line, token, width):
                    places.add(place)
            if breaks:
                line_start = place
    return places


class SentenceSplitter:
    def __init__(self, conventions: Conventions, spellings: Mapping[str, str]) -> None:
        self._conventions = conventions
        self._spellings = spellings

    def split(self, text: str, tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
        breaks = layout_breaks(text, tokens)
        start = 0
        for place in range(1, len(tokens)):
            after_mark = not tokens[place - 1].form[-1:].isalnum()
            if (
                place in breaks
                or (after_mark and self._mark_ends_sentence(tokens, start, place))
                or (not after_mark and self._headline_ends(tokens, start, place))
            ):
                yield from bounded(tokens[start:place])
                start = place
        yield from bounded(tokens[start:])

    def _is_opener(self, word: str) -> bool:
        return word.istitle() and word.lower() in self._conventions.openers

    def _headline_ends(self, tokens: Sequence[Token], start: int, place: int) -> bool:
        """Tell whether a headline that lost its line break runs into the text here."""
        return (
            place - start in _HEADLINE_TOKENS
            and self._is_opener(tokens[place].form)
            and not any(token.form == '"' for token in tokens[start:place])
            and not "".join(token.form for token in tokens[place : place + 4]).isupper()
        )

    def _mark_ends_sentence(self, tokens: Sequence[Token], start: int, place: int) -> bool:
        """Tell whether the punctuation before `place` ends the sentence that began at `start`."""
        last = place - 1
        while last > max(start, place - 5) and tokens[last].form in _CLOSERS:
            if _opens(tokens, last):
                return False
            last -= 1
        if tokens[place].form in _CLOSERS and not _opens(tokens, place):
            return False
        ahead = (token.form for token in tokens[place : place + 4])
        word = next((form for form in ahead if form not in _OPENERS), "")
        mark = tokens[last].form
        if last == start or not word or word in _PAUSES or _STOP.fullmatch(word):
            return False
        if mark == ".":
            leads = tokens[last - 1].end < tokens[last].begin == tokens[place].begin - 1
            return not leads and (last == place - 1 or not word[0].islower())
        if _STOP.fullmatch(mark):
            return word[0].isupper() or word[0].isdigit()
        if mark == ":":
            after = tokens[place].form
            return self._conventions.colon_ends_sentence and (after.istitle() or after in _BULLETS)
        return (
            mark.endswith(".")
            and mark[:-1].lower() not in self._conventions.titles
            and (len(mark) > 2 or not mark[0].isalpha())
            and (self._is_opener(word) or starts_after(mark[:-1], word, self._spellings))
        )


def _opens(tokens: Sequence[Token], place: int) -> bool:
    """A quotation mark opens if it stands apart from the word before and touches the next."""
    token = tokens[place]
    if token.form not in _OPENERS or place + 1 == len(tokens):
        return False
    following = tokens[place + 1]
    touches = following.begin == token.end and following.form not in _PAUSES | {"."}
    return touches and tokens[place - 1].end < token.begin
