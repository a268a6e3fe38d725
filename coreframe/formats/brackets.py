"""The bracket notation for mentions that CoNLL-2012 and CorefUD share."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coreframe.document import Document
from coreframe.errors import InputError
from coreframe.model import Mention

_BRACKET = re.compile(r"\([^()|]+\)?|[^()|]+\)")


class Span(NamedTuple):
    """From one row to another, inclusive. `opening` is the whole text of the opening bracket."""

    first: int
    last: int
    key: str
    opening: str


def brackets_in(cell: str) -> list[str]:
    return _BRACKET.findall(cell)


class BracketReader:
    def __init__(self) -> None:
        self._spans: list[Span] = []
        self._open: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)

    def read(self, cell: str, row: int, line: int, key_field: int | None = None) -> None:
        """Take a row's cell. `key_field` says which hyphenated field of an opening is its key."""
        brackets = brackets_in(cell)
        if "".join(brackets) != cell.replace("|", ""):
            raise InputError(f"line {line}: cannot read '{cell}'; write (ID, ID) or (ID)")
        for bracket in brackets:
            key = content = bracket.strip("()")
            if bracket[0] == "(":
                fields = content.split("-")
                if key_field is not None:
                    key = fields[key_field] if key_field < len(fields) else ""
                if not key:
                    raise InputError(f"line {line}: '{bracket}' has no entity id; add one")
                self._open[key].append((len(self._spans), line))
                self._spans.append(Span(row, row, key, content))
            if bracket[-1] == ")":
                if not self._open[key]:
                    raise InputError(
                        f"line {line}: '{bracket}' closes a mention that is not open; "
                        "add its opening bracket or remove this one"
                    )
                position, _ = self._open[key].pop()
                self._spans[position] = self._spans[position]._replace(last=row)

    def spans(self) -> list[Span]:
        """Return the spans in the order of their opening."""
        for key, unclosed in self._open.items():
            if unclosed:
                raise InputError(
                    f"line {unclosed[0][1]}: a mention of '{key}' is never closed; add '{key})'"
                )
        return self._spans


def write_brackets(spans: Iterable[Span]) -> dict[int, list[str]]:
    """Return each row's brackets, in an order that reads back the same."""
    opening: defaultdict[int, list[str]] = defaultdict(list)
    single: defaultdict[int, list[str]] = defaultdict(list)
    closing: defaultdict[int, list[str]] = defaultdict(list)
    for span in sorted(spans, key=lambda span: (span.first, -span.last)):
        if span.first == span.last:
            single[span.first].append(f"({span.opening})")
        else:
            opening[span.first].append(f"({span.opening}")
            closing[span.last].insert(0, f"{span.key})")
    return {
        row: closing[row] + opening[row] + single[row]
        if opening[row]
        else single[row] + closing[row]
        for row in {*opening, *single, *closing}
    }


def bracket_losses(document: Document, spans: Iterable[Span]) -> Iterator[str]:
    """Say what rows of brackets cannot tell about the document's mentions."""
    mentions = [mention for chain in document.chains for mention in chain]
    if any(map(_off_tokens, mentions)):
        yield "mention edges inside or between tokens (moved to whole tokens)"
    if any(mention.label or mention.arc_label for mention in mentions):
        yield "labels on mentions and arcs"
    ends: defaultdict[str, list[int]] = defaultdict(list)
    for span in sorted(spans, key=lambda span: (span.first, -span.last)):
        enclosing = ends[span.key]
        while enclosing and enclosing[-1] <= span.first:
            enclosing.pop()
        if enclosing and enclosing[-1] < span.last:
            yield "mentions of one entity that cross each other (they read back as nested)"
            return
        enclosing.append(span.last)


def _off_tokens(mention: Mention) -> bool:
    if not mention.tokens:
        return mention.begin < mention.end
    return (mention.tokens[0].begin, mention.tokens[-1].end) != (mention.begin, mention.end)
