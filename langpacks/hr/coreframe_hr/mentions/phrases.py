"""The extent of noun phrases in a UD tree."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coreframe import Document, Token
from coreframe_hr.pronouns import DEMONSTRATIVES, is_possessive_adjective, pronoun

LONGEST = 40
"""In tokens. It keeps the work linear on an endless list."""
NOUNS = ("NOUN", "PROPN")
_ARGUMENTS = frozenset({"nsubj", "obj", "iobj", "obl", "nmod", "appos"})
_BEFORE = frozenset({"amod", "det", "nummod", "compound", "flat", "nmod"})
_AFTER = _BEFORE | {"fixed", "appos", "acl", "obl", "obj", "iobj"}
_CLAUSAL = frozenset({"mark", "aux", "cop", "nsubj"})
_BREAKS = frozenset(",;:()-–—")


class Span(NamedTuple):
    """Token indices; the last is included."""

    first: int
    last: int
    head: int
    coordinated: bool = False


def stands_alone(token: Token) -> bool:
    """Whether the word is a mention without any of its dependents."""
    return pronoun(token) is not None or is_possessive_adjective(token)


def heads_phrase(token: Token) -> bool:
    if token.upos in NOUNS:
        return token.relation not in ("flat", "fixed", "case")
    if token.upos == "DET":
        return token.lemma in DEMONSTRATIVES and token.relation not in ("det", "amod", "fixed")
    return token.upos in ("ADJ", "NUM", "X") and token.relation in _ARGUMENTS


class Phrases:
    """For each token, the edges of the phrase that it heads.

    A phrase runs over determiners, adjectives, genitives and prepositional modifiers. It leaves
    out its own preposition, and a relative clause or an apposition after a comma.
    """

    def __init__(self, document: Document) -> None:
        self.tokens = tokens = document.tokens
        self.left = list(range(len(tokens)))
        self.right = list(self.left)
        self.coordination_end = list(self.left)
        for token in tokens:
            if token.children:
                self.left[token.index] = self._left_edge(token)
        for token in reversed(tokens):
            if token.children:
                self._set_right_edges(token)

    def spans(self) -> Iterator[Span]:
        """Yield each head's phrase, and the coordination that it begins."""
        for token in self.tokens:
            head = token.index
            if stands_alone(token):
                yield Span(head, head, head)
            elif heads_phrase(token):
                for last in dict.fromkeys((self.right[head], self.coordination_end[head])):
                    if edges := self.balanced(self.left[head], last):
                        yield Span(*edges, head, last > self.right[head])

    def balanced(self, first: int, last: int) -> tuple[int, int] | None:
        """Take in the partner of a quotation mark or bracket. None if the span cannot be whole."""
        if last - first >= LONGEST:
            return None
        forms = [token.form for token in self.tokens[first : last + 1]]
        if forms.count('"') % 2:
            if self._form_beside(last, 1) == '"':
                last += 1
            elif self._form_beside(first, -1) == '"':
                first -= 1
            else:
                return None
        unclosed = forms.count("(") - forms.count(")")
        if unclosed == 1 and self._form_beside(last, 1) == ")":
            return first, last + 1
        return None if unclosed else (first, last)

    def _form_beside(self, index: int, step: int) -> str:
        beside = self.tokens[min(max(index + step, 0), len(self.tokens) - 1)]
        same_sentence = beside.sentence == self.tokens[index].sentence
        return beside.form if same_sentence and beside.index != index else ""

    def _left_edge(self, head: Token) -> int:
        edge = head.index
        for child in reversed(head.children):
            if child.index >= edge:
                continue
            relation = child.relation
            if relation in ("case", "nsubj", "mark", "cc") or (
                relation == "nmod" and any(c.relation == "case" for c in child.children)
            ):
                break
            if relation in _BEFORE or (relation == "advmod" and head.upos not in NOUNS):
                edge = self.left[child.index]
        return edge

    def _set_right_edges(self, head: Token) -> None:
        edge = end = head.index
        for child in head.children:
            if child.index <= end or child.upos == "PUNCT":
                continue
            if child.relation == "conj" and _is_phrasal(child):
                end = self.coordination_end[child.index]
            elif end == edge and self._continues(edge, child):
                edge = end = self.coordination_end[child.index]
            else:
                break
        self.right[head.index], self.coordination_end[head.index] = edge, end

    def _continues(self, edge: int, child: Token) -> bool:
        if child.relation not in _AFTER or not _is_phrasal(child) or child.index - edge > LONGEST:
            return False
        gap = self.tokens[edge + 1 : self.left[child.index]]
        return child.relation == "flat" or not any(
            token.form in _BREAKS or token.upos in ("VERB", "AUX") for token in gap
        )


def _is_phrasal(token: Token) -> bool:
    return token.upos not in ("VERB", "AUX") and not any(
        child.relation in _CLAUSAL for child in token.children
    )


def nested(spans: Iterable[Span]) -> Iterator[Span]:
    """Yield the spans that neither repeat nor cross one that came before."""
    taken: set[tuple[int, int]] = set()
    furthest_end: dict[int, int] = {}
    earliest_start: dict[int, int] = {}
    for span in spans:
        first, last = span[:2]
        if (first, last) in taken or any(
            furthest_end.get(inner + 1, last) > last or earliest_start.get(inner, first) < first
            for inner in range(first, last)
        ):
            continue
        taken.add((first, last))
        furthest_end[first] = max(last, furthest_end.get(first, last))
        earliest_start[last] = min(first, earliest_start.get(last, first))
        yield span
